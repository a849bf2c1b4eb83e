// Starting a sheet: from names and rules, from a file, or blank on paper.

import { api, reasonFor } from "../shared/api.js";
import { fill, find } from "../shared/dom.js";
import { RulesForm } from "../shared/rules-form.js";
import { recall, remember } from "../shared/storage.js";
import { _, listOf, ngettext } from "../shared/strings.js";
import { blankPaper, matchTitle } from "./paper.js";
import { addressOf } from "./starting.js";
import { offerUpload } from "./upload.js";

/** @import { Settled } from "wire" */

const inputs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(".sheet-name")]);
const start = find("#start", HTMLButtonElement);
/** @type {Settled | null} */
let chosen = null;
const rules = new RulesForm({
  points: true,
  onChange(settled) {
    chosen = settled ?? chosen;
    show();
  },
});

/** @param {string[]} names @param {boolean} teams */
function sidesOf(names, teams) {
  if (!teams) return names;
  return [0, 1].map((side) => listOf(names.filter((name, seat) => name && seat % 2 === side)));
}

/** @param {Settled} settled */
function typedNames({ players }) {
  return inputs.slice(0, players).map((input) => input.value.trim());
}

/** @param {Settled} settled */
function names(settled) {
  return typedNames(settled).map((name, seat) => name || inputs[seat].placeholder);
}

function show() {
  if (!chosen) return;
  const { players, values, sentences } = chosen;
  const teams = Boolean(values.teams);
  inputs.forEach((input, seat) => {
    input.hidden = seat >= players;
    input.dataset.side = String(teams ? seat % 2 : seat);
  });
  const [one, other] = sidesOf(names(chosen), teams);
  const deal = ngettext(
    "Each player takes {n} tile.",
    "Each player takes {n} tiles.",
    Number(values.hand_size),
  );
  fill(find("#teams"), deal, teams && ` ${_("{one} against {other}.", { one, other })}`);

  const game = find("[name=game]:checked + span").textContent ?? "";
  const title = matchTitle(game, Number(values.target));
  fill(find("#paper"), blankPaper(title, sidesOf(typedNames(chosen), teams), sentences));
}

inputs.forEach((input, seat) => {
  input.value = recall("sheet").names?.[seat] ?? "";
  input.addEventListener("input", show);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !inputs[seat + 1] || inputs[seat + 1].hidden) return;
    event.preventDefault();
    inputs[seat + 1].focus();
  });
});

find("#new-sheet").addEventListener("submit", async (event) => {
  event.preventDefault();
  start.disabled = true;
  let leaving = false;
  try {
    const settled = await rules.settled();
    if (!settled) return;
    remember("sheet", { ...recall("sheet"), names: inputs.map((input) => input.value) });
    const body = { game: settled.game, rules: settled.rules, players: names(settled) };
    location.assign(addressOf(await api("POST", "/api/sheets", { body, repeatable: true })));
    leaving = true;
  } catch (error) {
    find("#start-problem").textContent = reasonFor(error);
  } finally {
    // A second tap while the sheet loads would start another.
    start.disabled = leaving;
  }
});
addEventListener("pageshow", () => {
  start.disabled = false;
});

find("#print-blank").addEventListener("click", async () => (await rules.settled()) && print());
offerUpload();
