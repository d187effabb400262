from lpi_engine.methods import registry
from lpi_engine.methods.popularity import Popularity
from lpi_gui.widgets.table import Table
from lpi_gui.wizard.methods import MethodPicker

LABEL = "sequence-only adaptation"


class Mine(Popularity, frozen=True):
    name = "mine"


def cells(table):
    model = table.cells
    return [
        {name: model.text(row, place) for place, name in enumerate(model.names)}
        for row in range(len(table.rows))
    ]


def choose(user, picker, *names):
    for name in ("fusion", *names):
        user.tick(picker.boxes[name])


def test_a_comparison_shows_rank_time_labels_and_what_is_not_applicable(user, small_files):
    wizard = user.start("compare", small_files)
    user.click(wizard.next)
    choose(user, wizard.analysis.picker, "lpbni", "hnm")
    view = user.run(wizard, None)

    view.case.setValue("lncrna")
    user.until(lambda: "not applicable" in user.words(view))
    first, second, last = cells(view.turn_to("Ranks").findChild(Table))
    assert (first["rank"], second["rank"]) == ("1", "2")
    assert float(first["seconds"]) >= 0 and 0 <= float(second["p_against_first"]) <= 1
    assert {row["method"]: row["note"] for row in (first, second)} == {"hnm": LABEL, "popularity": ""}
    assert set(last.values()) == {"lpbni", "–", "not applicable"}
    assert {row["of lpbni"] for row in cells(view.turn_to("Metrics").findChild(Table))} == {"not applicable"}
    assert {row["method"] for row in cells(view.turn_to("Paired test").findChild(Table))} == {
        f"hnm ({LABEL})"
    }
    assert view.turn_to("Confusion").layout().itemAt(0).widget().method.count() == 2


def test_a_consensus_has_each_methods_rank_and_claims_no_test(user, small, small_files):
    wizard = user.start("mask-lncrna", small_files)
    user.click(wizard.next)
    user.qtbot.keyClicks(wizard.subject.list.search, small.lncrnas.ids[6][-6:])
    user.click(wizard.next)
    choose(user, wizard.analysis.picker, "lpbni", "nrlmf", "hnm")
    view = user.run(wizard, None)

    rows = cells(view.candidates.table)
    assert [name for name in rows[0] if name.startswith("rank_")] == ["rank_nrlmf", "rank_hnm"]
    assert sorted(int(row["rank_hnm"]) for row in rows) == list(range(1, 19))
    assert "not itself tested" in user.words(view)
    user.click(view.candidates.why_button)
    user.until(lambda: view.candidates.why.answer)
    assert view.candidates.why.answer.method == f"nrlmf ({LABEL})"
    assert f"hnm ({LABEL}) alone: " in user.words(view.turn_to("How far to trust it"))


def test_another_packages_method_is_offered_and_a_broken_one_is_named(user, monkeypatch):
    monkeypatch.setitem(registry.METHODS, "mine", f"{__name__}:Mine")
    monkeypatch.setitem(registry.METHODS, "broken", "no_such_module:Method")
    user.qtbot.addWidget(picker := MethodPicker())
    picker.show()
    assert "mine" in picker.boxes and "broken" not in picker.boxes
    assert "broken could not be loaded" in user.words(picker)
    assert "Ge et al. 2016" in picker.boxes["lpbni"].toolTip()
