// A round of real tiles: the moves that the server has accepted, and the taps that it has yet to see.
// Both are stored at every change. The server keeps nothing, so a request can be dropped or repeated freely.

import { api, Refusal } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { _ } from "../shared/strings.js";

/** @import { RoundSoFar } from "./advice-setup.js" */
/** @import { Advice, AfterTaps, Reply } from "wire" */

/** @typedef {{move: string, name: string}} Tap a move, or only its tile */
/** @typedef {Omit<AfterTaps, "entered" | "used" | "problem">} RealTable */

const KEPT = "advice";
const OVERDUE_MS = 2000;
const LATE_MS = 3000;
const LOST_MS = 10_000;
const RETRY_MS = 2000;

export class RealRound {
  /** @type {RoundSoFar | null} */
  soFar = null;
  /** As it stands after the round's moves. @type {RealTable | null} */
  table = null;
  /** How many of those moves are to be taken back, before the taps. */
  undone = 0;
  /** @type {Tap[]} */
  taps = [];
  /** For the table; undefined while the coach thinks. @type {Advice | undefined} */
  advice;
  /** The advice has been waited for long enough, so the moves are offered without it. */
  overdue = false;
  problem = "";
  /** The first tap is impossible, and those behind it wait for the reader to put it right. */
  held = false;
  unreachable = false;
  #requests = new AbortController();
  #changed;

  /** @param {(answered: boolean) => void} changed called with true when the table is a new one */
  constructor(changed) {
    this.#changed = changed;
    addEventListener("online", () => this.unreachable && this.#send());
    addEventListener("storage", ({ key }) => {
      if (!key?.endsWith(`.${KEPT}`)) return;
      this.#adopt();
      if (!this.waiting) this.#advise(this.#newRequests());
    });
    // The tab in which the taps were made may have been closed.
    document.addEventListener("visibilitychange", () => !document.hidden && this.waiting && this.#send());
  }

  resume() {
    this.#adopt();
    this.#send();
  }

  /** @param {RoundSoFar | null} soFar null to leave the round */
  start(soFar) {
    Object.assign(this, { soFar, table: null, undone: 0, taps: [], advice: undefined, problem: "" });
    this.#edited();
  }

  /** Whether the table is behind the taps, and nothing is wanted of the reader. */
  get waiting() {
    return (this.undone > 0 || this.taps.length > 0) && !this.held && !this.unclear;
  }

  /** The first tap, if it needs an end or a drawn tile named. */
  get unclear() {
    const [first] = this.taps;
    if (!first || !this.table || this.undone || this.held) return undefined;
    const { moves, turn } = this.table;
    const ways = moves.filter(({ tile }) => tile === first.move);
    const ownDraw = first.move === "draw" && turn === 0 && moves.some(({ move }) => move === "draw");
    return ownDraw || ways.length > 1 ? { tap: first, ways } : undefined;
  }

  /** @param {Tap} tap */
  enter({ move, name }) {
    if (this.unclear) this.taps[0] = { move, name };
    else if (this.held) this.taps.unshift({ move, name });
    else this.taps.push({ move, name });
    this.#edited();
  }

  dropFirstTap() {
    this.taps.shift();
    this.#edited();
  }

  /** @returns {boolean} false if there is nothing to take back */
  undo() {
    if (this.taps.length && !this.held) this.taps.pop();
    else if (this.soFar && this.undone < this.soFar.moves.length) this.undone++;
    else return false;
    this.#edited();
    return true;
  }

  /** Takes up what this tab or another has stored. */
  #adopt() {
    this.#requests.abort();
    const { table = null, undone = 0, taps = [], ...soFar } = recall(KEPT);
    Object.assign(this, { soFar: soFar.moves ? soFar : null, table, undone, taps });
    Object.assign(this, { advice: undefined, problem: "", held: false, unreachable: false, overdue: false });
    this.#changed(false);
  }

  #edited() {
    this.held = false;
    this.#keep();
    this.#changed(false);
    if (!this.unclear) this.#send();
  }

  #keep() {
    const { soFar, table, undone, taps } = this;
    remember(KEPT, soFar ? { ...soFar, table, undone, taps } : {});
  }

  #newRequests() {
    this.#requests.abort();
    this.#requests = new AbortController();
    return this.#requests.signal;
  }

  /** Each tap replaces the request before it, so the buttons stay as they are until a burst of taps is over. */
  async #send() {
    const signal = this.#newRequests();
    const { soFar, undone, taps } = this;
    if (!soFar) return;
    const moves = soFar.moves.slice(0, soFar.moves.length - undone);
    const body = { ...soFar, moves, taps: taps.map(({ move }) => move) };
    const late = () => {
      if (signal.aborted) return;
      this.unreachable = true;
      this.#changed(false);
    };
    const timer = setTimeout(late, LATE_MS);
    const reply = await persistently("/api/advice/table", body, signal, late, LOST_MS);
    clearTimeout(timer);
    if (signal.aborted || !reply) return;
    this.unreachable = false;
    if (reply instanceof Refusal) {
      this.problem = reply.message;
      return this.#changed(false);
    }
    const { entered, used, problem, ...table } = reply;
    const rest = taps.slice(used);
    // One impossible tap, however often it was made, is not worth a question.
    this.held = Boolean(problem) && rest.some(({ move }) => move !== rest[0].move);
    this.problem = problem ? `${_("“{tap}” was not entered.", { tap: rest[0].name })} ${problem}` : "";
    this.taps = problem && !this.held ? [] : rest;
    Object.assign(this, { soFar: { ...soFar, moves: entered }, table, undone: 0, advice: undefined });
    this.overdue = false;
    this.#keep();
    this.#changed(true);
    this.#advise(signal);
  }

  /** @param {AbortSignal} signal */
  async #advise(signal) {
    if (!this.soFar || !this.table) return;
    const overdue = () => {
      if (signal.aborted) return;
      this.overdue = true;
      this.#changed(false);
    };
    const timer = setTimeout(overdue, OVERDUE_MS);
    const reply = await persistently("/api/advice", this.soFar, signal, overdue);
    clearTimeout(timer);
    if (signal.aborted || !reply) return;
    this.advice = reply instanceof Refusal ? { hint: null, tracker: null } : reply;
    this.#changed(false);
  }
}

/**
 * Asks until the server answers, refuses for good, or the signal is aborted.
 * @template {string} Path
 * @param {Path} path @param {object} body @param {AbortSignal} signal @param {() => void} failed
 * @param {number} [patience] milliseconds after which a reply is taken to be lost
 * @returns {Promise<Reply<"POST", Path> | Refusal | undefined>}
 */
async function persistently(path, body, signal, failed, patience) {
  while (!signal.aborted) {
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    signal.addEventListener("abort", abort);
    const timer = patience && setTimeout(abort, patience);
    try {
      return await api("POST", path, { body, signal: attempt.signal });
    } catch (error) {
      if (error instanceof Refusal) {
        if (error.status >= 400 && error.status < 500 && error.status !== 429) return error;
      } else if (!attempt.signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
    failed();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
