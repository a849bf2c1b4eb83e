// On a shared device, hides each hand until its owner says that they are holding it.

import { announce } from "../shared/announce.js";
import { find } from "../shared/dom.js";
import { _ } from "../shared/strings.js";
import { nameOf } from "./words.js";

/** @import { State } from "./state.js" */

export class Cover {
  #element = find("#cover");
  #button = find("#uncover");
  #holder = "";
  #claimant = "";

  /** @param {() => void} onLift */
  constructor(onLift) {
    this.#button.addEventListener("click", () => {
      this.#holder = this.#claimant;
      onLift();
    });
  }

  /** @param {State} state @returns {boolean} whether the hand must stay hidden */
  show(state) {
    const claimant = `${state.round} ${state.seat}`;
    const changed = claimant !== this.#claimant;
    if (changed) [this.#claimant, this.#holder] = [claimant, ""];
    const covered = state.page.me.held.length > 1 && !state.result && this.#holder !== claimant;
    this.#element.hidden = !covered || state.status !== "playing";
    if (this.#element.hidden) return covered;

    const name = nameOf(state, state.seat ?? 0);
    const request = _("Pass the device to {name}", { name });
    find("#cover h2").textContent = request;
    this.#button.textContent = _("I am {name}: show my tiles", { name });
    if (changed) announce(request);
    return true;
  }
}
