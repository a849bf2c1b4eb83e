// Writing down one round: the pips or tiles left in each hand, or just the points.

import { announce, toast, toastRefusal } from "../shared/announce.js";
import { Refusal } from "../shared/api.js";
import { openDialog } from "../shared/dialogs.js";
import { el, fill, find } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { _ } from "../shared/strings.js";
import { Fields } from "./fields.js";
import { EMPTY_ROUND, hasEnded, namesSeats, sideNames, sideOf, withRound } from "./state.js";
import { TileChoices } from "./tile-choices.js";

/** @import { Keeper } from "./keeper.js" */
/** @import { Hand, Round, State } from "./state.js" */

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

/**
 * @param {Keeper} keeper @param {State} state @param {number} index of the round, which may be a new one
 * @param {number | null} [out] the seat that went out
 */
export function openEntry(keeper, state, index, out = null) {
  entry = new Entry(keeper, state, index, out);
  openDialog("entry");
  entry.showMode();
  entry.focus();
}

/** @param {string[]} players @param {number | null} chosen */
export function leaderChoices(players, chosen) {
  const names = players.map((name, seat) => el("option", { value: seat, selected: seat === chosen }, name));
  return [el("option", { value: "" }, "—"), ...names];
}

class Entry {
  /** @type {Partial<Round>} only what was touched, so that points called meanwhile are kept */
  extras = {};
  #saving = false;

  /** @param {Keeper} keeper @param {State} state @param {number} index @param {number | null} out */
  constructor(keeper, state, index, out) {
    this.keeper = keeper;
    this.state = state;
    this.index = index;
    const { players, rules, rounds } = state.sheet;
    const round = rounds[index] ?? EMPTY_ROUND;
    const onChange = () => this.#show();
    this.hands = new Fields({
      names: players,
      sides: players.map((_name, seat) => sideOf(state, seat)),
      values: round.left ?? players.map((_name, seat) => (seat === out ? [] : null)),
      hands: true,
      most: state.most_pips,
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
    if (out !== null) this.points.active = sideOf(state, out);

    const written = round.points ? "points" : round.left?.some(isTiles) ? "tiles" : round.left && "pips";
    modes.value = namesSeats(state.sheet) ? (written ?? recall("sheet").mode ?? "pips") : "points";
    find("#modes").hidden = find("#leader-field").hidden = !namesSeats(state.sheet);
    find("#entry-title").textContent = _("Round {number}", { number: index + 1 });
    find("#delete").hidden = index >= rounds.length;
    fill(
      leader,
      leaderChoices(players, state.scored[index] ? state.scored[index].leader : state.next_leader),
    );
    this.#showInPlay(round);
    more.open = !hasEnded(round) && out === null && state.won_in !== null;
    tiles.layOut(rules.top);
  }

  get fields() {
    return modes.value === "points" ? this.points : this.hands;
  }

  showMode() {
    dialog.dataset.mode = modes.value;
    fill(find("#fields"), this.fields.boxes);
    this.#show();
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
    if (this.#ending()) return this.#save({ ...this.#ending(), ...this.extras });
    const untouched = fields.values.every((value) => value === null);
    if (untouched && Object.keys(this.extras).length > 0) return this.#save(this.extras);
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
    if (this.fields === this.hands)
      return values.includes(null) ? null : { left: /** @type {Hand[]} */ (values), points: null };
    return values.some((value) => value !== null) ? { left: null, points: values.map(Number) } : null;
  }

  /** @param {Partial<Round>} changes */
  async #save(changes) {
    if (this.#saving) return;
    this.#saving = true;
    save.textContent = _("Saving…");
    const before = JSON.stringify(this.state.sheet.rounds.slice(0, this.index + 1).filter(hasEnded));
    try {
      await this.keeper.change((sheet) => {
        if (JSON.stringify(sheet.rounds.slice(0, this.index + 1).filter(hasEnded)) === before)
          return withRound(sheet, this.index, changes);
        const message = _("The sheet has changed since you opened this round. Close it and look again.");
        throw new Refusal(409, { message });
      });
      if (entry === this) dialog.close();
      // The new totals and their sum are at the top.
      if (this.index >= this.state.sheet.rounds.length - 1) scrollTo(0, 0);
    } catch (error) {
      if (!(error instanceof Refusal) || entry !== this || !dialog.open) return toastRefusal(error);
      this.#show();
      problem.textContent = error.message;
      if (error.code === "leader_needed") {
        more.open = true;
        leader.focus();
      }
    } finally {
      this.#saving = false;
    }
  }

  #show() {
    const { fields } = this;
    problem.textContent = "";
    fields.show(modes.value === "tiles");
    tiles.mark((tile) => this.#holderOf(tile));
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
  const round = document.querySelector(`#paper button[value="${entry?.index}"]`) ?? find("#undo");
  if (round instanceof HTMLElement) round.focus({ preventScroll: true });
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
