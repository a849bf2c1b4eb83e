// The link and QR code with which others follow the sheet, or keep it too.

import { openDialog } from "../shared/dialogs.js";
import { fill, find } from "../shared/dom.js";
import { forgetLink, showLink } from "../shared/link-card.js";
import { _ } from "../shared/strings.js";

/** @param {string} id @param {string | null} token */
export function offerSharing(id, token) {
  const place = find("#link");
  const followOnly = find("[name=grant][value=follow]", HTMLInputElement);

  function show() {
    const path = `/sheet/${id}${followOnly.checked ? "" : `#key=${token}`}`;
    // The link that can change the sheet must never stand under the other one's label.
    if (place.dataset.path !== path) fill(place);
    showLink(place, path, followOnly.checked ? _("Read-only link") : _("Private link"));
  }

  find("#share").addEventListener("click", () => {
    followOnly.checked = true;
    forgetLink(place);
    show();
    openDialog("sharing");
  });
  find("#sharing fieldset").addEventListener("change", show);
}
