// Where a result came from, and how well everyone played.

import { el } from "../shared/dom.js";
import { _, figure, pgettext, signed } from "../shared/strings.js";
import { FAULTS, gradeName, isFault } from "./parts.js";

/** @import { Decision, Match, Split } from "./shapes.js" */

/** @param {Split[]} splits @returns {Split} */
export function total(splits) {
  const sum = (/** @type {keyof Split} */ part) =>
    splits.reduce((tenths, split) => tenths + Math.round(split[part] * 10), 0) / 10;
  return {
    result: sum("result"),
    deal: sum("deal"),
    luck: sum("luck"),
    own_mistakes: sum("own_mistakes"),
    others_mistakes: sum("others_mistakes"),
  };
}

/** @param {Split} split */
export function headline({ result, deal, luck, own_mistakes, others_mistakes }) {
  const [tiles, play] = [deal + luck, own_mistakes + others_mistakes];
  if (result === 0) return _("Level in the end");
  if (result > 0) {
    if (play >= tiles) return tiles < 0 ? _("Ahead on play, despite the tiles") : _("Ahead, mostly on play");
    return play < 0 ? _("Ahead on the tiles, despite the play") : _("Ahead, mostly on the tiles");
  }
  if (play <= tiles) return tiles > 0 ? _("Behind on play, despite the tiles") : _("Behind, mostly on play");
  return play > 0 ? _("Behind on the tiles, despite the play") : _("Behind, mostly on the tiles");
}

/** @param {Split} split @param {boolean} teams */
export function splitBars(split, teams) {
  /** @type {[string, number][]} */
  const parts = [
    [_("The deal"), split.deal],
    [_("Later luck"), split.luck],
    [teams ? _("Team's mistakes") : _("Own mistakes"), split.own_mistakes],
    [_("Others' mistakes"), split.others_mistakes],
    [pgettext("of a match", "Result"), split.result],
  ];
  const values = parts.map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const share = (/** @type {number} */ length) => `${(100 * length) / (high - low || 1)}%`;
  const row = (/** @type {[string, number]} */ [name, value]) => {
    const bar = el("span", { class: value < 0 ? "bar behind" : "bar" });
    Object.assign(bar.style, { left: share(Math.min(value, 0) - low), width: share(Math.abs(value)) });
    const track = el("td", { class: "track" }, bar);
    track.style.setProperty("--zero", share(-low));
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      track,
      el("td", { class: "figure" }, signed(value, 1)),
    );
  };
  return el("table", { class: "split" }, parts.map(row));
}

/** @param {Match["players"]} players @param {Decision[]} decisions */
export function accuracyTable(players, decisions) {
  const made = players.map((_player, seat) => decisions.filter((decision) => decision.seat === seat));
  /** @param {Node | string} name @param {(own: Decision[]) => string | number} cell */
  const row = (name, cell) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      made.map((own) => el("td", {}, cell(own))),
    );
  const meanLoss = (/** @type {Decision[]} */ own) =>
    own.filter(isFault).reduce((sum, { played }) => sum + played.loss, 0) / (own.length || 1);
  return el(
    "table",
    { class: "accuracy" },
    el(
      "tr",
      {},
      el("td"),
      players.map(({ name }) => el("th", { scope: "col" }, name)),
    ),
    row(_("Best or good"), (own) => own.filter((decision) => !isFault(decision)).length),
    FAULTS.map((grade) =>
      row(
        el("span", { class: "keyed", "data-grade": grade }, gradeName(grade)),
        (own) => own.filter(({ played }) => played.grade === grade).length,
      ),
    ),
    row(_("Average loss"), (own) => figure(meanLoss(own), 1)),
  );
}
