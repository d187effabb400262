"""Cases worked by hand, and the published formulas written out the slow way."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.optimize import nnls
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform
from scipy.special import expit

import lpi_engine as lpi
from lpi_engine.methods.baselines.network import lplnp, nrlmf, plipcom, skf, spreading
from lpi_engine.methods.baselines.network.similarity import Neighbourhood, Similarity, linear_neighbours, top

QUIET = lpi.Progress()
THREE = [[1, 1], [1, 0], [0, 1]]


def network(small, known):
    data = small.take(*map(np.arange, np.shape(known)))
    return replace(data, known=csr_array(np.array(known, dtype=bool)))


def support(name, data, lncrnas=None, proteins=None):
    scorer = lpi.method_class(name)().fit(data, 0, QUIET)
    scores = scorer.score(lncrnas or data.lncrnas, proteins or data.proteins, QUIET)
    return scores / (1 - scores)


@pytest.fixture(scope="module")
def connected(small):
    return spreading.partnered(small.take(np.arange(80), np.arange(10)), "")


def test_lpbni_by_hand(small):
    # The second lncRNA's unit goes half to each lncRNA of the first protein, and a quarter on to the second.
    np.testing.assert_allclose(support("lpbni", network(small, THREE)), [[1, 1], [0.75, 0.25], [0.25, 0.75]])


def test_hnm_by_hand(small):
    # With two molecules a side, each passes everything to the other.
    data = network(small, [[1, 1], [0, 1]])
    np.testing.assert_allclose(support("hnm", data), np.full((2, 2), 3))
    # A new lncRNA takes a weighted mean of the two rows' sums.
    new = small.lncrnas.take([50])
    alike = Similarity.of(data.lncrnas, QUIET).weights(new, QUIET)[0]
    np.testing.assert_allclose(support("hnm", data, new), [[alike @ [2, 1] / alike.sum()] * 2])


def test_lplnp_by_hand(small):
    # Two molecules that are each other's only neighbour keep 1/(1+a) of a label and pass on a/(1+a).
    kept = 0.4 / 1.5 + 0.1 / 1.3 + 0.3 / 1.7 + 0.2 / 1.1
    expected = [[kept, 1 - kept], [1 - kept, kept]]
    np.testing.assert_allclose(support("lplnp", network(small, np.eye(2))), expected)


def test_a_new_molecule_in_lplnp_is_one_more_row_of_the_propagation(small, connected):
    view, new = Neighbourhood.of(connected.lncrnas, QUIET), small.lncrnas.take([100])
    weights = np.pad(np.vstack([view.own(QUIET), view.weights(new, QUIET)]), ((0, 0), (0, 1)))
    whole = lplnp.propagate(weights, np.pad(connected.known.toarray(), ((0, 1), (0, 0))), 0.1)
    np.testing.assert_allclose(support("lplnp", connected, new)[0], 0.2 * whole[-1])


def test_linear_neighbours_by_hand():
    # From 0, with neighbours at -1 and 2: (3w - 2)² + w² + (1 - w)² is least at w = 7/11.
    weights = linear_neighbours(np.array([[0.0], [-1], [2], [9]]), 2, QUIET)
    np.testing.assert_allclose(weights[0], [0, 7 / 11, 4 / 11, 0])
    np.testing.assert_allclose(weights[3], [0, 0, 1, 0])


@pytest.mark.parametrize(("width", "count", "scale"), [(3, 25, 0.3), (3, 25, 30), (60, 6, 1), (30, 25, 5)])
def test_linear_neighbours_agree_with_non_negative_least_squares(width, count, scale):
    points = np.random.default_rng(0).normal(0, scale, (40, width))
    for row, weights in enumerate(linear_neighbours(points, count, QUIET)):
        near = np.argsort(((points - points[row]) ** 2).sum(axis=1))[1 : count + 1]
        gaps = points[row] - points[near]
        root = np.linalg.cholesky(gaps @ gaps.T + np.eye(count))
        best = nnls(root.T, np.linalg.solve(root, np.ones(count)))[0]
        np.testing.assert_allclose(weights[near], best / best.sum(), atol=1e-6)


def test_ties_for_the_top_go_to_the_earlier():
    assert top(np.array([[1.0, 3, 1, 1]]), 2).tolist() == [[1, 3, 0, 0]]


def test_similarity_is_a_gaussian_of_the_mean_distance(connected):
    similarity = Similarity.of(connected.proteins, QUIET)
    words = similarity.words[:, similarity.words.any(axis=0)].astype(float)
    distances = pdist(words / words.std(axis=0), "sqeuclidean")
    np.testing.assert_allclose(similarity.own, squareform(np.exp(-distances / distances.mean())))


def test_skf_smooths_two_molecules_by_hand():
    # I + L/8 is [[9, -1], [-1, 9]] / 8.
    np.testing.assert_allclose(skf.smooth(np.array([[0, 3.0], [3, 0]]), np.eye(2)), [[0.9, 0.1], [0.1, 0.9]])


def test_skf_follows_its_formulas(connected):
    def side(molecules, known, k, a):
        profiles = squareform(np.exp(-len(known) * pdist(known, "sqeuclidean") / known.sum()))
        kernels = Similarity.of(molecules, QUIET).own, Neighbourhood.of(molecules, QUIET).own(QUIET), profiles
        now = first = [each / each.sum(axis=0) for each in kernels]
        near = [top(each, k) / top(each, k).sum(axis=1, keepdims=True) for each in first]
        for _ in range(5):
            now = [
                a * near[v] @ (now[v - 1] + now[v - 2]) / 2 @ near[v].T
                + (1 - a) * (first[v - 1] + first[v - 2]) / 2
                for v in range(3)
            ]
        mean = sum(now) / 3
        w = mean.copy()
        for i, j in zip(*np.triu_indices(len(w)), strict=True):
            share = np.mean([mean[i, j] >= np.sort(line)[-k] for line in (mean[i], mean[:, j])])
            w[i, j], w[j, i] = share * mean[i, j], share * mean[j, i]
        root = np.diag(w.sum(axis=0) ** -0.5)
        return w @ np.linalg.pinv(w + root @ (np.diag(w.sum(axis=0)) - w) @ root @ w / 8) @ known

    known = connected.known.toarray() * 1.0
    by_lncrna = side(connected.lncrnas, known, round(len(known) / 10), 0.8)
    expected = 0.8 * by_lncrna + 0.2 * side(connected.proteins, known.T, 3, 0.9).T
    np.testing.assert_allclose(support("skf", connected), expected, atol=1e-5)


def test_nrlmf_by_hand():
    # For one known pair the best u = v makes 5 (1 - sigmoid(uv)) equal the ridge, 1/8.
    ridge = nrlmf.penalty(np.zeros((1, 1)), 0.25)
    u, v = nrlmf.factorise(np.ones((1, 1)), [ridge, ridge], np.random.default_rng(0), QUIET)
    assert expit(u @ v.T).item() == pytest.approx(1 - 1 / 40, abs=1e-3)
    two = nrlmf.penalty(np.array([[0, 0.5], [0.5, 0]]), 0.25).toarray()
    np.testing.assert_allclose(two, [[0.25, -0.125], [-0.125, 0.25]])


def test_nrlmf_gives_a_new_molecule_the_mean_of_its_five_nearest(small, connected):
    new = small.lncrnas.take([100])
    alike = Similarity.of(connected.lncrnas, QUIET).weights(new, QUIET)[0]
    nearest = np.argsort(alike)[-5:]
    expected = np.average(np.log(support("nrlmf", connected))[nearest], axis=0, weights=alike[nearest])
    np.testing.assert_allclose(np.log(support("nrlmf", connected, new))[0], expected, atol=1e-6)


def test_plipcom_walks_by_hand(small):
    graph = plipcom.graph_of(network(small, THREE), QUIET)
    paths = dict(zip(plipcom.PATHS, graph.hetesim(*graph.own).transpose(2, 0, 1), strict=True))
    assert len(paths) == 14
    # Each protein is like the other alone, so a lncRNA meets it through the other one.
    np.testing.assert_allclose(paths[0, 1, 1], [[0.5**0.5] * 2, [0, 1], [1, 0]], atol=1e-6)
    # The second lncRNA reaches lncRNAs 1 and 2; the proteins reach 1 and 2, and 1 and 3.
    np.testing.assert_allclose(paths[0, 1, 0, 1][1], [1, 0.5], atol=1e-6)


def test_plipcom_diffusion_vectors_are_those_of_the_svd(connected):
    graph = plipcom.graph_of(connected, QUIET)
    steps = np.block(graph.own) / np.block(graph.own).sum(axis=1, keepdims=True)
    states = 0.5 * np.linalg.inv(np.eye(count := len(steps)) - 0.5 * steps)
    left, values, _ = np.linalg.svd(np.log(states + 1 / count) - np.log(1 / count))
    diffusion = plipcom.diffuse(graph)
    ours = np.vstack(
        [diffusion.vectors(side, np.arange(len(edges[0])), edges) for side, edges in enumerate(graph.own)]
    )
    np.testing.assert_allclose(ours @ ours.T, left * values @ left.T, atol=1e-4)


@pytest.mark.parametrize("name", ["skf", "plipcom"])
def test_blocks_of_lncrnas_give_the_same_scores(small, connected, monkeypatch, name):
    whole = support(name, connected, small.lncrnas, small.proteins)
    monkeypatch.setattr(spreading, "_BLOCK_ROWS", 25)
    np.testing.assert_allclose(support(name, connected, small.lncrnas, small.proteins), whole, atol=1e-6)


@pytest.mark.parametrize("name", ["skf", "plipcom"])
def test_too_large_a_network_is_refused(small, monkeypatch, name):
    monkeypatch.setattr(spreading, "MOST_MOLECULES", 50)
    with pytest.raises(lpi.DataError, match=f"{name} learns from at most 50 lncRNAs"):
        lpi.method_class(name)().fit(small, 0, QUIET)


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "lpbni": (0.89, np.nan, np.nan),
        "lplnp": (0.94, 0.63, 0.86),
        "skf": (0.91, 0.66, 0.86),
        "nrlmf": (0.89, 0.58, 0.82),
        "hnm": (0.85, 0.63, 0.83),
    }.items(),
)
def test_they_land_near_an_independent_implementation(public_data, name, expected):
    files = ("lncrna.fasta", "protein.fasta", "interactions.tsv")
    data = lpi.load_dataset(*(public_data / "sets" / "arabidopsis" / file for file in files), progress=QUIET)
    summary = lpi.evaluate(
        data, name, ["pair", "lncrna", "protein"], protocol="paper", progress=QUIET
    ).summary()
    for found, figure, leeway in zip(summary.auc, expected, (0.03, 0.05, 0.07), strict=True):
        assert found == pytest.approx(figure, abs=leeway, nan_ok=True)
    assert summary.accuracy[0] > 0.7  # the threshold, which comes from training data, suits hidden pairs
