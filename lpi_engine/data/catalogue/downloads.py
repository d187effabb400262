"""Fetching the pinned public files. Only a file with the right checksum enters the cache."""

import json
import logging
import os
import shutil
from importlib.resources import files
from pathlib import Path

from lpi_engine.support.errors import DataError
from lpi_engine.support.files import cache_folder
from lpi_engine.support.progress import Progress

MIRROR = "LPI_DATA_MIRROR"
PINNED: dict[str, dict[str, str]] = json.loads(files("lpi_resources").joinpath("downloads.json").read_bytes())
PATIENCE = 20
"""Seconds of silence from a server."""


class DownloadFailed(DataError):
    pass


def fetch(name: str, progress: Progress) -> Path:
    """The file in the cache. One that is missing there, or was changed, is fetched first."""
    import pooch
    from requests import HTTPError, RequestException

    mirror = os.environ.get(MIRROR, "")
    if is_folder := bool(mirror) and not mirror.lower().startswith(("http://", "https://")):
        place = str(Path(mirror).expanduser() / name)
    else:
        place = f"{mirror.rstrip('/')}/{name}" if mirror else PINNED[name]["url"]

    def download(source: str, target: str, _: object) -> None:
        progress.update(0, f"Downloading {name}")
        if is_folder:
            shutil.copyfile(source, target)
        else:
            pooch.HTTPDownloader(timeout=PATIENCE, chunk_size=2**16)(source, target, None)

    pooch.get_logger().setLevel(logging.WARNING)
    remedy = f"check {MIRROR}" if mirror else f"check the network, or set {MIRROR} to a folder of copies"
    folder = cache_folder("downloads")
    try:
        return Path(pooch.retrieve(place, PINNED[name]["sha256"], name, folder, downloader=download))
    except HTTPError as error:
        problem = f"the server answered {getattr(error.response, 'status_code', 'with an error')}"
    except RequestException:
        problem = "the connection failed or was cut off"
    except ValueError:  # pooch's word for a wrong checksum
        problem = "it is cut short or altered, so it was discarded"
    except OSError as error:
        problem = error.strerror or "the cache cannot be written"
        if error.filename != place:
            remedy = f"make room in {folder}, or set LPI_CACHE_DIR to another folder"
    raise DownloadFailed(f"{name} could not be fetched from {place} ({problem}); {remedy}.")
