// The home page: one click starts the game last played, or any other, against bots.

import { toastRefusal } from "../shared/announce.js";
import { find } from "../shared/dom.js";
import { checkRules, rememberedRules, rememberRules } from "../shared/house-rules.js";
import { recall } from "../shared/storage.js";
import { listOf, ngettext } from "../shared/strings.js";
import { showSaved } from "./saved-games.js";
import { startTable } from "./start.js";

const playNow = find("#play-now");
const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-game]")]);
const levels = new Map(
  [...find("#levels", HTMLDataListElement).options].map(({ value, text }) => [value, text]),
);
let starting = false;

function usualCard() {
  return cards.find((card) => card.dataset.game === recall("played").game) ?? cards[0];
}

/** The game by this browser's house rules, against the bots last chosen. @param {HTMLElement} card */
async function planFor(card) {
  const game = card.dataset.game ?? "";
  const { settled } = await checkRules(game, rememberedRules(game));
  const lastChosen = recall("table").seats;
  const bots = Array.from({ length: (settled?.players ?? 1) - 1 }, (_none, index) => {
    const player = lastChosen?.[index]?.player;
    return { player: levels.has(player) ? player : playNow.dataset.level };
  });
  return { settled, bots };
}

/** @param {HTMLElement} card */
async function play(card) {
  if (starting) return;
  starting = true;
  try {
    const { settled, bots } = await planFor(card);
    if (!settled) return location.assign(`/new?game=${card.dataset.game}`);
    rememberRules(settled);
    await startTable(settled, bots);
  } catch (error) {
    starting = false;
    toastRefusal(error);
  }
}

async function describeUsualGame() {
  const card = usualCard();
  const { settled, bots } = await planFor(card);
  if (!settled) return;
  const fields = {
    game: find("h3", HTMLElement, card).textContent,
    levels: listOf([...new Set(bots.map(({ player }) => levels.get(player) ?? ""))]),
  };
  find("#play-now-game").textContent =
    Object.keys(settled.rules).length > 1
      ? ngettext(
          "{game} by your house rules, with {n} bot ({levels})",
          "{game} by your house rules, with {n} bots ({levels})",
          bots.length,
          fields,
        )
      : ngettext("{game}, with {n} bot ({levels})", "{game}, with {n} bots ({levels})", bots.length, fields);
}

function refresh() {
  starting = false;
  Promise.all([describeUsualGame(), showSaved()]).catch(toastRefusal);
}

playNow.addEventListener("click", () => play(usualCard()));
for (const card of cards) {
  find("a[href^='/new']", HTMLElement, card).addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    play(card);
  });
}
addEventListener("pageshow", (event) => event.persisted && refresh());
addEventListener("storage", (event) => {
  if (event.key?.endsWith("house-rules")) describeUsualGame().catch(toastRefusal);
});
refresh();
