// No control takes the press that made it appear. The second half of a double tap, or of a double Enter, was
// meant for whatever was there before.

import { topmost } from "./announce.js";
import { CONTROLS, identity } from "./patch.js";

const DOUBLE_PRESS = 400;
const SAME_PLACE = 40;
/** Far enough inside a control to clear its rounded corner. */
const INSET = 6;

/**
 * @typedef {object} Tap
 * @property {Element} control
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {Set<string>} near the controls that were round the finger
 * @property {[Element, number][]} scrolls
 */

/** @type {Tap | null} */
let tap = null;
/** @type {{reachable: Set<string>, at: number} | null} */
let key = null;
/** @type {Set<Element>} */
const resting = new Set();
let timer = 0;

const changes = new MutationObserver(() => newcomers().forEach(rest));

/** @param {EventTarget | null} target */
function controlOf(target) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** @param {Element} element @returns {[Element, number][]} */
function scrollsAround({ parentElement: parent }) {
  return parent ? [[parent, parent.scrollTop], ...scrollsAround(parent)] : [];
}

/** Fingers drift, and browsers move a tap in a gap to the nearest control. @param {{x: number, y: number}} point */
function controlsNear({ x, y }) {
  return [...topmost().querySelectorAll(CONTROLS)].filter((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const nearX = Math.min(Math.max(x, left + INSET), right - INSET);
    const nearY = Math.min(Math.max(y, top + INSET), bottom - INSET);
    return (
      Math.hypot(nearX - x, nearY - y) < SAME_PLACE &&
      control.contains(document.elementFromPoint(nearX, nearY))
    );
  });
}

/** What has appeared round the finger, or slid under it. Whoever has scrolled since is aiming at something else. */
function newcomers() {
  if (!tap || tap.scrolls.some(([box, top]) => box.clientHeight && box.scrollTop !== top)) return [];
  const { control: tapped, near } = tap;
  const under = controlOf(document.elementFromPoint(tap.x, tap.y));
  const others = controlsNear(tap).filter(
    (control) => control !== tapped && identity(control) !== identity(tapped),
  );
  return others.filter((control) => control === under || !near.has(identity(control)));
}

/** Tells assistive software that the control will not answer just yet. @param {Element} control */
function rest(control) {
  if (control.hasAttribute("aria-disabled")) return;
  control.setAttribute("aria-disabled", "true");
  control.setAttribute("data-resting", "");
  resting.add(control);
}

/** The tap is still remembered, since a busy page can get to its timers before the second click. */
function wake() {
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
    if (backdrop || (control && newcomers().includes(control))) return swallow(event);
  }
  wake();
  tap = key = null;
  clearTimeout(timer);
  if (!control) return;
  tap = {
    control,
    x,
    y,
    at,
    near: new Set(controlsNear({ x, y }).map(identity)),
    scrolls: scrollsAround(control),
  };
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
