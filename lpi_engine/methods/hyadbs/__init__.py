"""LPI-HyADBS (Zhou et al. 2021): AdaBoost selects features for a DNN, XGBoost and a C-SVM, which are blended."""
