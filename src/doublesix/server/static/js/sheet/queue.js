// Makes changes, and sends them in order until the server has taken or refused each.
// Any tab may send any of them, since the server applies an id only once.

import { api, newKey, Refusal } from "../shared/api.js";
import { inverse, joined } from "./changes.js";
import { changesOf, discard, isStored, onChangeInOtherTab, prune, store } from "./journal.js";

/** @import { Action } from "./changes.js" */
/** @import { Change } from "./journal.js" */
/** @import { State } from "./state.js" */

// Every state lists the latest ids, so they are kept short.
const ID_DIGITS = 16;
const PATIENCE_MS = 10_000;
const RETRY_MS = 1500;
const DIALOG_WAITS_MS = 3000;
const WORTH_RETRYING = [0, 408, 429, 502, 503, 504];

export class ChangeQueue {
  /** Why changes are waiting: null if nothing has failed, and "" if the server did not answer. @type {string | null} */
  failure = null;
  /** @type {Promise<void> | null} */
  #sending = null;
  #retry = 0;
  #page;

  /**
   * @param {object} page
   * @param {string} page.id @param {string} page.token
   * @param {() => State} page.saved the latest that the server has said
   * @param {(state: State) => void} page.take replaces that
   * @param {() => void} page.draw
   */
  constructor(page) {
    this.#page = page;
    addEventListener("online", () => this.send());
    addEventListener("beforeunload", (event) => this.isStored || event.preventDefault());
    onChangeInOtherTab(() => {
      page.draw();
      // That tab is sending it, unless it gets closed first.
      this.#sendLater();
    });
  }

  /** Those that the page's state lacks, which includes any that another tab has seen saved since. */
  get waiting() {
    const { seq } = this.#page.saved();
    return this.#absent().filter(({ refusal, savedIn = Infinity }) => !refusal && savedIn > seq);
  }

  get refused() {
    return this.#absent().filter(({ refusal }) => refusal);
  }

  /** Whether every unsaved change would survive a reload. */
  get isStored() {
    return [...this.waiting, ...this.refused].every(isStored);
  }

  get canUndo() {
    return this.#undoable() !== undefined;
  }

  /**
   * @param {Action} action
   * @param {string} [id] of a refused change that this replaces; keeping the id means that only one of them can count
   */
  make(action, id = newKey().slice(0, ID_DIGITS)) {
    this.#add({ id, action, undoes: this.#find(id)?.undoes });
    return id;
  }

  undo() {
    const last = this.#undoable();
    // Two tabs that undo the same change give it the same id.
    if (last) this.#add({ id: `${last.id}-undo`, action: inverse(last.action), undoes: last.id });
  }

  /** Gives up a refused change. @param {string} id */
  drop(id) {
    const undone = this.#find(id)?.undoes;
    // Undo would otherwise offer the same change for ever.
    if (undone) discard(undone);
    discard(id);
    this.#page.draw();
  }

  /** Waits a moment for the server's word on a change, and gives its refusal if there is one. @param {string} id */
  async verdict(id) {
    await Promise.race([this.send(), new Promise((resolve) => setTimeout(resolve, DIALOG_WAITS_MS))]);
    return this.refused.find((change) => change.id === id)?.refusal;
  }

  /** Settles once nothing waits, or an attempt has failed. */
  send() {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
      if (this.waiting.length > 0) this.#sendLater();
    });
    return this.#sending;
  }

  #all() {
    return changesOf(this.#page.id);
  }

  #absent() {
    const applied = new Set(this.#page.saved().applied);
    return this.#all().filter(({ id }) => !applied.has(id));
  }

  /** @param {string} id */
  #find(id) {
    return this.#all().find((change) => change.id === id);
  }

  #undoable() {
    const all = this.#all();
    const undone = new Set(all.map(({ undoes }) => undoes));
    return all.findLast(({ id, undoes, refusal }) => !undoes && !refusal && !undone.has(id));
  }

  /** @param {Pick<Change, "id" | "action" | "undoes">} change */
  #add(change) {
    const order = Math.max(Date.now(), (this.#all().at(-1)?.order ?? 0) + 1);
    store({ ...change, order, sheet: this.#page.id, seq: this.#page.saved().seq });
    this.#page.draw();
    this.send();
  }

  #sendLater() {
    this.#retry ||= setTimeout(() => {
      this.#retry = 0;
      this.send();
    }, RETRY_MS);
  }

  async #sendAll() {
    let answered = true;
    for (let [change] = this.waiting; change && answered; [change] = this.waiting) {
      answered = await this.#deliver(change);
      this.#noteSaved();
      this.#page.draw();
    }
    if (answered) this.failure = null;
    this.#noteSaved();
  }

  /** @param {Change} change @returns {Promise<boolean>} false if it must be sent again */
  async #deliver(change) {
    const { id: sheet, token, saved, take } = this.#page;
    const { id, seq, action } = change;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    try {
      const body = { id, seq, action };
      const { state, refused } = await api("POST", `/api/sheets/${sheet}/changes`, { body, token, signal });
      // A network's sign-in page answers in the server's place.
      if (!state) throw new Refusal(0, {});
      // A server restored from a backup has gone back, and its state is the true one all the same.
      if (state.seq > saved().seq || !(refused || saved().applied.includes(id))) take(state);
      if (refused) this.#refuse(change, refused);
    } catch (error) {
      const refusal = error instanceof Refusal ? error : null;
      if (!refusal && !signal.aborted) throw error;
      if (!refusal || isPassing(refusal)) {
        this.failure = refusal?.status ? refusal.message : "";
        return false;
      }
      this.#refuse(change, refusal);
    }
    this.failure = null;
    return true;
  }

  /** The socket may bring a change whose reply was lost. */
  #noteSaved() {
    const { applied, seq } = this.#page.saved();
    const saved = this.#all().filter(({ id, savedIn = Infinity }) => savedIn > seq && applied.includes(id));
    for (const change of saved) store({ ...change, savedIn: seq, refusal: undefined });
    if (saved.length > 0) prune();
  }

  /** @param {Change} sent @param {NonNullable<Change["refusal"]>} refusal */
  #refuse(sent, { code, message }) {
    const { waiting } = this;
    const change = waiting.find(({ id }) => id === sent.id);
    // Another tab has dealt with it meanwhile.
    if (!change || JSON.stringify(change.action) !== JSON.stringify(sent.action)) return;
    // If it was corrected or undone while it waited, only its last form matters.
    for (const later of waiting.slice(waiting.indexOf(change) + 1)) {
      const action = joined(change.action, later.action);
      if (!action) continue;
      store({ ...later, action });
      if (change.undoes) discard(change.undoes);
      return discard(change.id);
    }
    store({ ...change, savedIn: undefined, refusal: { code, message } });
  }
}

/** Whether the same request may succeed later. A reply with no code comes from a proxy, or from a crash. @param {Refusal} refusal */
function isPassing({ status, code }) {
  return WORTH_RETRYING.includes(status) || (code === "failed" && status !== 500);
}
