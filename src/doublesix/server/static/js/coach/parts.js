// Small pieces that the coach's pages share.

import { halves, tilePicture } from "../board/tile.js";
import { el } from "../shared/dom.js";
import { language, pgettext } from "../shared/strings.js";

/** @import { Decision, Grade, Move } from "./shapes.js" */

/** @type {Grade[]} */
export const FAULTS = ["inaccuracy", "mistake", "blunder"];

/** @param {Decision} decision */
export function isFault(decision) {
  return FAULTS.includes(decision.played.grade);
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export function figure(value, options) {
  const format = { minimumFractionDigits: 1, maximumFractionDigits: 1, ...options };
  return new Intl.NumberFormat(language, format).format(value).replace("-", "−");
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export function signed(value, options) {
  return figure(value, { signDisplay: "exceptZero", ...options });
}

/** @param {Grade} grade */
export function gradeName(grade) {
  return {
    best: pgettext("grade", "Best"),
    good: pgettext("grade", "Good"),
    inaccuracy: pgettext("grade", "Inaccuracy"),
    mistake: pgettext("grade", "Mistake"),
    blunder: pgettext("grade", "Blunder"),
  }[grade];
}

/** @param {Grade} grade */
export function gradeBadge(grade) {
  return el("span", { class: "badge grade", "data-grade": grade }, gradeName(grade));
}

/** @param {string} tile */
export function picture(tile, upright = true) {
  return tilePicture(...halves(tile), { upright });
}

/** The tile of a move, lying down with its touching half first. @param {Move} move */
export function movePicture({ ghost }) {
  return ghost && tilePicture(ghost.first, ghost.second, { upright: false });
}

/** @param {string} text */
export function waiting(text) {
  return el("p", { class: "waiting muted small" }, text);
}
