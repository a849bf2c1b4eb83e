// A link for other devices with its QR code, and the offer to open the server to the home network.

import { toastRefusal } from "./announce.js";
import { api } from "./api.js";
import { el, fill, icon } from "./dom.js";
import { copyLink } from "./share.js";
import { _ } from "./strings.js";

/** @import { Link } from "wire" */

/** @param {HTMLElement} place @param {string} path @param {string} label what the link is for */
export async function showLink(place, path, label) {
  if (place.dataset.path === path) return;
  place.dataset.path = path;
  const again = () => {
    forgetLink(place);
    showLink(place, path, label);
  };
  try {
    const link = await api("POST", "/api/link", { body: { path } });
    if (place.dataset.path !== path) return;
    fill(place, !link.reachable && unreachable(link, again), linkCard(link, label));
  } catch (error) {
    forgetLink(place);
    toastRefusal(error);
  }
}

/** Makes the next `showLink` ask the server again. @param {HTMLElement} place */
export function forgetLink(place) {
  delete place.dataset.path;
}

/** @param {Link} link @param {string} label */
function linkCard({ url, qr, reachable }, label) {
  const onfocus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return el(
    "div",
    { class: "link-card" },
    reachable && el("img", { src: qr, alt: _("QR code of the link") }),
    el(
      "div",
      {},
      el(
        "label",
        { class: "field" },
        el("span", {}, label),
        el("input", { readonly: true, value: url, onfocus }),
      ),
      el("button", { class: "button", onclick: () => copyLink(url) }, icon("copy"), _("Copy")),
    ),
  );
}

/** @param {Link} link @param {() => void} onOpened */
function unreachable({ can_open: canOpen }, onOpened) {
  const onclick = () => api("POST", "/api/network").then(onOpened, toastRefusal);
  return el(
    "div",
    { class: "notice stack local-only" },
    el("p", {}, _("For now the link works only on this computer.")),
    canOpen && el("button", { class: "button primary", onclick }, _("Open to the home network")),
    canOpen &&
      el(
        "small",
        {},
        _(
          "Anyone on your network can then reach doublesix while it runs, and after a restart in the next six hours.",
        ),
      ),
  );
}
