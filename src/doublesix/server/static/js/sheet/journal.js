// The changes made in this browser: those that wait, those refused, and the latest saved ones for Undo.
// Each has a storage key of its own, so that two tabs never write over each other's.

/** @import { Action } from "./changes.js" */

/**
 * @typedef {object} Change
 * @property {string} id
 * @property {string} sheet
 * @property {number} order rises with each change
 * @property {number} seq of the state that it was made on
 * @property {Action} action
 * @property {string} [undoes] the id of the change that it takes back
 * @property {number} [savedIn] the seq of a state that has it
 * @property {{code: string, message: string}} [refusal]
 */

const PREFIX = "doublesix.sheet-change.";
const SAVED_KEPT = 100;

/** Where storage is blocked or full, a change lasts as long as the page. @type {Map<string, Change>} */
const unstored = new Map();

/** Oldest first. @param {string} sheet */
export function changesOf(sheet) {
  return everyChange().filter((change) => change.sheet === sheet);
}

/** Whether the change will outlive the page. @param {Change} change */
export function isStored({ id }) {
  return !unstored.has(id);
}

/** @param {Change} change */
export function store(change) {
  try {
    localStorage.setItem(PREFIX + change.id, JSON.stringify(change));
    unstored.delete(change.id);
  } catch {
    unstored.set(change.id, change);
  }
}

/** @param {string} id */
export function discard(id) {
  unstored.delete(id);
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Storage is blocked, so the change was never in it.
  }
}

/** Drops the oldest saved changes, of any sheet. */
export function prune() {
  const saved = everyChange().filter((change) => change.savedIn !== undefined);
  for (const { id } of saved.slice(0, -SAVED_KEPT)) discard(id);
}

/** @param {() => void} listener */
export function onChangeInOtherTab(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
}

function everyChange() {
  const byId = new Map([...storedChanges(), ...unstored.values()].map((change) => [change.id, change]));
  return [...byId.values()].sort((one, other) => one.order - other.order || (one.id < other.id ? -1 : 1));
}

/** @returns {Change[]} */
function storedChanges() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? read(key) : []));
  } catch {
    return [];
  }
}

/** One damaged entry must not hide the others. @param {string} key @returns {Change[]} */
function read(key) {
  try {
    const change = JSON.parse(localStorage.getItem(key) ?? "");
    return change.action.kind ? [change] : [];
  } catch {
    return [];
  }
}
