/** The gradients that every tile on a page shares. */

import { svg } from "../shared/dom.js";

/** @param {Record<string, string>} colours by offset */
function stops(colours) {
  return Object.entries(colours).map(([offset, colour]) => svg("stop", { offset, "stop-color": colour }));
}

export function ensurePaints() {
  if (document.getElementById("paint-ivory")) return;
  const paints = svg(
    "defs",
    {},
    svg(
      "linearGradient",
      { id: "paint-ivory", x2: 0.7, y2: 1 },
      ...stops({ "0%": "#fffdf5", "55%": "#f7efdb", "100%": "#ebdfc2" }),
    ),
    svg(
      "linearGradient",
      { id: "paint-bevel", x2: 0.5, y2: 1 },
      ...stops({ "0%": "#ffffff", "50%": "#efe4c8", "100%": "#cdbd97" }),
    ),
    svg(
      "linearGradient",
      { id: "paint-hollow", x2: 0.6, y2: 1 },
      ...stops({ "0%": "#000000cc", "50%": "#00000022", "100%": "#ffffff99" }),
    ),
    svg(
      "radialGradient",
      { id: "paint-brass", cx: 0.35, cy: 0.3, r: 0.8 },
      ...stops({ "0%": "#fff0b8", "45%": "#d2a542", "100%": "#7d5a17" }),
    ),
  );
  document.body.append(svg("svg", { class: "paints", "aria-hidden": "true" }, paints));
}
