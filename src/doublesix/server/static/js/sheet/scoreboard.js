// The totals on the felt, with a button for each score that can be called during play.

import { el, find } from "../shared/dom.js";
import { patch } from "../shared/patch.js";
import { _, listOf, ngettext } from "../shared/strings.js";
import { currentIndex, hasEnded, sideNames, writtenTotal } from "./state.js";

/** @import { Button } from "wire" */
/** @import { Scored, State } from "./state.js" */

/** @param {State} state @param {((side: number, points: number) => void) | null} onCall null for someone who only follows */
export function showScoreboard(state, onCall) {
  const root = find("#sides");
  const names = sideNames(state);
  const calls = onCall && state.won_in === null ? state.calls : [];
  const written = state.scores.map((score) => writtenTotal(score, state.scored.at(-1)));
  /** @param {Button} call @param {number} side */
  const button = ({ points, name }, side) => {
    const fields = { points, bonus: name ?? "", name: names[side] };
    return el(
      "button",
      {
        type: "button",
        class: name ? "button bonus" : "button",
        "aria-label": name ? _("{bonus} +{points} for {name}", fields) : _("+{points} for {name}", fields),
        onclick: () => onCall?.(side, points),
      },
      name ? `${name} +${points}` : `+${points}`,
    );
  };
  const sides = names.map((name, side) =>
    el(
      "div",
      { class: state.winners.includes(side) ? "side won" : "side", "data-side": side },
      el("h2", {}, name),
      el("p", { class: "score" }, written[side]),
      el("progress", { "aria-hidden": true, max: state.goal.ends_at, value: state.scores[side] }),
      calls.length > 0 &&
        el(
          "div",
          { class: "calls" },
          calls.map((call) => button(call, side)),
        ),
    ),
  );
  patch(root, sides);
  const digits = Math.max(...written.map((total) => total.length), 2) * state.scores.length;
  root.style.setProperty("--digits", String(digits));
}

/** "+12 for Ana"; empty if nobody scored or won. @param {State} state @param {Scored} scored */
export function gains(state, scored) {
  const names = sideNames(state);
  return listOf(
    scored.points.flatMap((points, side) =>
      points || side === scored.winner ? [_("+{points} for {name}", { points, name: names[side] })] : [],
    ),
  );
}

/** What the last round, or the one being played, has brought. @param {State} state */
export function latestNews(state) {
  const scored = state.scored.at(-1);
  if (!scored) return "";
  const number = state.scored.length;
  if (scored.unscored) return _("Round {number} will be scored when it is saved.", { number });
  const fields = { number, gains: gains(state, scored) };
  if (hasEnded(state.sheet.rounds[number - 1]) || state.won_in === number)
    return fields.gains ? _("Round {number}: {gains}.", fields) : _("Round {number}: no score.", fields);
  return fields.gains && _("Round {number} so far: {gains}.", fields);
}

/** Who has won the match, once someone has. @param {State} state */
export function matchResult(state) {
  const name = listOf(state.winners.map((side) => sideNames(state)[side]));
  return _("The match goes to {name}!", { name });
}

/** Who leads the round being played, if that is known. @param {State} state */
export function currentLeader(state) {
  const open = state.scored[currentIndex(state.sheet)];
  return open ? open.leader : state.next_leader;
}

/** Who has won, or else how the next round starts. @param {State} state @returns {[string, string]} */
export function whatNext(state) {
  const { sheet, won_in } = state;
  if (won_in !== null) {
    const later = _("The target was reached in round {number}. The later rounds are in the totals too.", {
      number: won_in,
    });
    return [matchResult(state), won_in < sheet.rounds.length ? later : ""];
  }
  const number = currentIndex(sheet) + 1;
  const leader = currentLeader(state);
  const deal = ngettext(
    "Each player takes {n} tile.",
    "Each player takes {n} tiles.",
    Number(sheet.rules.hand_size),
  );
  const leadRule = sheet.rounds.some(hasEnded) ? state.next_lead : state.first_lead;
  if (leader === null) return [_("Round {number}.", { number }), `${deal} ${leadRule}`];
  return [_("Round {number}: {name} leads.", { number, name: sheet.players[leader] }), deal];
}
