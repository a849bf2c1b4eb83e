// Tapping, dragging and keying the tiles of a hand.

import { distance } from "../board/gestures.js";
import { centre, slideFrom } from "../board/motion.js";
import { announce } from "../shared/announce.js";
import { _ } from "../shared/strings.js";

/** @import { Point } from "../board/camera.js" */
/** @import { Hand } from "./hand.js" */

/**
 * @typedef {object} Handlers
 * @property {(tile: string) => void} onPick
 * @property {(tile: string, point: Point | null) => void} onCarry over the table, or null over the hand
 * @property {(tile: string, point: Point | null) => Promise<void>} onDrop the tile waits there until it settles
 * @property {() => void} onReorder
 */

const DRAG_SLOP = 10;

/** @param {Hand} hand @param {Handlers} handlers */
export function watchHand(hand, handlers) {
  let dragged = false;

  hand.element.addEventListener("pointerdown", (event) => {
    const button = tileAt(event);
    dragged = false;
    if (!button || !event.isPrimary || event.button !== 0) return;
    drag(hand, button, event, handlers, () => {
      dragged = true;
    });
  });

  hand.element.addEventListener("click", (event) => {
    const tile = tileAt(event)?.dataset.tile;
    const byKey = event.detail === 0;
    if (tile && (byKey || !dragged)) handlers.onPick(tile);
  });

  hand.element.addEventListener("keydown", (event) => {
    const tile = tileAt(event)?.dataset.tile ?? "";
    const { order } = hand;
    const [at, count] = [order.indexOf(tile), order.length];
    const to = { ArrowLeft: (at + count - 1) % count, ArrowRight: (at + 1) % count, Home: 0, End: count - 1 }[
      event.key
    ];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!event.shiftKey) return hand.buttonOf(order[to])?.focus();
    hand.move(tile, to);
    handlers.onReorder();
    announce(_("{tile} is now in place {place} of {count}.", { tile, place: to + 1, count }));
  });
}

/** @param {Event} event */
function tileAt({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}

/**
 * Follows one pointer. Along the hand it reorders; above the hand it carries the tile to the table.
 * @param {Hand} hand @param {HTMLElement} button @param {PointerEvent} press @param {Handlers} handlers
 * @param {() => void} onStart
 */
function drag(hand, button, press, handlers, onStart) {
  const tile = button.dataset.tile ?? "";
  const start = { x: press.clientX, y: press.clientY };
  const resting = centre(button.getBoundingClientRect());
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {Point | null} */
  let overTable = null;

  /** @param {PointerEvent} event */
  function follow(event) {
    const point = { x: event.clientX, y: event.clientY };
    if (!button.classList.contains("carried") && distance(start, point) < DRAG_SLOP) return;
    onStart();
    button.classList.add("carried");
    overTable = point.y < hand.element.getBoundingClientRect().top - DRAG_SLOP * 2 ? point : null;
    if (!overTable) makeRoom(hand, tile, point);
    handlers.onCarry(tile, overTable);
    const home = placeOf(hand, button);
    button.style.translate = `${resting.x + point.x - start.x - home.x}px ${resting.y + point.y - start.y - home.y}px`;
  }

  /** @param {PointerEvent} event */
  async function release(event) {
    listening.abort();
    if (!button.classList.contains("carried")) return;
    handlers.onReorder();
    await handlers.onDrop(tile, event.type === "pointerup" ? overTable : null);
    const dropped = button.getBoundingClientRect();
    button.style.translate = "";
    button.classList.remove("carried");
    if (button.isConnected) slideFrom(button, dropped, { duration: 200 });
  }

  /** @param {(event: PointerEvent) => unknown} handle @returns {(event: PointerEvent) => unknown} */
  const ours = (handle) => (event) => event.pointerId === press.pointerId && handle(event);
  addEventListener("pointermove", ours(follow), { signal });
  addEventListener("pointerup", ours(release), { signal });
  addEventListener("pointercancel", ours(release), { signal });
}

/** Moves a tile to the place in the hand that is nearest the pointer. @param {Hand} hand @param {string} tile @param {Point} point */
function makeRoom(hand, tile, point) {
  const buttons = /** @type {HTMLElement[]} */ ([...hand.element.children]);
  const gaps = buttons.map((button) => distance(placeOf(hand, button), point));
  const nearest = gaps.indexOf(Math.min(...gaps));
  if (nearest !== hand.order.indexOf(tile)) hand.move(tile, nearest);
}

/** The centre of a tile's place, wherever it is being carried or is sliding. @param {Hand} hand @param {HTMLElement} button */
function placeOf(hand, button) {
  const { left, top } = hand.element.getBoundingClientRect();
  return {
    x: left + button.offsetLeft + button.offsetWidth / 2,
    y: top + button.offsetTop + button.offsetHeight / 2,
  };
}
