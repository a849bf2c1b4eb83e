import { fill } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refills an element only when what it shows has changed, so that a press, an open menu or a screen
 * reader's place survives other people's moves. Focus returns to the control with the same id.
 * @param {Element} element @param {unknown} facts all that `build` depends on @param {() => (Child | Child[])[]} build
 */
export function redraw(element, facts, build) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  fill(element, ...build());
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
