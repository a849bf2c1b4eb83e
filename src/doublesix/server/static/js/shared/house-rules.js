// The house rules that this browser remembers for each game, and the server's word on them.

import { api } from "./api.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {string | number | boolean} Value
 * @typedef {Record<string, Value>} Changes
 *
 * @typedef {object} Settled
 * @property {string} game
 * @property {number} players
 * @property {Changes} rules the players, and the options that differ from the game's own
 * @property {Changes} values every option in use
 * @property {string} summary
 * @property {string[]} departures the house rules in words
 * @property {string[]} sentences
 *
 * @typedef {object} Verdict
 * @property {Record<string, Value | null>} values
 * @property {Record<string, Value | null>} usual
 * @property {Record<string, string>} shown the options that matter, each with its rule as a sentence
 * @property {{message: string, options: string[]} | null} problem
 * @property {{changes: Changes, labels: string[]}[]} fixes
 * @property {Settled | null} settled
 */

/** @param {string} game @param {Changes} changes @returns {Promise<Verdict>} */
export function checkRules(game, changes) {
  return api("GET", `/api/rules/${game}?${asQuery(changes)}`);
}

/** @param {Changes} changes */
export function asQuery(changes) {
  return new URLSearchParams(Object.entries(changes).map(([name, value]) => [name, String(value)]));
}

/** The page that explains a game by these rules. @param {string} game @param {Changes} changes */
export function rulesAddress(game, changes) {
  return `/rules/${game}?${asQuery(changes)}`;
}

/** @returns {string | undefined} */
export function lastGame() {
  return recall("last").game;
}

/** @param {string} game @returns {Changes} */
export function rememberedRules(game) {
  return { ...recall("house-rules")[game] };
}

/** @param {Settled} settled */
export function rememberRules({ game, rules }) {
  remember("house-rules", { ...recall("house-rules"), [game]: rules });
  remember("last", { game });
}
