"""Where torch runs."""

from typing import Annotated, Literal

from msgspec import Meta

from lpi_engine.support.errors import UsageError

Device = Annotated[
    Literal["auto", "cpu", "cuda"],
    Meta(description="Where to train networks; auto takes a GPU if there is one"),
]


def torch_device(wanted: Device) -> str:
    import torch

    if wanted == "cpu":
        return "cpu"
    if torch.cuda.is_available():
        return "cuda"
    if wanted == "cuda":
        raise UsageError("torch finds no CUDA GPU on this computer; use the device auto or cpu.")
    return "cpu"
