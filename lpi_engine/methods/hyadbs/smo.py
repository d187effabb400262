"""The C-SVM's dual problem (equation 22), by the method of LIBSVM (Fan, Chen and Lin 2005).

LIBSVM itself takes either joined pairs or their whole kernel matrix, which is 10 GB for 35,000 pairs.
Here a row of that matrix costs two look-ups per pair.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lpi_engine.support.errors import UsageError
from lpi_engine.support.progress import Progress

TOLERANCE = 1e-3
MOST_STEPS = 200
"""For each example. The papers' settings take about one."""


class Solution(NamedTuple):
    coefficients: np.ndarray
    """Each example's multiplier, times the sign of its label."""
    intercept: float
    decisions: np.ndarray
    """For every example, even one that was kept out."""


def solve(
    row: Callable[[int], np.ndarray],
    diagonal: np.ndarray,
    labels: np.ndarray,
    penalties: np.ndarray,
    progress: Progress,
) -> Solution:
    """`row` gives a fresh row of the kernel. `penalties` holds each example's C, and 0 keeps it out."""
    signs = np.where(labels, 1.0, -1.0)
    lowest, highest = np.minimum(signs * penalties, 0), np.maximum(signs * penalties, 0)
    coefficients, residuals = np.zeros(len(signs)), signs.copy()
    # Added to the residuals, these rule out examples whose coefficient cannot rise, or cannot fall.
    no_rise, no_fall = np.where(highest > 0, 0, -np.inf), np.where(lowest < 0, 0, np.inf)
    scratch, curvatures = np.empty_like(signs), np.empty_like(signs)
    for _ in range(MOST_STEPS * max(len(signs), 1000)):
        progress.check()
        up = int(np.add(residuals, no_rise, out=scratch).argmax())
        gaps = np.subtract(residuals[up], np.add(residuals, no_fall, out=scratch), out=scratch)
        widest = gaps.max()
        if widest < TOLERANCE:
            break
        up_row = row(up)
        np.multiply(up_row, -2, out=curvatures)
        curvatures += diagonal
        curvatures += diagonal[up]
        np.maximum(curvatures, 1e-12, out=curvatures)
        gaps *= np.abs(gaps)
        down = int(np.divide(gaps, curvatures, out=scratch).argmax())

        room_up, room_down = highest[up] - coefficients[up], coefficients[down] - lowest[down]
        step = min((residuals[up] - residuals[down]) / curvatures[down], room_up, room_down)
        coefficients[up] = highest[up] if step == room_up else coefficients[up] + step
        coefficients[down] = lowest[down] if step == room_down else coefficients[down] - step
        for moved in (up, down):
            no_rise[moved] = 0 if coefficients[moved] < highest[moved] else -np.inf
            no_fall[moved] = 0 if coefficients[moved] > lowest[moved] else np.inf
        up_row -= row(down)
        up_row *= step
        residuals -= up_row
    else:
        raise UsageError("The SVM does not converge on this data; lower the setting svm_c or svm_gamma.")

    free = (no_rise == 0) & (no_fall == 0)
    intercept = float(residuals[free].mean() if free.any() else residuals[up] - widest / 2)
    return Solution(coefficients, intercept, signs - residuals + intercept)
