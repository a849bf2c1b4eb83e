// Tells someone who comes back what the clock or a stand-in played for them meanwhile.

import { toast } from "../shared/announce.js";
import { _, ngettext } from "../shared/strings.js";
import { eventSentence } from "./words.js";

/** @import { State } from "./state.js" */

const MOST_TOLD = 4;

export class Absence {
  #away = true;
  #seen = { round: 0, events: 0 };

  /** The connection is lost, or the page is out of sight. */
  begin() {
    this.#away = true;
  }

  /** @param {State} state */
  show(state) {
    if (document.hidden) return;
    const seen = state.round === this.#seen.round ? this.#seen.events : 0;
    const missed = this.#away ? playedFor(state).filter((index) => index >= seen) : [];
    this.#away = false;
    this.#seen = { round: state.round, events: state.page.events.length };
    if (!missed.length) return;
    const told = missed.slice(-MOST_TOLD).map((index) => eventSentence(state, index));
    const rest = missed.length - told.length;
    if (rest) told.push(ngettext("Moves lists {n} more.", "Moves lists {n} more.", rest));
    toast(_("While you were away: {moves}", { moves: told.join(" ") }));
  }
}

/** The places in `events` of the moves made for this device since it last made one itself. @param {State} state */
function playedFor({ page: { events, me } }) {
  const ours = [...events.keys()].filter(
    (index) => me.held.includes(events[index].seat) && events[index].kind !== "lot",
  );
  return ours.slice(ours.findLastIndex((index) => !events[index].by) + 1);
}
