"""The predictors, each behind the contract in `contract.py`."""
