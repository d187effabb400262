"""The figures of one fold. One that the fold cannot define is NaN, never 0 or 0.5."""

import numpy as np

METRICS = {
    "precision": "Of the pairs called interacting, the share that are.",
    "recall": "Of the interacting pairs, the share that were called.",
    "accuracy": "The share of yes-or-no calls that were right. Guessing gives 0.5.",
    "f1": "Precision and recall in one figure.",
    "mcc": "The correlation between the calls and the truth. Guessing gives 0.",
    "auc": "How often an interacting pair outscores an unknown one. Guessing gives 0.5.",
    "aupr": "The average precision down the ranked list. Guessing gives 0.5.",
    "auc_per_protein": "AUC among one protein's lncRNAs, where a protein's popularity cannot help.",
    "auc_per_lncrna": "AUC among one lncRNA's proteins.",
    "precision_at_10": "The share of a hidden molecule's ten best candidates that are known partners.",
}
LABELS = dict(
    zip(
        METRICS,
        [
            "Precision",
            "Recall",
            "Accuracy",
            "F1",
            "MCC",
            "AUC",
            "AUPR",
            "AUC per protein",
            "AUC per lncRNA",
            "Precision at 10",
        ],
        strict=True,
    )
)
FEWEST_PARTNERS = 3


def balanced_sample(truth: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Positions of as many positives as negatives: all of the rarer class, and a sample of the other."""
    classes = np.flatnonzero(truth), np.flatnonzero(~truth)
    size = min(map(len, classes))
    return np.concatenate([rng.choice(members, size, replace=False) for members in classes])


def confusion(truth: np.ndarray, scores: np.ndarray, threshold: float) -> tuple[int, int, int, int]:
    """True positives, false positives, false negatives and true negatives."""
    called = scores >= threshold
    tp, fp, fn, tn = (
        int(np.sum(cells)) for cells in (called & truth, called & ~truth, ~called & truth, ~called & ~truth)
    )
    return tp, fp, fn, tn


def call_metrics(truth: np.ndarray, scores: np.ndarray, threshold: float) -> dict[str, float]:
    tp, fp, fn, tn = confusion(truth, scores, threshold)
    return {
        "precision": _ratio(tp, tp + fp),
        "recall": _ratio(tp, tp + fn),
        "accuracy": _ratio(tp + tn, len(truth)),
        "f1": _ratio(2 * tp, 2 * tp + fp + fn),
        "mcc": _ratio(tp * tn - fp * fn, ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5),
    }


def curve(truth: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The true and the false positives at each distinct score, from the highest down."""
    order = np.argsort(-scores)
    last_of_tie = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    true = np.cumsum(truth[order])[last_of_tie]
    return true, last_of_tie + 1 - true


def auc(truth: np.ndarray, scores: np.ndarray) -> float:
    true, false = curve(truth, scores)
    return _ratio(
        np.diff(false, prepend=0) @ (true - np.diff(true, prepend=0) / 2), truth.sum() * (~truth).sum()
    )


def average_precision(truth: np.ndarray, scores: np.ndarray) -> float:
    true, false = curve(truth, scores)
    return _ratio(np.diff(true, prepend=0) @ (true / (true + false)), truth.sum())


def auc_per_row(truth: np.ndarray, scores: np.ndarray, tested: np.ndarray) -> float:
    """The mean AUC within rows that have enough tested partners, and something to rank them against."""
    usable = ((truth & tested).sum(axis=1) >= FEWEST_PARTNERS) & (~truth & tested).any(axis=1)
    return mean([auc(truth[row, tested[row]], scores[row, tested[row]]) for row in np.flatnonzero(usable)])


def hits_in_top(truth: np.ndarray, scores: np.ndarray, top: int) -> np.ndarray:
    """Partners among each row's best `top`. Tied candidates share the last places, so order cannot help."""
    cut = np.partition(scores, -top, axis=1)[:, [-top]]
    above, tied = scores > cut, scores == cut
    return (truth & above).sum(axis=1) + (top - above.sum(axis=1)) * (truth & tied).sum(axis=1) / tied.sum(
        axis=1
    )


def precision_at_10(truth: np.ndarray, scores: np.ndarray) -> np.ndarray:
    top = min(10, truth.shape[1])
    return hits_in_top(truth, scores, top) / top


def mean(values: list[float]) -> float:
    return _ratio(sum(values), len(values))


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else np.nan
