// The nearest hand: the player's own tiles in the order that they left them, or backs for a watcher.

import { recall, remember } from "../shared/storage.js";

/** @import { Hand } from "./hand.js" */
/** @import { State } from "./state.js" */

export class Rack {
  #hand;
  #deal = "";
  #seat = 0;

  /** @param {Hand} hand */
  constructor(hand) {
    this.#hand = hand;
  }

  /** @param {State} state @param {boolean} covered @param {DOMRect | null} from where new tiles come from */
  show(state, covered, from) {
    this.#hand.element.inert = state.seat === null || covered;
    if (state.seat === null || covered) return this.#hand.showBacks(state.hand_sizes[state.seat ?? 0] ?? 0);
    const deal = `${state.id} ${state.round}`;
    if (deal !== this.#deal || state.seat !== this.#seat) this.#hand.show([]);
    [this.#deal, this.#seat] = [deal, state.seat];
    const saved = this.#saved()[state.seat];
    const kept = Array.isArray(saved) ? saved.filter((tile) => state.hand.includes(tile)) : [];
    this.#hand.show([...new Set([...kept, ...state.hand])], from);
  }

  save() {
    remember("order", { deal: this.#deal, hands: { ...this.#saved(), [this.#seat]: this.#hand.order } });
  }

  /** @returns {Record<number, string[]>} */
  #saved() {
    const { deal, hands } = recall("order");
    return deal === this.#deal && hands ? hands : {};
  }
}
