"""Several methods side by side, of which some cannot do a split and some fail."""

import numpy as np
import pandas as pd
import pytest

import lpi_engine as lpi
from lpi_engine.evaluation.metrics import METRICS
from lpi_engine.methods.popularity import Popularity

QUIET = lpi.Progress()
LABEL = "sequence-only adaptation"


class Fragile(Popularity, frozen=True):
    name = "fragile"

    def fit(self, data, seed, progress):
        if len(data.lncrnas) < 120 and data.lncrnas.ids[0].endswith("002"):
            raise ZeroDivisionError("<b>oops</b>")
        return super().fit(data, seed, progress)


class Unprepared(Popularity, frozen=True):
    name = "unprepared"

    def prepare(self, data, progress):
        raise lpi.UsageError("It lacks a package.")


class Blank(Popularity, frozen=True):
    name = "blank"

    def fit(self, data, seed, progress):
        scorer = super().fit(data, seed, progress)
        scorer.protein_factors[0] = np.nan
        return scorer


@pytest.fixture(scope="module")
def evaluation(small):
    methods = ["lpbni", Fragile(), "hnm", Unprepared(), Blank(), "popularity"]
    return lpi.evaluate(small, methods, ["pair", "lncrna"], progress=QUIET)


def test_a_split_that_a_method_cannot_do_has_no_number(evaluation):
    for table in (evaluation.metrics(), evaluation.summary(), evaluation.standings()):
        rows = table.query("method == 'lpbni' and cv == 'lncrna'")
        assert set(rows.note) == {"not applicable"}
        assert rows.filter([*METRICS, "rank", "seconds", "p_against_first"]).isna().all(axis=None)
    for table in (evaluation.curves(), evaluation.comparisons()):
        assert set(table[table.method == "lpbni"].cv) == {"pair"}


def test_failures_are_named_and_cost_the_others_nothing(small, evaluation):
    summary = evaluation.summary().set_index(["method", "cv"])
    alone = lpi.evaluate(small, "popularity", ["pair", "lncrna"], progress=QUIET).summary()
    assert list(summary.auc["popularity"]) == list(alone.auc)
    assert summary.auc["fragile", "pair"] == alone.auc[0]
    assert np.isnan(summary.auc["fragile", "lncrna"])
    assert evaluation.metrics().query("method == 'fragile' and cv == 'lncrna'").auc.count() == 4
    assert sorted(evaluation.notes) == [
        "blank failed: blank did not give a number for every pair; repair its scorer.",
        "fragile failed: ZeroDivisionError: <b>oops</b>",
        "unprepared failed: It lacks a package.",
    ]


def test_when_every_method_fails_the_job_does(small):
    with pytest.raises(lpi.UsageError, match="lacks a package"):
        lpi.evaluate(small, [Unprepared(), "lpbni"], "lncrna", progress=QUIET)


def test_standings_give_rank_time_and_the_test_against_the_first(evaluation):
    table = evaluation.standings().query("cv == 'pair'").dropna(subset="auc")
    assert table.auc.is_monotonic_decreasing and (table.seconds > 0).all()
    assert list(table["rank"]) == [1 + (table.auc > auc).sum() for auc in table.auc]
    tests = evaluation.comparisons().query("cv == 'pair' and metric == 'auc'")
    (expected,) = (
        row.p_value for row in tests.itertuples() if {row.method, row.against} == set(table.method[:2])
    )
    assert np.isnan(table.p_against_first.iloc[0]) and table.p_against_first.iloc[1] == pytest.approx(
        expected
    )


def test_every_file_labels_the_adaptation(evaluation, tmp_path):
    lpi.write_study(evaluation, tmp_path)
    for path in tmp_path.iterdir():
        assert LABEL in path.read_text("utf-8"), path.name
    folds = pd.read_csv(tmp_path / "metrics.tsv", sep="\t")
    assert set(folds.method[folds.note == LABEL]) == {"hnm"}
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "not applicable" in page and "Ge et al. 2016" in page and "<b>oops" not in page


def test_a_prediction_leaves_out_what_its_method_cannot_score(small):
    training = small.take(np.arange(100), np.arange(18))
    model = lpi.train(training, "lpbni", progress=QUIET)
    assert set(model.skills) == {"pair"}
    table = model.predict(small.lncrnas, progress=QUIET)
    assert set(table.lncrna) == set(np.compress(training.partner_counts("lncrna"), training.lncrnas.ids))
    assert "not applicable to a lncRNA without known partners" in str(table.attrs["trust"])
    new = small.lncrnas.take([110])
    with pytest.raises(lpi.UsageError, match="not applicable"):
        model.predict(new, progress=QUIET)
    with pytest.raises(lpi.UsageError, match="not applicable"):
        model.explain(new, small.proteins.ids[0], QUIET)
    for study in (lpi.rank, lpi.case_study):
        with pytest.raises(lpi.UsageError, match="not applicable"):
            study(small, mask_lncrna=new.ids[0], methods="lpbni", progress=QUIET)


def test_an_adaptations_rankings_are_labelled(small, tmp_path):
    model = lpi.train(small, "hnm", progress=QUIET)
    table = model.predict(top=1, progress=QUIET)
    study = lpi.case_study(small, mask_lncrna=small.lncrnas.ids[0], methods="hnm", repeats=1, progress=QUIET)
    assert set(table.note) == set(study.note) == {f"hnm: {LABEL}"}
    assert LABEL in table.attrs["trust"].method
    assert LABEL in str(model.explain(small.lncrnas.ids[0], small.proteins.ids[0], QUIET))
    for name in ("network.svg", "network.graphml"):
        lpi.write_network(lpi.network(model, 5, progress=QUIET), tmp_path / name)
        assert LABEL in (tmp_path / name).read_text("utf-8")


def test_a_consensus_orders_by_mean_rank_and_claims_no_test(small, tmp_path):
    def ranked(*methods):
        return lpi.rank(small, mask_lncrna=small.lncrnas.ids[0], methods=methods, progress=QUIET)

    table = ranked("lpbni", "hnm", Unprepared(), "nrlmf")
    assert list(table["rank"]) == list(range(1, 19))
    assert list(table.sort_values("rank_hnm").protein) == list(ranked("hnm").protein)
    assert not table.rank_hnm.equals(table.rank_nrlmf)
    assert list(table.score) == pytest.approx(list(1 - ((table.rank_hnm + table.rank_nrlmf) / 2 - 0.5) / 18))
    assert table.score.is_monotonic_decreasing
    assert table[["rank_lpbni", "score_lpbni", "rank_unprepared"]].isna().all(axis=None)
    assert (
        table.note[0]
        == f"hnm, nrlmf: {LABEL}; lpbni: not applicable; unprepared: failed: It lacks a package."
    )
    card = table.attrs["trust"]
    assert card.skill is None and not card.convincing and "not itself tested" in card.verdict
    assert all(member.test and member.evidence in str(card) for member in card.members)
    for ending in ("tsv", "xlsx", "parquet", "npz"):
        lpi.export(table, tmp_path / f"consensus.{ending}")
    assert np.isnan(np.load(tmp_path / "consensus.npz")["rank_lpbni"]).all()
    assert "Left out of the consensus, lpbni" in (tmp_path / "consensus.tsv.trust.txt").read_text("utf-8")
