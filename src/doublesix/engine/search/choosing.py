"""Which moves are still in the running, going by both the samples and the policy.

Amounts are in standard deviations of one sample's result, so they hold for points and for chances alike.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from doublesix.engine.answers import Estimates
from doublesix.engine.kernel.records import Floats

A_LOGIT = 0.03
"""What the policy takes a unit of logit to be worth: the softness that it was fitted with."""
DOUBT = 0.06
"""How far off the policy's idea of a move's worth usually is."""
LEAST_LOGIT = -8.0
"""The policy says little of how bad the moves are that it never tries."""
HOPELESS = 2.5
"""A move this many standard errors behind the best is dropped."""
SLIGHT = 0.004
"""And so is one that could gain no more than this."""


def with_prior(estimates: Estimates, logits: Floats, spread: float) -> Estimates:
    """The values drawn towards the policy's view of the moves, the more so the less sure they are."""
    if not spread or len(logits) == 1 or np.isnan(logits).any():
        return estimates
    prior = A_LOGIT * spread * np.maximum(logits, LEAST_LOGIT)
    # The policy knows the differences alone, so these are all that it may change.
    centred = np.eye(len(prior)) - 1 / len(prior)
    noise = centred @ estimates.covariance @ centred
    # The policy is blind to some combinations, so what noise cannot explain of a quarrel is its error.
    quarrel = np.var(estimates.values - prior, ddof=1) - noise.trace() / (len(prior) - 1)
    pull = np.linalg.solve(noise + max((DOUBT * spread) ** 2, quarrel) * np.eye(len(prior)), noise)
    values = estimates.values + pull @ (prior - estimates.values)
    return Estimates(estimates.moves, values, noise - pull @ noise, False)


def hopeful(estimates: Estimates, spread: float) -> NDArray[np.bool_]:
    best = int(estimates.values.argmax())
    behind = estimates.values[best] - estimates.values
    kept: NDArray[np.bool_] = behind + SLIGHT * spread <= HOPELESS * estimates.errors_from(best)
    kept[best] = True
    return kept
