"""LPI Workbench's engine: predict which proteins bind which lncRNAs. `docs/scripting.md` is the guide."""

import lazy_loader

# The names are declared in __init__.pyi and imported on first use, so that `lpi --help` loads no science.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
