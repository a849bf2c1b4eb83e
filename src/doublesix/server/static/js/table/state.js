// The state that the live socket sends (see server/api/replies.py), and small questions about it.

/** @import { Layout } from "../board/board.js" */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {number} seq
 * @property {"lobby" | "playing" | "round-over" | "over" | "ended"} status
 * @property {string} game
 * @property {Seat[]} seats
 * @property {number | null} seat
 * @property {number} round
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {string[]} legal_moves
 * @property {number[]} hand_sizes
 * @property {number} stock_size
 * @property {number[]} scores
 * @property {Result | null} result
 * @property {boolean} over
 * @property {number[]} winners
 * @property {string | null} commitment
 * @property {number | null} time_left
 * @property {string | null} rematch
 * @property {Page} page
 */

/**
 * @typedef {object} Seat
 * @property {string | null} name
 * @property {string | null} bot
 * @property {string | null} stand_in
 * @property {number} side
 * @property {boolean} host
 * @property {boolean} away
 * @property {boolean} ready
 */

/**
 * @typedef {object} Result
 * @property {"domino" | "blocked" | "target"} reason
 * @property {number | null} winner
 * @property {string} explanation
 * @property {string[][]} hands
 * @property {number[]} pips
 * @property {number[]} award
 * @property {number[]} points
 * @property {string} salt
 */

/**
 * @typedef {object} Page
 * @property {Mine} me
 * @property {string} title
 * @property {{teams: boolean, target?: number, draw: string, reserve: number, block_winner: string, chips?: number}} rules
 * @property {string[]} sentences
 * @property {{pace: number, clock: number, hints: boolean}} settings
 * @property {boolean} hints
 * @property {number} people
 * @property {number[]} sizes
 * @property {number} watchers
 * @property {boolean} forced_lead
 * @property {Layout | null} layout
 * @property {End[]} ends
 * @property {{terms: number[], total: number, multiple: number} | null} count
 * @property {{pot: number, price: number, ante: number, rounds: number, bidding: Bidding | null} | null} chips
 * @property {Happening[]} events
 * @property {string[]} dealt_to
 * @property {boolean} warming_up
 * @property {string | null} trouble
 * @property {number | null} timed_out
 * @property {{number: number, seat: number, name: string} | null} reaction
 */

/**
 * @typedef {object} Mine
 * @property {number[]} held
 * @property {boolean} host
 * @property {Record<number, string[]>} hands
 * @property {Play[]} plays
 * @property {Record<number, string[]>} drawn
 * @property {boolean} can_take_back
 * @property {boolean} can_stand_in
 * @property {boolean} in_charge
 * @property {number[]} removable
 * @property {boolean} invited
 * @property {boolean} link_sent
 * @property {string | null} invite
 */

/**
 * @typedef {object} Happening
 * @property {number} seat
 * @property {"lead" | "play" | "draw" | "pass" | "bid" | "no-bid" | "lot"} kind
 * @property {string} [tile]
 * @property {number[]} [lacks]
 * @property {number} [amount]
 * @property {"clock" | "stand_in"} [by]
 * @property {{side: number, points: number, code: string, text: string}[]} [scored]
 */

/** @typedef {{move: string, tile: string, end: string | null, facing: number | null, distinct: boolean}} Play */
/** @typedef {{letter: string, number: number, needs: number | null, tip: boolean}} End */
/** @typedef {{highest: number, bidder: number | null, circuit: number, circuits: number, lot_size: number}} Bidding */
/** @typedef {{round: number, winner: number | null, points: number[], scores: number[]}} SheetRow */

/** @param {State} state */
export function isMyTurn(state) {
  return state.status === "playing" && state.turn !== null && state.turn === state.seat;
}

/** Whether to call this seat "you". On a shared device everyone goes by name. @param {State} state @param {number} seat */
export function isYou(state, seat) {
  return seat === state.seat && state.page.me.held.length === 1;
}

/** The side that is "us", if there is one. @param {State} state */
export function mySide(state) {
  return state.seat !== null && isYou(state, state.seat) ? state.seats[state.seat].side : null;
}

/** The places in `events` of what happened between two states of one round. @param {State} state @param {State | null} before */
export function freshEvents(state, before) {
  if (!before || state.seq === before.seq) return [];
  const known = before.round === state.round ? before.page.events.length : 0;
  return [...state.page.events.keys()].slice(known);
}
