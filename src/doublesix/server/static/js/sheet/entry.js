// Writing down one round: the pips or tiles left in each hand, or just the points.

import { announce, toast } from "../shared/announce.js";
import { openDialog } from "../shared/dialogs.js";
import { el, fill, find } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { _ } from "../shared/strings.js";
import { sameRound } from "./changes.js";
import { Fields } from "./fields.js";
import { fitNames } from "./fitting.js";
import { forecast, wentOut } from "./forecast.js";
import { bonusFor } from "./paper.js";
import {
  EMPTY_ROUND,
  earnerOf,
  hasEnded,
  namesSeats,
  numberAt,
  roundAt,
  sideNames,
  sideOf,
} from "./state.js";
import { TileChoices } from "./tile-choices.js";

/** @import { WrittenRound as Round } from "wire" */
/** @import { Edit } from "./changes.js" */
/** @import { ChangeQueue } from "./queue.js" */
/** @import { Hand, State } from "./state.js" */

/**
 * @typedef {object} Start
 * @property {number} [out] the seat that went out
 * @property {boolean} [blocked]
 * @property {{id: string, action: Edit}} [refused] a change to start from, and replace
 */

const MOST_POINTS_TYPED = 9999;

const dialog = find("#entry", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const modes = /** @type {RadioNodeList} */ (form.elements.namedItem("mode"));
const problem = find("#entry-problem");
const more = find("#more", HTMLDetailsElement);
const leader = find("#leader", HTMLSelectElement);
const save = find("#save");
const tiles = new TileChoices((tile) => entry?.tapTile(tile));

/** @type {Entry | null} */
let entry = null;

/** @param {ChangeQueue} queue @param {State} state @param {number} place of the round, which may be a new one @param {Start} [start] */
export function openEntry(queue, state, place, start = {}) {
  entry = new Entry(queue, state, place, start);
  openDialog("entry");
  entry.showMode();
  entry.focus();
}

/** @param {string[]} players @param {number | null} chosen */
export function leaderChoices(players, chosen) {
  const names = players.map((name, seat) => el("option", { value: seat, selected: seat === chosen }, name));
  return [el("option", { value: "", selected: chosen === null }, "—"), ...names];
}

class Entry {
  /** @type {Partial<Round>} the leader and the points in play, once they are touched */
  extras = {};
  #saving = false;

  /** @param {ChangeQueue} queue @param {State} state @param {number} place @param {Start} start */
  constructor(queue, state, place, { out, blocked = false, refused }) {
    this.queue = queue;
    this.state = state;
    this.place = place;
    this.blocked = blocked;
    this.changeId = refused?.id;
    this.was = refused?.action.was ?? roundAt(state, place);
    this.round = refused?.action.now ?? this.was;
    const { round } = this;
    const { players, rules } = state.sheet;
    const index = state.places.indexOf(place);
    const onChange = () => this.#show();
    this.hands = new Fields({
      names: players,
      sides: players.map((_name, seat) => sideOf(state, seat)),
      values: round.left ?? players.map((_name, seat) => (seat === out ? [] : null)),
      hands: true,
      most: state.payout.most_pips,
      onChange,
    });
    this.points = new Fields({
      names: sideNames(state),
      sides: state.sides.map((_names, side) => side),
      values: round.points ?? state.sides.map(() => null),
      hands: false,
      most: MOST_POINTS_TYPED,
      onChange,
    });
    const winner = out === undefined ? (state.scored[index]?.winner ?? 0) : sideOf(state, out);
    this.points.active = round.points?.some(Boolean)
      ? round.points.indexOf(Math.max(...round.points))
      : winner;
    // The box with the focus is the one that typing replaces, and that is seldom the hand that went out.
    if (round.left)
      this.hands.active = Math.max(
        round.left.findIndex((hand) => !wentOut(hand)),
        0,
      );

    const written = round.points ? "points" : round.left?.some(isTiles) ? "tiles" : round.left && "pips";
    modes.value = namesSeats(state.sheet) ? (written ?? recall("sheet").mode ?? "pips") : "points";
    find("#modes").hidden = find("#leader-field").hidden = !namesSeats(state.sheet);
    find("#entry-title").textContent = _("Round {number}", { number: numberAt(state, place) });
    find("#delete").hidden = index < 0;
    fill(
      leader,
      leaderChoices(players, round.leader ?? (index < 0 ? state.next_leader : state.scored[index].leader)),
    );
    this.switches = state.switches.map((bonus) => ({
      bonus,
      words: el("span"),
      input: el("input", { type: "checkbox", role: "switch", checked: earnerOf(round, bonus) !== null }),
    }));
    fill(
      find("#bonuses"),
      this.switches.map(({ words, input }) => el("label", { class: "switch" }, words, input)),
    );
    this.#showInPlay(round);
    more.open = !hasEnded(round) && out === undefined && state.won_in !== null;
    tiles.layOut(Number(rules.top));
  }

  get fields() {
    return modes.value === "points" ? this.points : this.hands;
  }

  showMode() {
    dialog.dataset.mode = modes.value;
    fill(find("#fields"), this.fields.boxes);
    this.#show();
    fitNames();
  }

  focus() {
    (modes.value === "tiles" ? tiles : this.fields).focus();
  }

  /** @param {string} tile */
  tapTile(tile) {
    const { active, values } = this.hands;
    const holder = this.#holderOf(tile);
    if (holder && !holder.own) {
      toast(_("{name} already holds {tile}.", { name: holder.name, tile }), { error: true });
      return;
    }
    const held = isTiles(values[active]) ? values[active] : [];
    const hand = holder ? held.filter((other) => other !== tile) : [...held, tile];
    this.hands.set(hand.length > 0 ? hand : null);
  }

  /** Goes on to the next hand, or saves when all are there. */
  proceed() {
    const { fields } = this;
    if (this.#ending()) return this.#save({ ...this.round, ...this.#ending(), ...this.extras });
    const untouched = fields.values.every((value) => value === null);
    if (untouched && Object.keys(this.extras).length > 0)
      return this.#save({ ...this.round, ...this.extras });
    // A tap out of habit, after the box has moved on by itself, must not skip a hand.
    if (fields.values[fields.active] !== null) fields.choose(fields.nextEmpty);
    if (modes.value === "tiles") announce(this.state.sheet.players[fields.active]);
    this.focus();
  }

  delete() {
    return this.#save(EMPTY_ROUND);
  }

  /** @returns {Partial<Round> | null} null until enough is filled in */
  #ending() {
    const { values } = this.fields;
    const earners = this.switches.map(({ bonus, input }) => [
      bonus.field,
      input.checked ? this.#sideOut() : null,
    ]);
    const ending = { left: null, points: null, ...Object.fromEntries(earners) };
    if (this.fields === this.hands)
      return values.includes(null) ? null : { ...ending, left: /** @type {Hand[]} */ (values) };
    return values.some((value) => value !== null) ? { ...ending, points: values.map(Number) } : null;
  }

  /** The side that went out, as far as the boxes say; with bare points, the only one that scores. */
  #sideOut() {
    const { values, active } = this.fields;
    if (this.fields === this.hands) {
      const seats = values.flatMap((hand, seat) => (wentOut(hand) ? [seat] : []));
      return seats.length === 1 ? sideOf(this.state, seats[0]) : null;
    }
    const scoring = values.flatMap((points, side) => (points ? [side] : []));
    return this.blocked || scoring.length > 1 ? null : (scoring[0] ?? active);
  }

  /** @param {Round} now */
  async #save(now) {
    if (this.#saving) return;
    const { queue, state, place, was } = this;
    if (sameRound(was, now)) {
      if (this.changeId) queue.drop(this.changeId);
      return dialog.close();
    }
    this.#saving = true;
    /** @type {Edit} */
    const edit = { kind: "edit", place, was, now };
    const doubtful = forecast(state, [edit]).scored.some(({ unscored }) => unscored);
    this.changeId = queue.make(edit, this.changeId);
    // A round that may be impossible is best mended while its numbers are still on the screen.
    if (doubtful) save.textContent = _("Saving…");
    const refusal = doubtful && (await queue.verdict(this.changeId));
    if (entry !== this) return;
    if (refusal && refusal.code !== "conflict") return this.#refused(refusal);
    dialog.close();
    // The new totals and their sum are at the top.
    if (place >= (state.places.at(-1) ?? 0)) scrollTo(0, 0);
  }

  /** @param {{code: string, message: string}} refusal */
  #refused({ code, message }) {
    this.#saving = false;
    this.#show();
    problem.textContent = message;
    if (code !== "leader_needed" || !dialog.open) return;
    more.open = true;
    leader.focus();
  }

  #show() {
    const { fields } = this;
    problem.textContent = "";
    fields.show(modes.value === "tiles");
    tiles.mark((tile) => this.#holderOf(tile));
    const side = this.#sideOut();
    for (const { bonus, words, input } of this.switches) {
      input.disabled = side === null;
      words.textContent =
        bonusFor(this.state, bonus, side) ||
        _("{bonus}: only for a side that went out", { bonus: bonus.name });
    }
    const last =
      fields === this.points || fields.values.every((value, at) => value !== null || at === fields.active);
    save.textContent = last ? _("Save") : _("Next hand");
  }

  /** @param {string} tile */
  #holderOf(tile) {
    const seat = this.hands.values.findIndex((hand) => isTiles(hand) && hand.includes(tile));
    if (seat < 0) return null;
    return {
      name: this.state.sheet.players[seat],
      side: sideOf(this.state, seat),
      own: seat === this.hands.active,
    };
  }

  /** @param {Round} round */
  #showInPlay(round) {
    const names = sideNames(this.state);
    const onChange = () => {
      this.extras.in_play = inputs.map((input) => Math.max(Math.round(Number(input.value)), 0));
    };
    const inputs = names.map((_name, side) =>
      el("input", { type: "number", min: 0, value: round.in_play[side] ?? 0, oninput: onChange }),
    );
    fill(
      find(".in-play"),
      names.map((name, side) => el("label", {}, name, inputs[side])),
    );
    find("#in-play").hidden = this.state.calls.length === 0 && round.in_play.length === 0;
  }
}

