// Sends changes one at a time, tries again until each is saved, and remembers what they replaced.

import { api, Refusal } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { _ } from "../shared/strings.js";

/** @import { Sheet, State } from "./state.js" */

const UNDO_DEPTH = 30;
const PATIENCE_MS = 10_000;
const RETRY_MS = 1500;
const WORTH_RETRYING = [0, 408, 429, 502, 503, 504];

export class Keeper {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #page;

  /**
   * @param {object} page
   * @param {string} page.address @param {string} page.token
   * @param {() => State} page.state the latest that is known
   * @param {(state: State) => void} page.show
   * @param {(text: string) => void} page.report says why a change is not saved yet; "" once it is
   */
  constructor(page) {
    this.#page = page;
    addEventListener("beforeunload", (event) => this.#waiting && event.preventDefault());
  }

  get canUndo() {
    return this.#earlier().length > 0;
  }

  /** @param {(sheet: Sheet) => Sheet} edit is given the sheet as the changes before it left it */
  change(edit) {
    return this.#inTurn(({ sheet }) => this.#save(edit(sheet), [...this.#earlier(), sheet]));
  }

  undo() {
    return this.#inTurn(async () => {
      const earlier = this.#earlier();
      const sheet = earlier.pop();
      if (sheet) await this.#save(sheet, earlier);
    });
  }

  /** None once another device has changed the sheet, since going back would wipe its change. @returns {Sheet[]} */
  #earlier() {
    const { address, seq, sheets } = recall("sheet-undo");
    return address === this.#page.address && seq === this.#page.state().seq ? [...sheets] : [];
  }

  /** @param {(state: State) => Promise<void>} job */
  #inTurn(job) {
    this.#waiting += 1;
    const done = this.#queue.then(() => job(this.#page.state())).finally(() => this.#waiting--);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Sheet} sheet @param {Sheet[]} earlier */
  async #save(sheet, earlier) {
    const { address, state, show } = this.#page;
    const { seq } = state();
    try {
      const saved = await this.#deliver({ ...sheet, seq });
      if (saved.seq === seq) return;
      remember("sheet-undo", { address, seq: saved.seq, sheets: earlier.slice(-UNDO_DEPTH) });
      show(saved);
    } catch (error) {
      if (error instanceof Refusal && error.code === "stale") show(await api("GET", address));
      throw error;
    }
  }

  /** @param {object} body @returns {Promise<State>} */
  async #deliver(body) {
    const { address, token, report } = this.#page;
    try {
      for (;;) {
        const signal = AbortSignal.timeout(PATIENCE_MS);
        try {
          return await api("PUT", address, { body, token, signal });
        } catch (error) {
          const refusal = error instanceof Refusal ? error : null;
          if (refusal ? !WORTH_RETRYING.includes(refusal.status) : !signal.aborted) throw error;
          const reason = refusal?.status ? refusal.message : "";
          report(_("Not saved yet. Keep this page open, and it will keep trying. {reason}", { reason }));
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
      }
    } finally {
      report("");
    }
  }
}
