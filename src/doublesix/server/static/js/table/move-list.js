// The round's moves so far, with who knocked on what.

import { picture } from "../board/tile.js";
import { el, find } from "../shared/dom.js";
import { redraw } from "../shared/redraw.js";
import { signed } from "../shared/strings.js";
import { sealButton } from "./deal.js";
import { eventSentence } from "./words.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
export function showMoves(state) {
  const list = find("#move-list");
  redraw(find("#move-seal"), state.commitment, () => [sealButton(state)]);
  const rows = state.page.events.map((_event, index) => eventSentence(state, index));
  const drawn = /** @type {HTMLElement[]} */ ([...list.children]);
  const changed = drawn.findIndex((row, index) => row.dataset.text !== rows[index]);
  const kept = changed < 0 ? drawn.length : changed;
  for (const row of drawn.slice(kept)) row.remove();
  if (kept === rows.length) return;
  list.append(...rows.slice(kept).map((text, offset) => row(state, kept + offset, text)));
  const { parentElement: pane } = list;
  pane?.scrollTo(0, pane.scrollHeight);
}

/** @param {State} state @param {number} index @param {string} text */
function row(state, index, text) {
  const { seat, kind, tile, scored = [] } = state.page.events[index];
  const points = scored.reduce((total, score) => total + score.points, 0);
  return el(
    "li",
    { class: kind, "data-side": state.seats[seat].side, "data-text": text },
    el(
      "span",
      {},
      text,
      scored.map(({ text: reason }) => el("small", {}, reason)),
    ),
    points > 0 && el("b", { "aria-hidden": true }, signed(points)),
    tile && picture(tile, { upright: false }),
  );
}
