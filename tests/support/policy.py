"""The policy's chances for a `Round`, one position at a time."""

import numpy as np

from doublesix.engine.beliefs.sampling import USUAL_STYLES, expected_policy
from doublesix.engine.policy.player import STYLES
from doublesix.game.public import alike
from tools.fit_policy.self_play import rated


def chances_of(round_, judge=0, styles=None):
    """The chance of each move, as the judge has it, or for a mover with these chances of each style."""
    policy = expected_policy(round_.view(judge))
    if styles is not None:
        policy.styles[round_.turn] = styles
    return dict(zip(rated(round_, policy), policy.chances.tolist(), strict=False))


def joint_chances(round_, seat, judge):
    """For each style, the chance that a seat has it and lays the tiles that it has laid."""
    chances = np.array(USUAL_STYLES)
    for before, move in zip(round_.history(), round_.moves, strict=False):
        if before.turn == seat and move.tile:
            each = [chances_of(before, judge, style) for style in np.eye(STYLES)]
            listed = move if move in each[0] else next(one for one in each[0] if alike(before, move, one))
            chances *= [style[listed] for style in each]
    return chances
