"""All that the scoresheet page shows, since it knows no rules."""

from __future__ import annotations

from gettext import NullTranslations

from typing_extensions import TypedDict

from doublesix.game.messages import N_
from doublesix.game.options import OPTIONS
from doublesix.game.presets import PRESETS
from doublesix.game.rules import Rules, sentences
from doublesix.records.sheets.sheet import most_pips
from doublesix.records.sheets.tally import Scored, Tally
from doublesix.server.scoresheets.written import WrittenSheet

# Higher counts are rare, and take two taps.
_COUNTS_OFFERED = 6


class ScoredRound(TypedDict):
    leader: int | None
    winner: int | None
    points: tuple[int, ...]
    totals: tuple[int, ...]
    explanation: str | None


class Call(TypedDict):
    """Points that can be earned during play. A bonus has a name."""

    points: int
    name: str | None


class SheetState(TypedDict):
    seq: int
    sheet: WrittenSheet
    title: str
    sentences: list[str]
    sides: list[tuple[str, ...]]
    scored: list[ScoredRound]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    won_in: int | None
    next_leader: int | None
    lead_rule: str
    calls: list[Call]
    most_pips: int


def state_of(seq: int, tally: Tally, translations: NullTranslations) -> SheetState:
    sheet, rules = tally.sheet, tally.sheet.rules
    ended = any(entry.left or entry.points for entry in sheet.entries)
    lead = "next_lead" if ended else "first_lead"
    return SheetState(
        seq=seq,
        sheet=WrittenSheet.of(sheet),
        title=translations.gettext(PRESETS[rules.game].title),
        sentences=[sentence.text(translations) for sentence in sentences(rules)],
        sides=[sheet.players[side :: rules.sides] for side in range(rules.sides)],
        scored=[_round(scored, translations) for scored in tally.rounds],
        scores=tally.scores,
        winners=tally.winners,
        won_in=tally.won_in,
        next_leader=tally.next_leader,
        lead_rule=OPTIONS[lead].describe(getattr(rules, lead)).text(translations),
        calls=_calls(rules, translations),
        most_pips=most_pips(rules),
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


def _calls(rules: Rules, translations: NullTranslations) -> list[Call]:
    counts = [Call(points=rules.multiple * (times + 1), name=None) for times in range(_COUNTS_OFFERED)]
    bonuses = [
        Call(points=rules.capicua, name=translations.gettext(N_("Capicúa"))),
        Call(points=rules.run_pass, name=translations.gettext(N_("All knocked"))),
    ]
    return [call for call in counts + bonuses if call["points"]]