/** @param {Hand | null} hand @returns {hand is string[]} */
function isTiles(hand) {
  return Array.isArray(hand) && hand.length > 0;
}

// A stray tap on the backdrop must not throw away the hands typed so far.
dialog.toggleAttribute("data-stays");
form.addEventListener("submit", (event) => {
  event.preventDefault();
  entry?.proceed();
});
find("#modes").addEventListener("change", () => {
  remember("sheet", { ...recall("sheet"), mode: modes.value });
  entry?.showMode();
});
// Arrow keys also click a radio button, and must stay free to go on to the next.
find("#modes").addEventListener("click", (event) => event.detail > 0 && setTimeout(() => entry?.focus()));
leader.addEventListener("change", () => {
  if (entry) entry.extras.leader = leader.value ? Number(leader.value) : null;
});
more.addEventListener("toggle", () => more.open && more.scrollIntoView({ block: "nearest" }));
// The button that opened the dialog may have gone with the change.
dialog.addEventListener("close", () => {
  if (dialog.open || document.activeElement?.closest("main")) return;
  const round = document.getElementById(`round-${entry?.place}`) ?? find("#undo");
  round.focus({ preventScroll: true });
});
find("#tiles").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  entry?.proceed();
});
find("#delete").addEventListener("click", () => entry?.delete());
for (const key of find("#keypad").querySelectorAll("button")) {
  // Focus stays in the box being filled.
  key.addEventListener("mousedown", (event) => event.preventDefault());
  key.addEventListener("click", () => entry?.fields.press(key.value));
}
