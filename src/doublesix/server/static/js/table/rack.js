// The nearest hand: the player's own tiles in the order that they left them, or backs for a watcher.

import { recall, remember } from "../shared/storage.js";

/** @import { Hand } from "./hand.js" */
/** @import { State } from "./state.js" */

export class Rack {
  #hand;
  #deal = "";
  #seat = 0;
  /** @type {string[]} Played tiles stay in it, so that one taken back returns to its place. */
  #order = [];

  /** @param {Hand} hand */
  constructor(hand) {
    this.#hand = hand;
  }

  /** @param {State} state @param {boolean} covered @param {DOMRect | null} from where new tiles come from */
  show(state, covered, from) {
    this.#hand.element.inert = state.seat === null || covered;
    if (state.seat === null || covered) return this.#hand.showBacks(state.hand_sizes[state.seat ?? 0] ?? 0);
    const deal = `${state.id} ${state.round}`;
    if (deal !== this.#deal || state.seat !== this.#seat) {
      [this.#deal, this.#seat] = [deal, state.seat];
      const saved = this.#saved()[state.seat];
      this.#order = Array.isArray(saved) ? saved : [];
      this.#hand.show([]);
    }
    this.#order = [...new Set([...this.#order, ...state.hand])];
    const held = this.#order.filter((tile) => state.hand.includes(tile));
    this.#hand.show(held, from);
  }

  save() {
    const held = this.#hand.order;
    let next = 0;
    this.#order = this.#order.map((tile) => (held.includes(tile) ? held[next++] : tile));
    remember("order", { deal: this.#deal, hands: { ...this.#saved(), [this.#seat]: this.#order } });
  }

  /** @returns {Record<number, string[]>} */
  #saved() {
    const { deal, hands } = recall("order");
    return deal === this.#deal && hands ? hands : {};
  }
}
