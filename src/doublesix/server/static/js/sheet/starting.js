// Opening a sheet that the server has just made.

import { savedSheets } from "../shared/saved.js";
import { _ } from "../shared/strings.js";

/** @import { Started } from "wire" */

/** Saves the token, and gives the sheet's address. @param {Omit<Started, "notes">} started */
export function addressOf({ id, token }) {
  // Where nothing can be saved, the address itself has to hold the token.
  const saved = savedSheets.save(id, { token, title: _("Scoresheet") });
  return saved ? `/sheet/${id}` : `/sheet/${id}#key=${token}`;
}
