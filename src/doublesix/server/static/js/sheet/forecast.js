// The sheet as it will be once the waiting changes are saved, added up from the server's figures for how a
// round pays. What those figures do not settle is marked as unknown, and never guessed.

import { applied, sameRound } from "./changes.js";
import { currentIndex, earnerOf, roundAt } from "./state.js";
import { pipsOf } from "./tile-choices.js";

/** @import { Payout, WrittenRound as Round, SheetGoal } from "wire" */
/** @import { Action } from "./changes.js" */
/** @import { Hand, State } from "./state.js" */

/** @param {State} saved @param {Action[]} actions @returns {State} */
export function forecast(saved, actions) {
  if (actions.length === 0) return saved;
  const state = actions.reduce((state, action) => applied(state, action) ?? state, saved);
  const { players, rounds } = state.sheet;
  const sameTarget = state.goal.ends_at === saved.goal.ends_at;
  // All that the server said of the rounds before the first changed one still holds.
  let kept = 0;
  while (sameTarget && kept < rounds.length && isUnchanged(saved, state, kept)) kept += 1;
  const sums = addedUp(saved, state, kept);

  const current = currentIndex(state.sheet);
  const savedLeader = kept < saved.scored.length ? inferredLeader(saved, kept) : saved.next_leader;
  if (kept < rounds.length) sums.scored[kept].leader ??= savedLeader;
  return {
    ...state,
    ...sums,
    sides: saved.sides.map((_names, side) =>
      players.filter((_name, seat) => saved.payout.side_of[seat] === side),
    ),
    sentences: saved.sentences.filter((sentence) => sameTarget || sentence !== saved.goal.sentence),
    next_leader: kept === rounds.length ? savedLeader : null,
    leader_unsure: kept < current,
    unsaved: true,
  };
}

/** @param {State} saved @param {State} state @param {number} index */
function isUnchanged(saved, state, index) {
  return (
    state.places[index] === saved.places[index] &&
    sameRound(state.sheet.rounds[index], saved.sheet.rounds[index])
  );
}

/** Who follows from the rounds before this one, unless that is hidden by a leader who was told. @param {State} saved @param {number} index */
function inferredLeader(saved, index) {
  return saved.sheet.rounds[index].leader === null ? saved.scored[index].leader : null;
}

/** @param {State} saved @param {State} state @param {number} kept how many of the server's rows still hold */
function addedUp(saved, state, kept) {
  const { goal } = state;
  const scored = saved.scored.slice(0, kept);
  let scores = scored.at(-1)?.totals ?? saved.scores.map(() => 0);
  let won_in = saved.won_in !== null && saved.won_in <= kept ? saved.won_in : null;
  let winners = won_in === null ? [] : saved.winners;
  let partial = false;

  for (const round of state.sheet.rounds.slice(kept)) {
    const place = state.places[scored.length];
    const inPlay = pointsInPlay(state, round);
    const open = won_in === null;
    // With a round missing from the totals, there is no telling whether play stopped at the target.
    /** @type {boolean} */
    const doubtful = partial && open && round.left !== null && inPlay.some(Boolean);
    /** @type {number[]} */
    const reached = open && !partial && goal.stops_play ? winnersAt(goal, added(scores, inPlay)) : [];
    /** @type {Ending | null} */
    let ending = doubtful ? null : endingOf(state, round, reached);
    const highest = ending ? Math.max(...added(scores, added(inPlay, ending.award))) : 0;
    if (!goal.may_be_passed && (partial || highest > goal.ends_at)) ending = null;
    const points = ending ? added(inPlay, ending.award) : scores.map(() => 0);
    scores = added(scores, points);
    partial ||= ending === null;

    scored.push({
      leader: round.leader,
      winner: ending?.winner ?? null,
      points,
      totals: scores,
      explanation: null,
      unsaved: !sameRound(round, roundAt(saved, place)),
      unscored: ending === null,
      partial,
    });
    if (open && !partial) winners = winnersAt(goal, scores);
    if (open && winners.length > 0) won_in = scored.length;
  }
  return { scored, scores, won_in, winners };
}

/** @typedef {{winner: number | null, award: number[]}} Ending */

/**
 * What the end of a round pays; null if it is impossible, or a tie that the server must break.
 * @param {State} state @param {Round} round @param {number[]} reached the sides that got to the target during play
 * @returns {Ending | null}
 */
function endingOf(state, round, reached) {
  const { payout } = state;
  const nothing = payout.weights.map(() => 0);
  if (Math.max(...pointsInPlay(state, round), ...(round.points ?? [])) > payout.most_points) return null;
  if (!round.left) return { winner: null, award: round.points ?? nothing };
  if (!isPossible(payout, round.left)) return null;
  const pips = round.left.map(pipsIn);
  const out = round.left.findIndex(wentOut);
  if (reached.length > 0 && !reached.includes(payout.side_of[out]))
    return { winner: reached[0], award: nothing };

  const [winner, ...tied] = out < 0 ? lightestSides(payout, pips) : [payout.side_of[out]];
  if (tied.length > 0) return payout.ties_void ? { winner: null, award: nothing } : null;
  const worth = sum(pips.map((count, seat) => count * payout.weights[winner][seat]));
  const points = Math.round(Math.max(worth, 0) / payout.step) * payout.step;
  return { winner, award: nothing.map((_none, side) => (side === winner ? points : 0)) };
}

/** @param {Payout} payout @param {Hand[]} hands */
function isPossible({ most_pips, most_tiles, all_pips }, hands) {
  return (
    hands.filter(wentOut).length <= 1 &&
    hands.every((hand) => (Array.isArray(hand) ? hand.length <= most_tiles : hand <= most_pips)) &&
    sum(hands.map(pipsIn)) <= all_pips
  );
}

/** @param {Payout} payout @param {number[]} pips */
function lightestSides({ rivals, side_of }, pips) {
  const counts = rivals.map((seats) => sum(seats.map((seat) => pips[seat])));
  const lightest = rivals.filter((_seats, group) => counts[group] === Math.min(...counts));
  return [...new Set(lightest.map(([seat]) => side_of[seat]))];
}

/** @param {State} state @param {Round} round */
function pointsInPlay({ sides, switches }, round) {
  return sides.map((_names, side) => {
    const earned = switches.filter((bonus) => earnerOf(round, bonus) === side);
    return (round.in_play[side] ?? 0) + sum(earned.map(({ points }) => points));
  });
}

/** Nobody, unless these scores end the match. @param {SheetGoal} goal @param {number[]} scores */
function winnersAt({ ends_at, direction }, scores) {
  if (Math.max(...scores) < ends_at) return [];
  const best = Math.max(...scores.map((score) => score * direction));
  return scores.flatMap((score, side) => (score * direction === best ? [side] : []));
}

/** @param {Hand | null} hand */
export function wentOut(hand) {
  return Array.isArray(hand) && hand.length === 0;
}

/** @param {Hand} hand */
function pipsIn(hand) {
  return Array.isArray(hand) ? pipsOf(hand) : hand;
}

/** @param {number[]} some @param {number[]} more */
function added(some, more) {
  return some.map((points, side) => points + more[side]);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
