"""Everything that is slow to import. It is loaded on the background thread, once the first window is up."""

import gc

import networkx  # noqa: F401 (a network arrives from a worker as one of its graphs)

from lpi_engine.methods.registry import METHODS, method_class
from lpi_gui.views import result  # noqa: F401
from lpi_gui.wizard import wizard  # noqa: F401

for name in METHODS:
    method_class(name)

gc.freeze()  # searching the libraries' objects for garbage would stall the window
