// A page builds all that it should show, and only what differs is changed. What is left alone keeps its focus,
// a press under way, an open list, a typed value, an animation and a screen reader's place.

import { copyHandlers, nodesOf } from "./dom.js";

/** @import { Child } from "./dom.js" */

export const CONTROLS = "button, a[href], summary, label, [role=tab]";

/** Pages rebuild their controls, so one is known by what it says. @param {Element} control */
export function identity(control) {
  return control.id || `${control.getAttribute("aria-label") ?? control.textContent}`;
}

/**
 * Makes an element hold the like of these children, which may themselves be thrown away. So give handlers
 * to `el`, and let them find their element through the event.
 * @param {Element} parent @param {...(Child | Child[])} children @returns {boolean} whether anything changed
 */
export function patch(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const changed = patchChildren(parent, nodesOf(children));
  if (focused?.id && !focused.isConnected)
    document.getElementById(focused.id)?.focus({ preventScroll: true });
  return changed;
}

/** Only a node of the same kind is reused. A control never becomes another, which would take over its press. @param {Node} node */
function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.matches(CONTROLS) ? identity(node) : node.id || node.classList[0]}`;
}

/** Nothing is moved, since that too would cost a node its focus. @param {Element} parent @param {Node[]} wanted */
function patchChildren(parent, wanted) {
  const waiting = [...parent.childNodes].map((node) => ({ node, kind: kindOf(node) }));
  let changed = waiting.length !== wanted.length;
  for (const built of wanted) {
    const kind = kindOf(built);
    const at = waiting.findIndex((old) => old.kind === kind);
    for (const { node } of waiting.splice(0, at)) node.remove();
    if (at < 0) parent.insertBefore(built, waiting[0]?.node ?? null);
    else if (patchNode(waiting.splice(0, 1)[0].node, built)) changed = true;
    changed ||= at !== 0;
  }
  for (const { node } of waiting) node.remove();
  return changed;
}

/** @param {Node} shown @param {Node} built @returns {boolean} */
function patchNode(shown, built) {
  if (!(shown instanceof Element && built instanceof Element)) {
    if (shown.nodeValue === built.nodeValue) return false;
    shown.nodeValue = built.nodeValue;
    return true;
  }
  // Pictures are most of a page's nodes, and take no input.
  if (built.matches("svg[aria-hidden]") && shown.isEqualNode(built)) return false;
  copyHandlers(built, shown);
  const names = [...new Set([...shown.getAttributeNames(), ...built.getAttributeNames()])].filter(
    (name) => shown.getAttribute(name) !== built.getAttribute(name) && !isSetElsewhere(shown, name),
  );
  for (const name of names) setAttribute(shown, name, built.getAttribute(name));
  // Once the reader has used a field, its attributes no longer decide what it shows.
  if (shown instanceof HTMLOptionElement && shown.defaultSelected && !shown.selected) shown.selected = true;
  if (shown instanceof HTMLInputElement) {
    shown.checked = shown.defaultChecked;
    if (names.includes("value")) shown.value = shown.defaultValue;
  }
  return patchChildren(shown, [...built.childNodes]) || names.length > 0;
}

/** By the reader, or by presses.js. @param {Element} element @param {string} name */
function isSetElsewhere(element, name) {
  const resting = element.hasAttribute("data-resting");
  return name === "open" || (resting && (name === "data-resting" || name === "aria-disabled"));
}

/** @param {Element} element @param {string} name @param {string | null} value */
function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  // The content security policy refuses a style that is set as an attribute.
  else if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
  else element.setAttribute(name, value);
}
