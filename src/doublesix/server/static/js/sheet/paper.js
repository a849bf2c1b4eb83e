// The rounds as a ruled sheet, on the screen and in print.

import { el, icon } from "../shared/dom.js";
import { _, named } from "../shared/strings.js";
import { hasEnded, sideNames } from "./state.js";

/** @import { Hand, Round, Scored, State } from "./state.js" */

// So many fit one printed page, with or without a chart below them.
const BLANK_LINES = 18;
const LINES_WITH_CHART = 11;

/** @param {string} game @param {number} target */
export function matchTitle(game, target) {
  return _("{game} to {target}", { game, target });
}

/** @param {State} state @param {((index: number) => void) | null} onCorrect */
export function writtenPaper(state, onCorrect) {
  const lines = state.scored.map((_scored, index) => writtenLine(state, index, onCorrect));
  const room = lines.length > 0 ? LINES_WITH_CHART : BLANK_LINES;
  const spare = state.won_in === null ? Math.max(room, lines.length + 1) : lines.length;
  const title = matchTitle(state.title, state.sheet.rules.target);
  return [
    ...ruled(title, sideNames(state), lines, spare, state.scores),
    lines.length === 0 && el("p", { class: "no-rounds muted no-print" }, _("No rounds yet.")),
  ];
}

/** @param {string} title @param {string[]} names @param {string[]} sentences */
export function blankPaper(title, names, sentences) {
  return [
    ...ruled(title, names, [], BLANK_LINES, []),
    el("p", { class: "small-print" }, sentences.join(" ")),
  ];
}

/**
 * @param {string} title @param {string[]} names @param {Element[]} lines
 * @param {number} count of lines in print, where empty ones follow those written @param {number[]} totals
 */
function ruled(title, names, lines, count, totals) {
  /** @param {Node | string | number} label @param {number[]} figures */
  const row = (label, figures) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      names.map((_name, side) => el("td", {}, figures[side])),
    );
  const empty = Array.from({ length: count - lines.length }, (_line, step) =>
    row(lines.length + step + 1, []),
  );
  const headings = names.map((name, side) => el("th", { scope: "col", "data-side": side }, name));
  return [
    el("div", { class: "paper-title print-only" }, el("h2", {}, title), el("span", {}, _("Date:"))),
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, _("Round")), headings)),
      lines,
      el("tbody", { class: "spare print-only" }, empty),
      el("tbody", { class: "totals print-only" }, row(_("Total"), totals)),
    ),
  ];
}

/** @param {State} state @param {number} index @param {((index: number) => void) | null} onCorrect */
function writtenLine(state, index, onCorrect) {
  const { points, totals } = state.scored[index];
  const number = index + 1;
  const label = onCorrect
    ? el(
        "button",
        { type: "button", value: index, "aria-label": _("Correct round {number}", { number }) },
        number,
        icon("edit"),
      )
    : number;
  const figures = totals.map((total, side) =>
    el(
      "td",
      { "data-side": side, class: points[side] ? "gained" : null },
      points[side] > 0 && el("small", {}, `+${points[side]} `),
      total,
    ),
  );
  const working = details(state, state.sheet.rounds[index], state.scored[index]);
  return el(
    "tbody",
    { class: onCorrect ? "line correctable" : "line", onclick: () => onCorrect?.(index) },
    el("tr", {}, el("th", { scope: "row", rowspan: working.length ? 2 : 1 }, label), figures),
    working.length > 0 && el("tr", {}, el("td", { class: "working", colspan: totals.length }, working)),
  );
}

/** @param {State} state @param {Round} round @param {Scored} scored */
function details(state, round, { explanation, leader }) {
  const { players } = state.sheet;
  const called = round.in_play.flatMap((points, side) =>
    points ? [named(sideNames(state)[side], points)] : [],
  );
  const held = (round.left ?? []).flatMap((hand, seat) =>
    written(hand) ? [named(players[seat], written(hand))] : [],
  );
  return [
    explanation,
    held.length > 0 && _("Left: {hands}", { hands: held.join(", ") }),
    called.length > 0 && _("During play: {points}", { points: called.join(", ") }),
    !hasEnded(round) && leader !== null && _("Led by {name}", { name: players[leader] }),
  ].flatMap((text) => (text ? [el("span", {}, `${text} `)] : []));
}

/** A hyphen that never ends a line keeps each tile whole. @param {Hand} hand */
function written(hand) {
  return Array.isArray(hand) ? hand.join(" ").replaceAll("-", "\u2011") : String(hand);
}
