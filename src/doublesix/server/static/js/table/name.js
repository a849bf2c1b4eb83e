// Names wrap between their words, and shrink rather than break one. The style sheets size them by --letters.

import { el } from "../shared/dom.js";

/** A number stays with the word before it, as in "Player 2". @param {string} name */
function wordsOf(name) {
  return name.split(/ (?!\d+$)/);
}

/** The letters in the longest word. @param {string} name */
export function widthOf(name) {
  return Math.max(...wordsOf(name).map((word) => [...word].length));
}

/** @param {string} name */
export function nameTag(name) {
  const element = el("bdi", { class: wordsOf(name).length > 1 ? "name" : "name whole" }, name);
  element.style.setProperty("--letters", String(widthOf(name)));
  return element;
}
