from xml.etree import ElementTree

import lpi_engine as lpi
from lpi_engine.results.report import FILES


def test_the_folder_is_complete_labelled_as_simulated_and_keeps_markup_as_text(small, tmp_path):
    label = "<script>$a^$"
    lpi.write_evaluation(
        lpi.evaluate(small, {label: "popularity"}, "pair", progress=lpi.Progress()), tmp_path
    )
    texts = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    assert set(texts) == set(FILES)
    assert all("simulated" in texts[name].lower() for name in FILES if name != "comparisons.tsv")
    assert "<script>" not in texts["report.html"]
    assert label in "".join(ElementTree.fromstring(texts["curves.svg"]).itertext())
