// A rules page whose address names no rules shows those that this browser would play by.

import { find } from "../shared/dom.js";
import { rememberedRules, rulesAddress } from "../shared/house-rules.js";

const { game = "", query, linked } = find("#guide").dataset;

function follow() {
  const remembered = rememberedRules(game);
  const chosen = Object.entries(remembered);
  const shown = new URLSearchParams(query);
  const same =
    chosen.length === [...shown].length && chosen.every(([name, value]) => shown.get(name) === String(value));
  // Naming the players is what makes the new address a link to rules, which is not followed further.
  if (linked === undefined && "players" in remembered && !same) {
    location.replace(rulesAddress(game, remembered));
    return;
  }
  const ownRules = chosen.some(([name]) => name !== "players");
  find("#remembered").hidden = !same || linked === undefined;
  find("#remembered-link").hidden = same || !ownRules;
}

addEventListener("pageshow", (event) => event.persisted && follow());
follow();
