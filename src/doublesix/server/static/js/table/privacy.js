// Whose hand may be open. The page draws, says and asks the coach about only the state that `screen` returns.
//
// A hand on a shared device is open only after its owner has asked for it, and only until the device may
// have changed hands. Anyone else's is open until they cover it.

import { recall, remember } from "../shared/storage.js";
import { freshEvents } from "./state.js";

/** @import { State } from "./state.js" */

const TABLES_KEPT = 30;

export class Privacy {
  #table;
  /** @type {number | null} The sharer who has asked to look. */
  #looking = null;
  /** @type {State | null} */
  #latest = null;

  /** @param {string} table its id */
  constructor(table) {
    this.#table = table;
  }

  /** Whether several people may be holding the device. It lasts past the removal of all but one, until that one looks. */
  get shared() {
    return this.#stored() === "shared";
  }

  /** The state with at most the one hand that may be open now. @param {State} state @returns {State} */
  screen(state) {
    const before = this.#latest;
    this.#latest = state;
    if (this.#looking !== null && before && !stillHolding(this.#looking, state, before)) this.#looking = null;
    if (state.seat === null || state.status === "lobby") return state;
    if (isShared(state)) this.#store("shared");
    if (state.result || !this.#stored() || this.#looking === state.seat) return state;
    if (this.#looking === null) return showing(state, state.seat, []);
    return showing(state, this.#looking, state.page.me.hands[this.#looking]);
  }

  /** @param {number} seat one of `mayLook` */
  look(seat) {
    if (this.#latest && isShared(this.#latest)) this.#looking = seat;
    else this.#store(null);
  }

  cover() {
    this.#looking = null;
    if (!this.#stored()) this.#store("covered");
  }

  /** Stored, so that neither a reload nor a new tab lifts a cover. @returns {"shared" | "covered" | null} */
  #stored() {
    return recall("covers")[this.#table] ?? null;
  }

  /** @param {"shared" | "covered" | null} why */
  #store(why) {
    if (why === this.#stored()) return;
    const others = Object.entries(recall("covers")).filter(([table]) => table !== this.#table);
    remember("covers", { ...Object.fromEntries(others.slice(-TABLES_KEPT)), [this.#table]: why });
  }
}

/** The seats whose owners may ask for their hand: the one to move, else all of this device's. @param {State} state */
export function mayLook(state) {
  const { held } = state.page.me;
  return state.turn !== null && held.includes(state.turn) ? [state.turn] : held;
}

/** Whether a state from `screen` hides the nearest hand from its own device. @param {State} state */
export function isCovered({ seat, hand, hand_sizes: sizes }) {
  return seat !== null && hand.length < sizes[seat];
}

/**
 * Whether what was said on showing one state from `screen` must be gone before the next is shown.
 * @param {State} state @param {State} before
 */
export function closesHand(state, before) {
  const wasOpen = before.hand.length > 0 || (before.seat !== null && before.result !== null);
  return wasOpen && !state.result && (isCovered(state) || state.seat !== before.seat);
}

/** @param {State} state */
function isShared(state) {
  return state.page.me.held.length > 1;
}

/**
 * Whether nothing between two states gave a sharer cause to hand the device on. States can be skipped,
 * so a turn that is theirs in both may still have gone round the table.
 * @param {number} seat @param {State} state @param {State} before
 */
function stillHolding(seat, state, before) {
  const { held } = state.page.me;
  if (state.round !== before.round || state.status !== "playing") return false;
  if (held.join() !== before.page.me.held.join() || !mayLook(state).includes(seat)) return false;
  const movers = freshEvents(state, before).map((index) => state.page.events[index].seat);
  const first = before.turn === seat ? 0 : movers.findIndex((mover) => held.includes(mover));
  return first < 0 || [...movers.slice(first), state.turn].every((mover) => mover === seat);
}

/** These tiles, and nothing else of any seat's own. @param {State} state @param {number} seat @param {string[]} hand @returns {State} */
function showing(state, seat, hand) {
  const me = { ...state.page.me, hands: {}, plays: [], drawn: {}, can_take_back: false };
  return { ...state, seat, hand, legal_moves: [], page: { ...state.page, me } };
}
