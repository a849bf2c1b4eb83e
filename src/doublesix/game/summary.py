"""A game in one sentence. It is worked out from the options, so no house rule can make it false."""

from __future__ import annotations

from doublesix.game.goal import goal_of
from doublesix.game.messages import N_, Message
from doublesix.game.rules import Rules

_SCORING_THE_ENDS = {
    "none": N_("Score whenever the ends add up to a multiple of {n}."),
    "first": N_("Score multiples of {n} on a line that grows four ways."),
    "all": N_("Score multiples of {n} while every double branches."),
}


def summary(rules: Rules) -> Message:
    """Names whatever most sets these rules apart from plain dominoes."""
    if rules.join == "sum":
        return Message("summary", N_("Touching halves add up to {n}."), n=rules.top + 1)
    if rules.draw == "buy":
        return _for_chips(rules)
    if rules.multiple:
        return Message("summary", _SCORING_THE_ENDS[rules.spinners], n=rules.multiple)
    if rules.teams:
        return _for_partners(rules)
    if stock_size(rules) <= rules.reserve or rules.draw == "none":
        return Message("summary", N_("Match the ends, and knock when you cannot."))
    if rules.draw == "one":
        return Message("summary", N_("When you are stuck, draw one tile."))
    return Message("summary", N_("When you are stuck, draw until a tile fits."))


def stock_size(rules: Rules) -> int:
    """How many tiles the deal leaves over."""
    return len(rules.tiles) - rules.players * rules.hand_size


def _for_chips(rules: Rules) -> Message:
    if not 0 < rules.reserve < stock_size(rules):
        return Message("summary", N_("Match the ends, and play for a pot of chips."))
    return Message.counted(
        "summary",
        "Buy tiles with chips, and bid for the last one.",
        "Buy tiles with chips, and bid for the last {n}.",
        rules.reserve,
    )


def _for_partners(rules: Rules) -> Message:
    if rules.capicua and rules.run_pass:
        return Message(
            "summary", N_("Partners to {n}, with capicúa and knock bonuses."), n=goal_of(rules).length
        )
    if rules.top == 9:
        return Message.counted(
            "summary",
            "Partners with the double-nine set, {n} tile each.",
            "Partners with the double-nine set, {n} tiles each.",
            rules.hand_size,
        )
    if stock_size(rules):
        return Message.counted(
            "summary",
            "Two against two, with {n} tile each.",
            "Two against two, with {n} tiles each.",
            rules.hand_size,
        )
    return Message("summary", N_("Two against two, with every tile dealt."))
