"""LPI-HyADBS's deep neural network (equations 8 to 11). torch trains it, and NumPy alone scores with it."""

from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from msgspec import Meta
from scipy.special import expit

from lpi_engine.data.dataset import Dataset
from lpi_engine.methods.devices import Device, one_torch_thread, torch_device
from lpi_engine.methods.examples import Examples, in_blocks
from lpi_engine.methods.hyadbs.part import Classifier, Selecting, SelectingScorer
from lpi_engine.support.errors import UsageError
from lpi_engine.support.progress import Progress

if TYPE_CHECKING:
    from torch import Tensor
    from torch.optim import Optimizer

Activation = Literal["relu", "tanh"]


class Network(Classifier, frozen=True):
    weights: tuple[np.ndarray, ...]
    """Inputs by outputs, for each layer."""
    biases: tuple[np.ndarray, ...]
    activation: Activation
    accuracies: tuple[float, ...]
    """On the training pairs, in each epoch."""

    def probabilities(self, lncrnas: np.ndarray, proteins: np.ndarray, progress: Progress) -> np.ndarray:
        for_lncrna, for_protein = np.split(self.weights[0], [lncrnas.shape[1]])

        def block(some_lncrnas: np.ndarray, protein_terms: np.ndarray) -> np.ndarray:
            # The first layer is a sum of one term for each molecule.
            units = ((some_lncrnas @ for_lncrna)[:, None] + protein_terms).reshape(-1, len(self.biases[0]))
            for weights, biases in zip(self.weights[1:], self.biases[1:], strict=True):
                units = (
                    np.maximum(units, 0, out=units) if self.activation == "relu" else np.tanh(units)
                ) @ weights
                units += biases
            return units

        return expit(in_blocks(block, lncrnas, proteins @ for_protein + self.biases[0], progress))


