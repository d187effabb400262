"""The trust card: how a list like this one fared in tests, in plain words."""

import numpy as np
from msgspec import Struct

from lpi_engine.data.dataset import evenly
from lpi_engine.data.molecules import NOUNS, Kind, Molecules
from lpi_engine.evaluation.skill import Skill, TopOfList
from lpi_engine.features.kinship import kinship
from lpi_engine.methods.contract import Situation

CLOSE = 0.2
"""The kinship from which two molecules are called close."""
CLOSENESS_SAMPLE = 100

_QUESTIONS: dict[tuple[Situation, Kind], str] = {
    ("pair", "lncrna"): "More proteins for a lncRNA that has known partners",
    ("pair", "protein"): "More lncRNAs for a protein that has known partners",
    ("lncrna", "lncrna"): "Proteins for a new lncRNA",
    ("lncrna", "protein"): "New lncRNAs for a protein that has known partners",
    ("protein", "lncrna"): "New proteins for a lncRNA that has known partners",
    ("protein", "protein"): "lncRNAs for a new protein",
    ("both", "lncrna"): "New proteins for a new lncRNA",
    ("both", "protein"): "New lncRNAs for a new protein",
}


class TrustCard(Struct, frozen=True):
    method: str
    situation: Situation
    query: Kind
    skill: Skill | None
    """None where the training data was too small to test this situation."""
    closeness: tuple[str, ...]
    cautions: tuple[str, ...]

    @property
    def question(self) -> str:
        return _QUESTIONS[self.situation, self.query]

    @property
    def test(self) -> TopOfList | None:
        return self.skill.top_of_list.get(self.query) if self.skill else None

    @property
    def verdict(self) -> str:
        if not self.test:
            return "The training data is too small to test a list like this one, so treat it as a guess."
        if self.test.beats_popularity and self.test.beats_chance:
            return "In tests, the top of such a list did better than popularity, which ignores what sequences say."
        if self.test.beats_chance:
            return (
                "In tests, the top of such a list did no better than popularity, so it shows what binds "
                f"in general more than what is special to your {NOUNS[self.query]}."
            )
        return "In tests, the top of such a list did no better than popularity or chance allow, so do not rely on it."

    @property
    def evidence(self) -> str:
        if not (test := self.test):
            return ""
        return (
            f"For {test.queries:,} {NOUNS[self.query]}s with hidden partners, the top {test.top} of about "
            f"{test.candidates:,} candidates held {test.found:.2f} of those partners on average (95% interval "
            f"{max(0, test.found - test.margin):.2f} to {min(test.top, test.found + test.margin):.2f}). "
            f"Popularity found {test.popularity:.2f}, and chance {test.chance:.2f}."
        )

    @property
    def meaning(self) -> str:
        if not self.skill:
            return "Scores give an order only: there was too little data to calibrate them."
        return (
            "A score is the share of such pairs that are recorded as interacting in data like the training "
            "data. It is not the chance of binding."
        )

    def __str__(self) -> str:
        lines = (self.verdict, self.evidence, *self.closeness, self.meaning, *self.cautions)
        return "\n".join(
            [
                f"How far to trust this list ({self.method}): {self.question}",
                *(f"  {line}" for line in lines if line),
            ]
        )


def closeness(new: Molecules, training: Molecules) -> str:
    """How close molecules without known partners are to any with them."""
    noun, sample = NOUNS[new.kind], new.take(evenly(len(new), CLOSENESS_SAMPLE))
    shares = kinship(sample, training)
    if len(new) > 1:
        counted = f"{len(new):,}" if len(sample) == len(new) else f"a sample of {len(sample)}"
        return f"Of {counted} new {noun}s, {np.sum(shares.max(axis=1) > CLOSE)} are close to a {noun} with known partners."
    nearest, share = training.ids[shares.argmax()], shares.max()
    measure = (
        "of the shorter one's 20-mers are shared" if new.kind == "lncrna" else "of a perfect alignment score"
    )
    if share > CLOSE:
        return f"{new.ids[0]} is close to {nearest}, which has known partners ({share:.0%} {measure})."
    return f"{new.ids[0]} is not close to any {noun} with known partners (at best {share:.0%} {measure})."
