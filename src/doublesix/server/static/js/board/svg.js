const NAMESPACE = "http://www.w3.org/2000/svg";

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS(NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/**
 * A rounded rectangle centred on the origin.
 * @param {string} name its class
 * @param {number} width
 * @param {number} height
 * @param {number} radius
 */
export function slab(name, width, height, radius) {
  return svg("rect", { class: name, x: -width / 2, y: -height / 2, width, height, rx: radius });
}
