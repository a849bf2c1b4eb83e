// The list of keys shows only those that do something at this table.

/** @import { State } from "./state.js" */

/** @param {State} state */
export function showKeyHelp({ seat, page: { rules, chips, hints } }) {
  const seated = seat !== null;
  /** @type {Record<string, boolean>} */
  const holds = {
    seated,
    drawing: seated && rules.draw !== "none" && !chips,
    buying: seated && chips !== null,
    "not-buying": seated && !chips,
    coached: seated && hints,
    stock: rules.draw !== "none",
    "no-stock": rules.draw === "none",
  };
  for (const row of document.querySelectorAll("#keys [data-when]")) {
    row.toggleAttribute("hidden", !holds[row.getAttribute("data-when") ?? ""]);
  }
}
