// The shape of what the server says about a sheet, and of what the page shows.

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
 * @property {boolean} [unsaved]
 * @property {boolean} [unscored] only the server can say what it pays, so `points` holds none of it
 * @property {boolean} [partial] `totals` lack this round or an earlier one, for that reason
 *
 * @typedef {object} Payout as scoresheets/payout.py describes it
 * @property {number[]} side_of
 * @property {number[][]} rivals
 * @property {boolean} ties_void
 * @property {number[][]} weights
 * @property {number} step
 * @property {number} most_pips
 * @property {number} most_tiles
 * @property {number} all_pips
 * @property {number} most_points
 *
 * @typedef {object} State
 * @property {number} seq
 * @property {Sheet} sheet
 * @property {number[]} places each round's lasting name; they rise, with gaps and fractions
 * @property {string[]} applied the ids of the latest changes in it
 * @property {string} title
 * @property {Record<string, any>} house_rules
 * @property {string[]} sentences
 * @property {{ends_at: number, direction: number, stops_play: boolean, may_be_passed: boolean, sentence: string}} goal
 * @property {{field: string, name: string, points: number}[]} switches
 * @property {string[][]} sides the names on each
 * @property {Scored[]} scored
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {number | null} won_in
 * @property {number | null} next_leader
 * @property {string} first_lead
 * @property {string} next_lead
 * @property {{points: number, name: string | null}[]} calls
 * @property {Payout} payout
 * @property {boolean} [unsaved] in a forecast: it has changes that the server has not confirmed
 * @property {boolean} [leader_unsure] in a forecast: the server may know who leads, though this does not
 */

/** @type {Round} */
export const EMPTY_ROUND = { left: null, points: null, in_play: [], leader: null };

/** @param {Round} round */
export function hasEnded(round) {
  return Boolean(round.left || round.points);
}

/** The side that a round gives this bonus to, or null. @param {Round} round @param {State["switches"][0]} bonus @returns {number | null} */
export function earnerOf(round, { field }) {
  return Reflect.get(round, field) ?? null;
}

/** The index of the round being played, which may not be on the sheet yet. @param {Sheet} sheet */
export function currentIndex({ rounds }) {
  const last = rounds.at(-1);
  return last && !hasEnded(last) ? rounds.length - 1 : rounds.length;
}

/** Two keepers who have seen the same rounds give the next the same place. @param {State} state */
export function currentPlace({ sheet, places }) {
  return places[currentIndex(sheet)] ?? Math.floor(places.at(-1) ?? 0) + 1;
}

/** @param {State} state @param {number} place */
export function roundAt({ sheet, places }, place) {
  return sheet.rounds[places.indexOf(place)] ?? EMPTY_ROUND;
}

/** The number that the round at this place has, or would have. @param {State} state @param {number} place */
export function numberAt({ places }, place) {
  return places.filter((other) => other < place).length + 1;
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
  return state.payout.side_of[seat];
}

/** A total that lacks a round says so. @param {number} total @param {Scored} [scored] the round it follows */
export function writtenTotal(total, scored) {
  return scored?.partial ? `${total}+?` : String(total);
}
