"""The default method. `docs/fusion.md` describes it."""

from lpi_engine.methods.fusion.method import Fusion

OFFLINE = Fusion(esm=False)
"""For the demo, which must need no network."""

__all__ = ["OFFLINE", "Fusion"]
