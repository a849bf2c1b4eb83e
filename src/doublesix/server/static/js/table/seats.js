// The players' plates round the table: name, tiles held, score and whose turn it is.

import { el, fill, icon } from "../shared/dom.js";
import { preferences } from "../shared/preferences.js";
import { redraw } from "../shared/redraw.js";
import { _, ngettext } from "../shared/strings.js";
import { nameTag } from "./name.js";

/**
 * @typedef {object} Plate
 * @property {string} name
 * @property {number} side
 * @property {boolean} bot
 * @property {string[]} notes such as "Partner" or "Away"; a small plate shows only the first
 * @property {boolean} away
 * @property {number} tiles
 * @property {number} score
 * @property {string} scoreText the score with its unit
 * @property {number} progress towards the match's end, from 0 to 1
 * @property {boolean} active
 */

const MOST_BACKS = 12;

export class Seats {
  #own;
  #places = [el("div", { class: "left" }), el("div", { class: "top" }), el("div", { class: "right" })];
  /** @type {HTMLElement[]} */
  #plates = [];
  #arrangement = "";

  /** @param {HTMLElement} others where the other seats go @param {HTMLElement} own where the nearest goes */
  constructor(others, own) {
    this.#own = own;
    fill(others, this.#places);
  }

  /** @param {Plate[]} plates by seat @param {number} nearest the seat at the bottom */
  show(plates, nearest) {
    this.#arrange(plates.length, nearest);
    for (const [seat, plate] of plates.entries()) {
      const element = this.#plates[seat];
      element.dataset.side = String(plate.side);
      element.classList.toggle("active", plate.active);
      element.classList.toggle("away", plate.away);
      element.style.setProperty("--progress", String(plate.progress));
      redraw(element, plate, () => contents(plate));
    }
  }

  /** @param {number} seat */
  boxOf(seat) {
    return this.#plates[seat].getBoundingClientRect();
  }

  /** Seen from the bottom, clockwise is left, top, right. @param {number} count @param {number} nearest */
  #arrange(count, nearest) {
    const { seating } = preferences();
    const arrangement = [count, nearest, seating].join();
    if (arrangement === this.#arrangement) return;
    this.#arrangement = arrangement;
    this.#plates = Array.from({ length: count }, (_plate, seat) =>
      el("div", { class: "plate", "data-seat": seat }),
    );
    const others = [...this.#plates.slice(nearest + 1), ...this.#plates.slice(0, nearest)];
    if (seating === "counter-clockwise") others.reverse();
    const [left, top, right] = this.#places;
    const flanked = others.length > 2;
    fill(left, flanked && others.shift());
    fill(right, flanked && others.pop());
    fill(top, others);
    fill(this.#own, this.#plates[nearest]);
  }
}

/** @param {Plate} plate */
function contents({ name, bot, notes, tiles, score, scoreText }) {
  const backs = Array.from({ length: Math.min(tiles, MOST_BACKS) }, () => el("i"));
  return [
    el(
      "div",
      { class: "plate-body" },
      el("span", { class: "avatar", "aria-hidden": true }, bot ? icon("bot") : [...name][0]?.toUpperCase()),
      el(
        "span",
        { class: "who" },
        bot && el("span", { class: "bot-mark", role: "img", "aria-label": _("Bot") }, icon("bot")),
        nameTag(name),
      ),
      el(
        "span",
        { class: "notes" },
        notes.map((note) => el("span", {}, note)),
      ),
      el(
        "span",
        { class: "held", role: "img", "aria-label": ngettext("{n} tile", "{n} tiles", tiles) },
        el("span", { class: "backs" }, backs),
        el("b", {}, tiles),
      ),
      el("span", { class: "score", role: "img", "aria-label": scoreText }, score),
    ),
  ];
}
