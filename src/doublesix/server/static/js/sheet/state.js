// The shape of what the server says about a sheet, and the changes that can be made to one.

import { listOf } from "../shared/strings.js";

/**
 * @typedef {string[] | number} Hand the tiles left, or their pips; no tiles for whoever went out
 *
 * @typedef {object} Round
 * @property {Hand[] | null} left
 * @property {number[] | null} points
 * @property {number[]} in_play
 * @property {number | null} leader
 *
 * @typedef {object} Sheet
 * @property {string} game
 * @property {Record<string, any>} rules
 * @property {string[]} players
 * @property {Round[]} rounds
 *
 * @typedef {object} Scored
 * @property {number | null} leader
 * @property {number | null} winner
 * @property {number[]} points
 * @property {number[]} totals
 * @property {string | null} explanation
 *
 * @typedef {object} State
 * @property {number} seq
 * @property {Sheet} sheet
 * @property {string} title
 * @property {string[]} sentences
 * @property {string[][]} sides the names on each
 * @property {Scored[]} scored
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {number | null} won_in
 * @property {number | null} next_leader
 * @property {string} lead_rule
 * @property {{points: number, name: string | null}[]} calls
 * @property {number} most_pips
 */

/** @type {Round} */
export const EMPTY_ROUND = { left: null, points: null, in_play: [], leader: null };

/** @param {Round} round */
export function hasEnded(round) {
  return Boolean(round.left || round.points);
}

/** The index of the round being played, which may not be on the sheet yet. @param {Sheet} sheet */
export function currentIndex({ rounds }) {
  const last = rounds.at(-1);
  return last && !hasEnded(last) ? rounds.length - 1 : rounds.length;
}

/** False when only the teams are named, so that only points can be kept. @param {Sheet} sheet */
export function namesSeats({ players, rules }) {
  return players.length === rules.players;
}

/** @param {State} state */
export function sideNames(state) {
  return state.sides.map((names) => listOf(names));
}

/** @param {State} state @param {number} seat */
export function sideOf(state, seat) {
  return state.sides.findIndex((names) => names.includes(state.sheet.players[seat]));
}

/**
 * A round with nothing written in it is dropped.
 * @param {Sheet} sheet @param {number} index @param {Partial<Round>} changes @returns {Sheet}
 */
export function withRound(sheet, index, changes) {
  const round = { ...(sheet.rounds[index] ?? EMPTY_ROUND), ...changes };
  const empty = !hasEnded(round) && round.leader === null && !round.in_play.some(Boolean);
  return { ...sheet, rounds: sheet.rounds.toSpliced(index, 1, ...(empty ? [] : [round])) };
}
