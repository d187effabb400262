"""Everything that is slow to import. It is loaded on the background thread, once the first window is up."""

import gc
from importlib import import_module

from lpi_engine.methods.registry import usable_methods
from lpi_gui.views import result  # noqa: F401
from lpi_gui.wizard import question, wizard  # noqa: F401

# These would otherwise load when the first network arrives, and when the first ranking is read.
for name in ("networkx", "pyarrow.dataset", "pyarrow.parquet"):
    import_module(name)
usable_methods()

gc.freeze()  # searching the libraries' objects for garbage would stall the window