class Dnn(Selecting, frozen=True, kw_only=True):
    name = "dnn"
    summary = "LPI-HyADBS's deep neural network alone"
    scorer = SelectingScorer[Network]

    dnn_layers: Annotated[
        str,
        Meta(
            pattern=r"^[1-4](-[1-4]){0,7}$",
            description="The hidden layers' widths, as multiples of the number of features",
        ),
    ] = "2-2-1"
    dnn_activation: Annotated[Activation, Meta(description="The hidden layers' activation")] = "relu"
    dnn_dropout: Annotated[float, Meta(ge=0, le=0.95, description="The share of units dropped")] = 0.25
    dnn_loss: Annotated[
        Literal["cross-entropy", "squared", "absolute"], Meta(description="The loss that training lowers")
    ] = "cross-entropy"
    dnn_optimizer: Annotated[
        Literal["adam", "sgd", "asgd", "adagrad"], Meta(description="The rule that updates the weights")
    ] = "adam"
    dnn_rate: Annotated[float, Meta(gt=0, le=1, description="The network's learning rate")] = 1e-4
    dnn_batch: Annotated[int, Meta(ge=1, le=65536, description="Pairs in a batch")] = 128
    dnn_epochs: Annotated[int, Meta(ge=1, le=10000, description="The most passes over the pairs")] = 100
    dnn_stop_accuracy: Annotated[
        float, Meta(gt=0, le=1, description="Training ends once an epoch is this accurate")
    ] = 0.99
    dnn_precision: Annotated[
        Literal["auto", "float32"],
        Meta(description="auto multiplies in bfloat16 while training, on processors that are faster at it"),
    ] = "auto"
    device: Device = "auto"

    def prepare(self, data: Dataset, progress: Progress) -> None:
        torch_device(self.device)  # a missing GPU is found out first
        super().prepare(data, progress)

    @one_torch_thread()  # batches are too small to share out, and the result cannot depend on the cores
    def learn(self, examples: Examples, seed: int, progress: Progress) -> Network:
        import torch

        device, rng = torch_device(self.device), np.random.default_rng([seed, 2])
        mixed = self.dnn_precision == "auto" and device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        precision = torch.bfloat16 if mixed else torch.float32
        inputs = torch.from_numpy(examples.joined()).to(device, precision)
        labels = torch.from_numpy(examples.labels).to(device, torch.float32)

        # The optimizer's weights are always float32, or its small steps would be rounded away.
        exact = [torch.from_numpy(start).to(device) for start in self._start(examples.width, rng)]
        working = [tensor.detach().to(precision).requires_grad_() for tensor in exact]
        for tensor in exact:
            tensor.grad = torch.zeros_like(tensor)
        optimizer = self._optimizer(exact)

        accuracies: list[float] = []
        for _ in progress.each(range(self.dnn_epochs), "Training the neural network"):
            right = torch.zeros((), device=device)
            for batch in torch.from_numpy(rng.permutation(len(labels))).to(device).split(self.dnn_batch):
                progress.check()
                logits, truth = self._forward(working, inputs.index_select(0, batch), rng), labels[batch]
                gradients = torch.autograd.grad(self._loss(logits, truth), working)
                with torch.no_grad():
                    for tensor, gradient in zip(exact, gradients, strict=True):
                        tensor.grad.copy_(gradient)
                    optimizer.step()
                    for tensor, copy in zip(exact, working, strict=True):
                        copy.copy_(tensor)
                    right += ((logits > 0) == truth).sum()
            accuracies.append(right.item() / len(labels))
            if accuracies[-1] >= self.dnn_stop_accuracy:
                break

        arrays = tuple(tensor.numpy(force=True) for tensor in exact)
        if not all(np.isfinite(array).all() for array in arrays):
            raise UsageError("The neural network's training diverged; lower the setting dnn_rate.")
        return Network(arrays[::2], arrays[1::2], self.dnn_activation, tuple(accuracies))

    def _start(self, inputs: int, rng: np.random.Generator) -> list[np.ndarray]:
        """Each layer's weights and then its biases, drawn as for torch's own linear layers."""
        widths = [inputs, *(inputs * int(times) for times in self.dnn_layers.split("-")), 1]
        return [
            (rng.uniform(-1, 1, shape) / below**0.5).astype(np.float32)
            for below, above in pairwise(widths)
            for shape in ((below, above), (above,))
        ]

    def _forward(self, parameters: "list[Tensor]", units: "Tensor", rng: np.random.Generator) -> "Tensor":
        import torch

        *hidden, last_weights, last_bias = parameters
        for weights, biases in zip(hidden[::2], hidden[1::2], strict=True):
            units = getattr(torch, self.dnn_activation)(torch.addmm(biases, units, weights))
            # torch's own dropout is slow, and draws from one generator that parallel fits would share.
            draws = rng.bit_generator.random_raw(units.numel() // 4 + 1).view(np.uint16)[: units.numel()]
            kept = (draws >= int(self.dnn_dropout * 2**16)).view(np.uint8)
            units = units * torch.from_numpy(kept).to(units).view_as(units) / (1 - self.dnn_dropout)
        return units.float() @ last_weights.float().ravel() + last_bias

    def _loss(self, logits: "Tensor", truth: "Tensor") -> "Tensor":
        from torch.nn import functional

        if self.dnn_loss == "cross-entropy":
            return functional.binary_cross_entropy_with_logits(logits, truth)
        distance = functional.mse_loss if self.dnn_loss == "squared" else functional.l1_loss
        return distance(logits.sigmoid(), truth)

    def _optimizer(self, parameters: "list[Tensor]") -> "Optimizer":
        from torch import optim

        if self.dnn_optimizer == "adam":
            return optim.Adam(parameters, self.dnn_rate, fused=True)
        others = {"sgd": optim.SGD, "asgd": optim.ASGD, "adagrad": optim.Adagrad}
        return others[self.dnn_optimizer](parameters, self.dnn_rate)
