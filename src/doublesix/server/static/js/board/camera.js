/** Fits the line to the felt, and lets the viewer zoom and pan. */

/** @import { Bounds } from "wire" */
/** @typedef {{x: number, y: number}} Point */

/** Pixels to half a tile. */
const LARGEST = 64;
const CRAMPED = 24;

export class Camera {
  #frame;
  #world;
  /** @type {Bounds} */
  #bounds = { x: -5, y: -5, width: 10, height: 10 };
  /** @type {(Point & {scale: number}) | null} Where the viewer chose to look; null shows everything. */
  #chosen = null;

  /**
   * @param {HTMLElement} frame
   * @param {SVGGElement} world
   */
  constructor(frame, world) {
    this.#frame = frame;
    this.#world = world;
    // A change of height alone comes from the game, such as a hand that needs a second row.
    let width = 0;
    new ResizeObserver(() => {
      this.#apply(frame.clientWidth === width);
      width = frame.clientWidth;
    }).observe(frame);
  }

  get scale() {
    return this.#view().scale;
  }

  get zoomed() {
    return this.#chosen !== null;
  }

  /**
   * @param {Bounds} bounds
   * @param {boolean} glide
   */
  cover(bounds, glide) {
    this.#bounds = bounds;
    this.#apply(glide);
  }

  fit() {
    this.#chosen = null;
    this.#apply(true);
  }

  /**
   * @param {number} factor
   * @param {Point} [around] the point of the screen that stays put, when a gesture zooms
   */
  zoom(factor, around) {
    const view = this.#view();
    const scale = Math.min(view.scale * factor, LARGEST * 1.5);
    const pivot = around ? this.toWorld(around) : view;
    const kept = view.scale / scale;
    const [x, y] = [pivot.x + (view.x - pivot.x) * kept, pivot.y + (view.y - pivot.y) * kept];
    this.#chosen = scale > this.#whole().scale * 1.01 ? { x, y, scale } : null;
    this.#apply(!around);
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  pan(right, down) {
    if (!this.#chosen) return;
    const { x, y, scale } = this.#view();
    this.#chosen = { x: x - right / scale, y: y - down / scale, scale };
    this.#apply(false);
  }

  /** @param {Point[]} points places of the line that must be in sight */
  reveal(points) {
    const { x, y, scale } = this.#view();
    const [across, down] = [
      this.#frame.clientWidth / 2 / scale - 1,
      this.#frame.clientHeight / 2 / scale - 1,
    ];
    if (!this.#chosen || points.every((at) => Math.abs(at.x - x) <= across && Math.abs(at.y - y) <= down))
      return;
    this.#chosen = points.length === 1 ? { x: points[0].x, y: points[0].y, scale } : null;
    this.#apply(true);
  }

  /** @param {Point} point on the screen */
  toWorld(point) {
    const box = this.#frame.getBoundingClientRect();
    const { x, y, scale } = this.#view();
    return {
      x: x + (point.x - box.left - box.width / 2) / scale,
      y: y + (point.y - box.top - box.height / 2) / scale,
    };
  }

  #whole() {
    const { x, y, width, height } = this.#bounds;
    const scale = Math.min(this.#frame.clientWidth / width, this.#frame.clientHeight / height, LARGEST);
    return { x: x + width / 2, y: y + height / 2, scale: scale || 1 };
  }

  #view() {
    const whole = this.#whole();
    if (!this.#chosen) return whole;
    const { x, y, scale } = this.#chosen;
    const slackX = Math.max(0, this.#bounds.width - this.#frame.clientWidth / scale) / 2;
    const slackY = Math.max(0, this.#bounds.height - this.#frame.clientHeight / scale) / 2;
    return { x: within(x, whole.x, slackX), y: within(y, whole.y, slackY), scale };
  }

  /** @param {boolean} glide */
  #apply(glide) {
    const { x, y, scale } = this.#view();
    const { classList, clientWidth, clientHeight } = this.#frame;
    classList.toggle("gliding", glide);
    classList.toggle("zoomed", this.zoomed);
    classList.toggle("cramped", this.#whole().scale < CRAMPED);
    this.#world.style.setProperty("--scale", String(scale));
    const [left, top] = [clientWidth / 2 - x * scale, clientHeight / 2 - y * scale];
    this.#world.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  }
}

/**
 * @param {number} value
 * @param {number} middle
 * @param {number} slack
 */
function within(value, middle, slack) {
  return Math.max(middle - slack, Math.min(middle + slack, value));
}
