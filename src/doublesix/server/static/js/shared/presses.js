// No control takes the press that made it appear. The second half of a double tap, or of a double Enter, was
// meant for whatever was there before.

import { topmost } from "./announce.js";
import { CONTROLS, identity } from "./patch.js";

const DOUBLE_PRESS = 400;
const SAME_PLACE = 40;

/** @type {{control: Element, x: number, y: number, at: number, scrolls: [Element, number][]} | null} */
let tap = null;
/** @type {{reachable: Set<string>, at: number} | null} */
let key = null;
/** @type {Set<Element>} */
const resting = new Set();
let timer = 0;

const changes = new MutationObserver(() => rest(newcomerUnderFinger()));

/** @param {EventTarget | null} target */
function controlOf(target) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** @param {Element} element @returns {[Element, number][]} */
function scrollsAround({ parentElement: parent }) {
  return parent ? [[parent, parent.scrollTop], ...scrollsAround(parent)] : [];
}

/** Whoever has scrolled since the tap is aiming at something else. */
function newcomerUnderFinger() {
  if (!tap || tap.scrolls.some(([box, top]) => box.clientHeight && box.scrollTop !== top)) return null;
  const control = controlOf(document.elementFromPoint(tap.x, tap.y));
  return control && control !== tap.control && identity(control) !== identity(tap.control) ? control : null;
}

/** Tells assistive software that the control will not answer just yet. @param {Element | null} control */
function rest(control) {
  if (!control || control.hasAttribute("aria-disabled")) return;
  control.setAttribute("aria-disabled", "true");
  control.setAttribute("data-resting", "");
  resting.add(control);
}

function wake() {
  tap = null;
  changes.disconnect();
  for (const control of resting) {
    control.removeAttribute("aria-disabled");
    control.removeAttribute("data-resting");
  }
  resting.clear();
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A click that a key or a script made has no place.
  if (!event.detail) return;
  const { clientX: x, clientY: y, timeStamp: at, target } = event;
  const control = controlOf(target);
  if (tap && at - tap.at < DOUBLE_PRESS && Math.hypot(x - tap.x, y - tap.y) < SAME_PLACE) {
    const backdrop = target instanceof HTMLDialogElement && !target.contains(tap.control);
    if (backdrop || (control && control === newcomerUnderFinger() && at > tap.at)) return swallow(event);
  }
  wake();
  key = null;
  clearTimeout(timer);
  if (!control) return;
  tap = { control, x, y, at, scrolls: scrollsAround(control) };
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open", "class"],
  });
  timer = setTimeout(wake, DOUBLE_PRESS);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key !== "Enter" && event.key !== " ") {
    key = null;
    return;
  }
  const control = controlOf(event.target);
  const again = key && (event.repeat || event.timeStamp - key.at < DOUBLE_PRESS);
  if (again && control && !key?.reachable.has(identity(control))) return swallow(event);
  const reachable = [...topmost().querySelectorAll(CONTROLS)].filter((each) => each.getClientRects().length);
  key = { reachable: new Set(reachable.map(identity)), at: event.timeStamp };
}

addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
