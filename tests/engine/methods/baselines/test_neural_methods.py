"""The shortcuts give what torch's own layers give."""

import numpy as np
import pytest
import torch
from torch.nn import functional

import lpi_engine as lpi
from lpi_engine.data.molecules import Molecules
from lpi_engine.methods.baselines.neural import cnncp
from lpi_engine.methods.baselines.neural.ablations import Convolutions, Recurrent

QUIET = lpi.Progress()


def tensors(arrays):
    return [torch.tensor(array, requires_grad=True) for array in arrays]


def lncrnas(*sequences):
    return Molecules("lncrna", tuple(map(str, range(len(sequences)))), sequences, ("",) * len(sequences))


def assert_same_with_gradients(ours, theirs, parameters):
    torch.testing.assert_close(ours, theirs)
    slopes = (torch.autograd.grad(each.square().sum(), parameters) for each in (ours, theirs))
    torch.testing.assert_close(*slopes, atol=1e-4, rtol=1e-4)


def test_text_cnn_is_convolution_and_global_pooling():
    rng = np.random.default_rng(0)
    parameters, inputs = (
        tensors(Convolutions.start(rng)),
        torch.tensor(rng.random((9, 400), dtype=np.float32)),
    )
    pooled = [
        functional.conv1d(inputs[:, None], weights.T[:, None], biases).relu().amax(dim=2)
        for weights, biases in zip(parameters[:6:2], parameters[1:6:2], strict=True)
    ]
    plain = torch.cat(pooled, dim=1) @ parameters[6].ravel() + parameters[7]
    assert_same_with_gradients(Convolutions.forward(parameters, inputs, None), plain, parameters)


def test_bi_lstm_is_torchs_own_lstm():
    rng = np.random.default_rng(0)
    parameters, inputs = tensors(Recurrent.start(rng)), torch.tensor(rng.random((40, 30), dtype=np.float32))
    filters, shifts, weights, biases, last, last_bias, *gates = parameters
    lstm = torch.nn.LSTM(16, 32, bidirectional=True, batch_first=True)
    lstm.load_state_dict(dict(zip(lstm.state_dict(), gates, strict=True)))
    units = functional.max_pool1d(functional.conv1d(inputs[:, None], filters.T[:, None], shifts).relu(), 3)
    states = torch.cat(tuple(lstm(units.mT)[1][0]), dim=1)
    plain = (states @ weights + biases).relu() @ last.ravel() + last_bias
    assert_same_with_gradients(Recurrent.forward(parameters, inputs, None), plain, parameters[:6])


def test_cnncp_repeats_short_sequences_and_cuts_long_ones():
    pieces, starts = cnncp.Branch("ACGU", 2, 5, 2).pieces(lncrnas("AC", "GGGGGUN"))
    assert pieces.tolist() == [[1, 4, 1, 4], [10] * 4, [16] * 4]
    assert starts.tolist() == [0, 1, 3]


def test_cnncp_is_a_convolution_over_one_hot_words(small):
    branch = cnncp.BRANCHES[0]
    parameters = tensors(branch.start(np.random.default_rng(0)))[:2]
    pieces = torch.tensor(branch.pieces(lncrnas(*small.lncrnas.sequences[:3], "ACGNNUACGGA" * 9))[0])
    one_hot = functional.one_hot(pieces.long(), 65)[:, :, :64].float().mT
    plain = functional.conv1d(one_hot, parameters[0].permute(2, 1, 0), parameters[1]).relu().amax(dim=2)
    assert_same_with_gradients(branch.pooled(parameters, pieces), plain, parameters)


def test_in_cnncp_a_long_sequence_takes_its_best_pieces_score(small):
    scorer = cnncp.Cnncp(cnncp_epochs=1).fit(small.take(np.arange(20), np.arange(8)), 0, QUIET)
    first, second = ((text * 9)[:3500] for text in small.lncrnas.sequences[:2])
    *alone, joined = scorer.score(lncrnas(first, second, first + second), small.proteins, QUIET)
    np.testing.assert_allclose(joined, np.maximum(*alone), atol=1e-6)


@pytest.mark.parametrize("name", ["capsule", "cnncp", "text-cnn", "bi-lstm"])
def test_a_gpu_that_is_asked_for_must_be_there(small, name, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(lpi.UsageError, match="no CUDA GPU"):
        lpi.train(small, lpi.method_class(name)(device="cuda"), progress=QUIET)
