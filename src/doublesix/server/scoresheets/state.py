"""All that the scoresheet page shows, since it knows no rules."""

from __future__ import annotations

from gettext import NullTranslations
from typing import NamedTuple

from typing_extensions import TypedDict

from doublesix.game.messages import N_
from doublesix.game.options import OPTIONS, Value
from doublesix.game.presets import PRESETS
from doublesix.game.rules import Rules, house_rules, sentences
from doublesix.server.scoresheets.payout import Payout, payout_of
from doublesix.server.scoresheets.written import KeptSheet, WrittenSheet
from doublesix.sheets.tally import Scored, Tally

# Higher counts are rare, and take two taps.
_COUNTS_OFFERED = 6


class Version(NamedTuple):
    """A sheet after `seq` changes, added up."""

    seq: int
    kept: KeptSheet
    places: list[float]
    tally: Tally


class ScoredRound(TypedDict):
    leader: int | None
    winner: int | None
    points: tuple[int, ...]
    totals: tuple[int, ...]
    explanation: str | None


class Button(TypedDict):
    """Points that can be earned during play. A bonus has a name."""

    points: int
    name: str | None


class SheetState(TypedDict):
    seq: int
    sheet: WrittenSheet
    places: list[float]
    applied: list[str]
    title: str
    house_rules: dict[str, Value]
    sentences: list[str]
    target_sentence: str
    sides: list[tuple[str, ...]]
    scored: list[ScoredRound]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    won_in: int | None
    next_leader: int | None
    first_lead: str
    next_lead: str
    calls: list[Button]
    payout: Payout


def state_of(version: Version, translations: NullTranslations) -> SheetState:
    seq, kept, places, tally = version
    sheet, rules = tally.sheet, tally.sheet.rules

    def sentence_for(option: str) -> str:
        return OPTIONS[option].describe(getattr(rules, option)).text(translations)

    return SheetState(
        seq=seq,
        sheet=WrittenSheet(game=kept.game, rules=kept.rules, players=kept.players, rounds=kept.rounds),
        places=places,
        applied=kept.applied,
        title=translations.gettext(PRESETS[rules.game].title),
        house_rules=house_rules(rules),
        sentences=[sentence.text(translations) for sentence in sentences(rules)],
        target_sentence=sentence_for("target"),
        sides=[sheet.players[side :: rules.sides] for side in range(rules.sides)],
        scored=[_round(scored, translations) for scored in tally.rounds],
        scores=tally.scores,
        winners=tally.winners,
        won_in=tally.won_in,
        next_leader=tally.next_leader,
        first_lead=sentence_for("first_lead"),
        next_lead=sentence_for("next_lead"),
        calls=_calls(rules, translations),
        payout=payout_of(rules),
    )


def _round(scored: Scored, translations: NullTranslations) -> ScoredRound:
    result = scored.result
    return ScoredRound(
        leader=scored.leader,
        winner=result.winner if result else None,
        points=scored.points,
        totals=scored.totals,
        explanation=result.explanation.text(translations) if result else None,
    )


def _calls(rules: Rules, translations: NullTranslations) -> list[Button]:
    """A capicúa is not among them: it comes with the round's last tile, so it is written with the ending."""
    counts = [Button(points=rules.multiple * (times + 1), name=None) for times in range(_COUNTS_OFFERED)]
    all_knocked = Button(points=rules.run_pass, name=translations.gettext(N_("All knocked")))
    return [call for call in [*counts, all_knocked] if call["points"]]
