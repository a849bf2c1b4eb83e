/** Movement, for those who have not asked for less of it. */

const EASE_OUT = "cubic-bezier(.2, .75, .25, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function isStill() {
  return reduced.matches;
}

/**
 * Brings an element from a transform to where it already is.
 * @param {Element} element
 * @param {string} transform
 * @param {KeyframeAnimationOptions} [timing]
 */
export function arriveFrom(element, transform, timing = {}) {
  if (isStill()) return;
  element.animate([{ transform, offset: 0 }], {
    duration: 380,
    easing: EASE_OUT,
    fill: "backwards",
    ...timing,
  });
}

/** @param {DOMRect} box */
export function centre(box) {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/**
 * Slides an element of the page from another place on the screen.
 * @param {Element} element
 * @param {DOMRect} from
 * @param {KeyframeAnimationOptions} [timing]
 */
export function slideFrom(element, from, timing) {
  const box = element.getBoundingClientRect();
  const [start, end] = [centre(from), centre(box)];
  const scale = Math.min(1.5, from.height / box.height);
  if (Math.hypot(start.x - end.x, start.y - end.y) < 1) return;
  arriveFrom(element, `translate(${start.x - end.x}px, ${start.y - end.y}px) scale(${scale})`, timing);
}
