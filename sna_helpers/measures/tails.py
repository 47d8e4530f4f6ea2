"""The fit and test of a power law on whole numbers.

The method is that of Clauset, Shalizi and Newman, "Power-law distributions in empirical data",
SIAM Review 51 (2009). The law is P(k) = k^-alpha / zeta(alpha, k_min), for k from k_min up.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import zeta

Degrees = Sequence[int] | np.ndarray
Estimator = Callable[[list[int], int], float]
MIN_TAIL_SIZE = 50


@dataclass(frozen=True)
class Fit:
    """A power law for the ``tail_size`` degrees from ``k_min`` up, and its KS distance."""

    k_min: int
    alpha: float
    tail_size: int
    distance: float


def ks_distance(degrees: Degrees, k_min: int, alpha: float) -> float:
    """The Kolmogorov–Smirnov distance between a power law and the degrees from ``k_min`` up.

    It is the widest gap between their cumulative distributions. The law has exponent ``alpha``.
    """
    values, counts = np.unique(_tail(degrees, k_min), return_counts=True)
    shares, whole = counts / counts.sum(), zeta(alpha, k_min)
    # The data's curve is flat between its values, so the gap peaks at one or just before one.
    gap_at = np.cumsum(shares) - (1 - zeta(alpha, values + 1) / whole)
    gap_before = gap_at - shares + values**-alpha / whole
    return float(max(np.abs(gap_at).max(), np.abs(gap_before).max()))


def fit_tail(degrees: Degrees, *, exponent: Estimator) -> Fit:
    """The power law that lies closest to the degrees, by KS distance.

    Each degree that leaves a tail of at least 50 is tried as k_min. You supply ``exponent``:
    a function of a list of degrees and k_min, which returns the most likely alpha.
    """
    ordered = np.sort(_tail(degrees, 1))
    whole_numbers = list(map(int, ordered))
    _, starts = np.unique(ordered, return_index=True)
    fits = []
    for start in starts[:-1].tolist():
        k_min, size = whole_numbers[start], len(ordered) - start
        if size >= MIN_TAIL_SIZE:
            alpha = float(exponent(whole_numbers[start:], k_min))
            fits.append(Fit(k_min, alpha, size, ks_distance(ordered[start:], k_min, alpha)))
    if not fits:
        raise ValueError(f"A fit needs {MIN_TAIL_SIZE} degrees above 0, and not all the same.")
    return min(fits, key=lambda fit: fit.distance)


def power_law_sample(alpha: float, k_min: int, size: int, rng: np.random.Generator) -> np.ndarray:
    """Draw ``size`` whole numbers from the power law with exponent ``alpha``, from ``k_min`` up.

    ``rng`` is made by ``np.random.default_rng``. The numbers are floats, as some may be enormous.
    """

    # Rejection sampling: propose from a Pareto law, and accept in proportion to this ratio.
    def law_over_proposal(k: int | np.ndarray) -> np.ndarray:
        return -1 / (k * np.expm1((1 - alpha) * np.log1p(1 / k)))

    kept = np.empty(0)
    while len(kept) < size:
        proposed = np.floor(k_min * (1 + rng.pareto(alpha - 1, size)))
        accepted = rng.random(size) * law_over_proposal(k_min) < law_over_proposal(proposed)
        kept = np.append(kept, proposed[accepted])
    return kept[:size]


def chance_distances(
    degrees: Degrees, runs: int = 100, seed: int = 0, *, exponent: Estimator
) -> Iterator[float]:
    """The KS distances of ``runs`` imitations of the data, whose tails do follow its fitted law.

    Each imitation takes its degrees below k_min from the data, and is fitted afresh. The share
    of these distances that are at least the data's own is the p-value of the fit. ``exponent``
    is as in ``fit_tail``.
    """
    rng, fit = np.random.default_rng(seed), fit_tail(degrees, exponent=exponent)
    body = np.extract(np.less(degrees, fit.k_min), degrees)
    for _ in range(runs):
        size = rng.binomial(len(degrees), fit.tail_size / len(degrees))
        tail = power_law_sample(fit.alpha, fit.k_min, size, rng)
        imitation = np.append(rng.choice(body, len(degrees) - size), tail)
        yield fit_tail(imitation, exponent=exponent).distance


def _tail(degrees: Degrees, k_min: int) -> np.ndarray:
    tail = np.extract(np.greater_equal(degrees, k_min), degrees).astype(float)
    if k_min < 1 or not len(tail):
        raise ValueError(f"k_min must lie between 1 and the largest degree, but it is {k_min}.")
    return tail
