from .data.dataset import Dataset as Dataset
from .data.simulated import simulate as simulate
from .support.errors import Cancelled as Cancelled
from .support.errors import DataError as DataError
from .support.errors import LpiError as LpiError
from .support.errors import UsageError as UsageError
from .support.progress import Progress as Progress
