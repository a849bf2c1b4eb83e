// Mending a name, or moving the target, in the middle of a match.

import { reasonFor } from "../shared/api.js";
import { openDialog } from "../shared/dialogs.js";
import { el, fill, find } from "../shared/dom.js";
import { _ } from "../shared/strings.js";

/** @import { Keeper } from "./keeper.js" */
/** @import { Sheet } from "./state.js" */

/** @param {Keeper} keeper @param {Sheet} sheet */
export function openNames(keeper, { players, rules }) {
  const fields = find("#name-fields");
  const target = find("#target", HTMLInputElement);
  const problem = find("#names .notice");
  const inputs = players.map((value, seat) =>
    el("input", {
      value,
      required: true,
      maxlength: fields.dataset.longest,
      "aria-label": _("Player {number}", { number: seat + 1 }),
    }),
  );
  fill(fields, inputs);
  target.value = rules.target;
  problem.textContent = "";
  const dialog = openDialog("names");

  find("#names form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await keeper.change((sheet) => ({
        ...sheet,
        players: inputs.map((input) => input.value),
        rules: { ...sheet.rules, target: target.valueAsNumber },
      }));
      dialog.close();
    } catch (error) {
      problem.textContent = reasonFor(error);
    }
  };
}
