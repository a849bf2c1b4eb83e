// A row of tiles that always fits its place, in the order that its holder chose.

import { slideFrom } from "../board/motion.js";
import { backPicture, picture } from "../board/tile.js";
import { el } from "../shared/dom.js";
import { onPreferences } from "../shared/preferences.js";
import { _ } from "../shared/strings.js";

/** A tile's height, and the room that it takes in a row, in tile widths. */
const TALL = 2.06;
const PITCH = 1.07;
const DEAL_STAGGER = 45;

export class Hand {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /** @param {HTMLElement} element its --widest and max-height bound the tiles' size */
  constructor(element) {
    this.element = element;
    element.classList.add("hand");
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(element);
    onPreferences(() => this.#fit());
    element.addEventListener("focusin", (event) => this.#makeTabStop(event.target));
  }

  /** The tiles from left to right. */
  get order() {
    return this.#children().flatMap((button) => button.dataset.tile ?? []);
  }

  /** @param {string | undefined} tile */
  buttonOf(tile) {
    return this.#buttons.get(tile ?? "");
  }

  /**
   * Tiles already held keep their order. A new one goes before the next of `tiles` that is held, else on the right.
   * @param {string[]} tiles @param {DOMRect | null} [from] where new tiles come from
   */
  show(tiles, from = null) {
    const held = this.order;
    if (held.length === tiles.length && held.length && tiles.every((tile) => held.includes(tile))) return;
    const fresh = tiles.filter((tile) => !held.includes(tile));
    this.#sliding(() => {
      for (const child of this.#children()) if (!tiles.includes(child.dataset.tile ?? "")) child.remove();
      for (const tile of fresh) {
        const next = tiles.slice(tiles.indexOf(tile)).find((other) => held.includes(other));
        this.element.insertBefore(tileButton(tile), this.buttonOf(next) ?? null);
      }
      this.#buttons = new Map(this.#children().map((button) => [button.dataset.tile ?? "", button]));
      this.#fit();
    });
    if (!this.element.querySelector("[tabindex='0']")) this.#makeTabStop(this.element.firstElementChild);
    if (!from) return;
    for (const [index, tile] of fresh.entries()) {
      slideFrom(/** @type {HTMLElement} */ (this.buttonOf(tile)), from, { delay: index * DEAL_STAGGER });
    }
  }

  /** Shows someone else's hand. @param {number} count */
  showBacks(count) {
    if (!this.#buttons.size && this.element.childElementCount === count) return;
    this.#buttons.clear();
    this.element.replaceChildren(...Array.from({ length: count }, () => el("span", {}, backPicture())));
    this.#fit();
  }

  /** @param {string[] | null} playable null when it is not the holder's turn @param {string | null} [chosen] */
  mark(playable, chosen = null) {
    this.element.classList.toggle("to-move", playable !== null);
    for (const [tile, button] of this.#buttons) {
      const fits = playable?.includes(tile) ?? false;
      button.classList.toggle("playable", fits);
      button.classList.toggle("chosen", tile === chosen);
      button.ariaLabel = fits ? _("{tile}, playable", { tile }) : tile;
    }
  }

  /** @param {string} tile @param {number} index its new place */
  move(tile, index) {
    const moved = this.buttonOf(tile);
    const others = this.#children().filter((button) => button !== moved);
    // The others move round it, since moving an element would cost it the focus and the pointer.
    this.#sliding(() => {
      moved?.before(...others.slice(0, index));
      moved?.after(...others.slice(index));
    });
  }

  #children() {
    return /** @type {HTMLElement[]} */ ([...this.element.children]);
  }

  /** @param {EventTarget | null} stop */
  #makeTabStop(stop) {
    for (const button of this.#buttons.values()) button.tabIndex = button === stop ? 0 : -1;
  }

  /** @param {() => void} change */
  #sliding(change) {
    const resting = this.#children().filter((button) => !button.classList.contains("carried"));
    const boxes = resting.map((button) => button.getBoundingClientRect());
    change();
    for (const [index, button] of resting.entries()) {
      if (!button.isConnected) continue;
      for (const animation of button.getAnimations()) animation.finish();
      slideFrom(button, boxes[index], { duration: 200 });
    }
  }

  /** Picks the number of rows that gives the largest tiles. */
  #fit() {
    const style = getComputedStyle(this.element);
    const count = Math.max(1, this.element.childElementCount);
    const widest = Number.parseFloat(style.getPropertyValue("--widest"));
    const tallest = Number.parseFloat(style.maxHeight);
    let best = { width: 0, columns: count };
    for (let rows = 1; rows <= 4; rows++) {
      const columns = Math.ceil(count / rows);
      const height = tallest / rows / (TALL + PITCH - 1);
      const width = Math.floor(Math.min(widest, this.element.clientWidth / columns / PITCH, height));
      // A second row takes room from the table, so it must be clearly better.
      if (width > best.width * 1.15) best = { width, columns };
    }
    this.element.style.setProperty("--width", `${best.width}px`);
    this.element.style.setProperty("--columns", String(best.columns));
  }
}

/** @param {string} tile */
function tileButton(tile) {
  return el("button", { type: "button", tabindex: -1, "data-tile": tile, "aria-label": tile }, picture(tile));
}
