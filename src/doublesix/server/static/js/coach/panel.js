// The coach at a live table: the tracker, and above it a hint for as long as that turn lasts.

import { announce } from "../shared/announce.js";
import { api, Refusal } from "../shared/api.js";
import { el, fill, icon } from "../shared/dom.js";
import { _ } from "../shared/strings.js";
import { hintList, hintSentence } from "./hint.js";
import { waiting } from "./parts.js";
import { trackerView } from "./tracker.js";

/** @import { Hint, Unseen } from "wire" */
/** @import { State } from "../table/state.js" */

export class CoachPanel {
  #hint = el("div", { tabindex: -1 });
  #tracker = el("div");
  #table;
  /** Says which moment and seat the panel is for; empty while there is nothing to coach. */
  #moment = "";
  /** @type {string[]} */
  #hand = [];
  /** @type {string[]} */
  #moves = [];
  #open = false;
  #hinted = "";
  #tracked = "";
  #fetching = false;

  /** @param {{element: HTMLElement, tableId: string, token: () => string | null | undefined, suggest: (move: string) => void}} table */
  constructor(table) {
    this.#table = table;
    fill(table.element, el("div", { class: "coach-panel" }, this.#hint, this.#tracker));
  }

  /** @param {State} state @param {boolean} coached whether this player may use the coach now */
  update({ seq, seat, hand, legal_moves }, coached) {
    const moment = coached && seat !== null ? `${seat} ${seq}` : "";
    if (moment === this.#moment) return;
    // On a shared device, one player's tracker would tell the next what the first one holds.
    if (!this.#open || moment.split(" ")[0] !== this.#moment.split(" ")[0]) fill(this.#tracker);
    [this.#moment, this.#hinted, this.#tracked] = [moment, "", ""];
    [this.#hand, this.#moves] = [hand, legal_moves];
    this.#offerHint();
    this.#track();
  }

  /** @param {"hint" | "tracker"} which */
  open(which) {
    this.#open = true;
    if (which === "hint") this.#showHint();
    this.#track();
  }

  close() {
    this.#open = false;
  }

  #offerHint() {
    const ask = () => {
      this.#hint.focus();
      this.#showHint();
    };
    const button = el(
      "button",
      { type: "button", class: "button", onclick: ask },
      icon("hint"),
      _("Show a hint"),
    );
    button.disabled = !this.#moves.length;
    fill(this.#hint, button);
  }

  async #showHint() {
    const moment = this.#moment;
    if (!this.#moves.length || !moment || this.#hinted === moment) return;
    this.#hinted = moment;
    fill(this.#hint, waiting(_("Thinking…")));
    const hint = await this.#get("hint");
    if (moment !== this.#moment) return;
    if (hint instanceof Refusal) {
      this.#hinted = "";
      this.#offerHint();
      this.#hint.append(problem(hint));
      return;
    }
    if (!this.#isOurHint(hint)) return;
    fill(
      this.#hint,
      hintList(hint, ({ move }) => this.#table.suggest(move)),
    );
    announce(hintSentence(hint));
  }

  /** One request at a time, so that quick moves do not pile them up. */
  async #track() {
    const moment = this.#moment;
    if (!this.#open || !moment || this.#fetching || this.#tracked === moment) return;
    if (!this.#tracker.hasChildNodes()) fill(this.#tracker, waiting(_("Thinking…")));
    this.#fetching = true;
    const tracker = await this.#get("tracker");
    this.#fetching = false;
    if (moment !== this.#moment) this.#track();
    else if (tracker instanceof Refusal) fill(this.#tracker, problem(tracker));
    else if (this.#isOurTracker(tracker)) {
      this.#tracked = moment;
      fill(this.#tracker, trackerView(tracker));
    }
  }

  /**
   * The server answers for whoever on this device is to move, which can change before the page hears of it.
   * @param {Hint} hint
   */
  #isOurHint({ options }) {
    return options.every(({ move }) => this.#moves.includes(move));
  }

  /** Another seat's tracker lists our tiles as unseen. @param {Unseen} tracker */
  #isOurTracker({ unseen }) {
    return !unseen.some((tile) => this.#hand.includes(tile));
  }

  /** @template {"hint" | "tracker"} What @param {What} what */
  #get(what) {
    const { tableId, token } = this.#table;
    return api("GET", `/api/tables/${tableId}/${what}`, { token: token() }).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
  }
}

/** @param {Refusal} refusal */
function problem({ message }) {
  return el("p", { class: "notice error small", role: "alert" }, message);
}
