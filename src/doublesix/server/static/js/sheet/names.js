// Mending a name, or moving the target, in the middle of a match.

import { openDialog } from "../shared/dialogs.js";
import { el, fill, find } from "../shared/dom.js";
import { _ } from "../shared/strings.js";

/** @import { Rename } from "./changes.js" */
/** @import { ChangeQueue } from "./queue.js" */
/** @import { State } from "./state.js" */

/** A change of nothing, for the dialog to start from. @param {State} state @returns {Rename} */
export function sameNames({ sheet, goal }) {
  const heading = { players: sheet.players, target: goal.ends_at };
  return { kind: "rename", was: heading, now: heading };
}

/** @param {ChangeQueue} queue @param {{id?: string, action: Rename}} draft with an id if it was refused */
export function openNames(queue, { id, action }) {
  const fields = find("#name-fields");
  const target = find("#target", HTMLInputElement);
  const problem = find("#names .notice");
  const inputs = action.now.players.map((value, seat) =>
    el("input", {
      value,
      required: true,
      maxlength: fields.dataset.longest,
      "aria-label": _("Player {number}", { number: seat + 1 }),
    }),
  );
  fill(fields, inputs);
  target.valueAsNumber = action.now.target;
  problem.textContent = "";
  const dialog = openDialog("names");
  let saving = false;

  find("#names form").onsubmit = async (event) => {
    event.preventDefault();
    if (saving) return;
    const now = { players: inputs.map((input) => input.value.trim()), target: target.valueAsNumber };
    if (JSON.stringify(now) === JSON.stringify(action.was)) {
      if (id) queue.drop(id);
      return dialog.close();
    }
    saving = true;
    id = queue.make({ ...action, now }, id);
    const refusal = await queue.verdict(id);
    saving = false;
    if (!fields.contains(inputs[0])) return;
    if (refusal) problem.textContent = refusal.message;
    else dialog.close();
  };
}
