/** Taps, drags, pinches and the wheel on the felt. */

/** @import { Camera, Point } from "./camera.js" */

const TAP_SLOP = 8;

/**
 * @param {Element} surface
 * @param {Camera} camera
 * @param {(point: Point) => void} onTap
 */
export function watchGestures(surface, camera, onTap) {
  const target = /** @type {HTMLElement} */ (surface);
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let travelled = 0;

  target.addEventListener("pointerdown", (event) => {
    travelled = fingers.size ? Number.POSITIVE_INFINITY : 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    target.setPointerCapture(event.pointerId);
  });

  target.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = { x: event.clientX, y: event.clientY };
    const other = [...fingers.values()].find((finger) => finger !== before);
    fingers.set(event.pointerId, now);
    travelled += distance(before, now);
    if (other) camera.zoom(distance(now, other) / Math.max(1, distance(before, other)), other);
    else camera.pan(now.x - before.x, now.y - before.y);
  });

  target.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));

  target.addEventListener("click", (event) => {
    if (travelled < TAP_SLOP) onTap({ x: event.clientX, y: event.clientY });
  });

  target.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY / 400), { x: event.clientX, y: event.clientY });
    },
    { passive: false },
  );
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
