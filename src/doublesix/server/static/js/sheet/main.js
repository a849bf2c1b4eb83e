// The scoresheet's page, for whoever keeps it and for those who follow.

import { announce, toastRefusal } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { Connection } from "../shared/connection.js";
import { el, fill, find, icon } from "../shared/dom.js";
import { redraw } from "../shared/redraw.js";
import { savedSheets } from "../shared/saved.js";
import { _, named } from "../shared/strings.js";
import { chart } from "./chart.js";
import { leaderChoices, openEntry } from "./entry.js";
import { Keeper } from "./keeper.js";
import { openNames } from "./names.js";
import { matchTitle, writtenPaper } from "./paper.js";
import { currentLeader, latestNews, Scoreboard, whatNext } from "./scoreboard.js";
import { offerSharing } from "./sharing.js";
import { addressOf } from "./starting.js";
import { currentIndex, namesSeats, sideNames, sideOf, withRound } from "./state.js";

/** @import { State } from "./state.js" */

const main = find("#main");
const id = main.dataset.sheet ?? "";
const address = `/api/sheets/${id}`;
const whoLeads = find("#who-led select", HTMLSelectElement);
const troubles = { unsaved: "", offline: "" };

let { state, token } = await open();
const keeper =
  token === null
    ? null
    : new Keeper({ address, token, state: () => state, show, report: (unsaved) => report({ unsaved }) });
const scoreboard = new Scoreboard(keeper && call);

/** A token in the address is checked before it replaces one that this browser holds. */
async function open() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("key");
  for (const token of [linked, savedSheets.get(id)?.token]) {
    if (!token || !/^[\w-]+$/.test(token)) continue;
    const state = await api("GET", address, { token });
    if (!state.keeper) continue;
    if (savedSheets.save(id, { token })) history.replaceState(null, "", location.pathname);
    return { state: /** @type {State} */ (state), token };
  }
  return { state: /** @type {State} */ (await api("GET", address)), token: null };
}

/** A change arrives twice, as a reply and over the socket, in either order. @param {State} next */
function show(next) {
  if (next.seq > state.seq) {
    state = next;
    draw();
    const sum = state.scored.at(-1)?.explanation;
    const parts = [latestNews(state), sum && `${sum}.`, `${totals().join(", ")}.`, whatNext(state)[0]];
    const say = () => announce(parts.filter(Boolean).join(" "));
    // What is said inside a dialog is lost as it closes, and these two close once their change is saved.
    const closing = document.querySelector("#entry[open], #names[open]");
    if (closing) closing.addEventListener("close", say, { once: true });
    else say();
  }
  find("#undo").ariaDisabled = String(!keeper?.canUndo);
}

function totals() {
  return sideNames(state).map((name, side) => named(name, state.scores[side]));
}

function draw() {
  const title = matchTitle(state.title, state.sheet.rules.target);
  const won = state.won_in !== null;
  find("#title").textContent = title;
  document.title = `${state.scores.join("–")} · ${title}`;
  scoreboard.show(state);
  const sum = state.scored.at(-1)?.explanation;
  fill(find("#latest"), latestNews(state), sum && el("span", {}, ` ${sum}`));
  const [headline, rest] = whatNext(state);
  fill(find("#next"), el("strong", {}, won && icon("trophy"), headline), " ", rest);
  main.classList.toggle("won", won);

  const focused = document.activeElement?.closest("#paper button")?.getAttribute("value");
  fill(find("#paper"), writtenPaper(state, keeper && ((index) => openEntry(keeper, state, index))));
  if (focused) main.querySelector(`#paper button[value="${focused}"]`)?.closest("button")?.focus();
  fill(find("#chart"), state.scored.length > 0 && chart(state));
  fill(
    find("#sentences"),
    state.sentences.map((sentence) => el("li", {}, sentence)),
  );
  if (keeper) drawForKeeper(keeper, title, won);
}

/** @param {Keeper} keeper @param {string} title @param {boolean} won */
function drawForKeeper(keeper, title, won) {
  const { sheet } = state;
  const leader = currentLeader(state);
  const told = sheet.rounds[currentIndex(sheet)]?.leader != null;
  find("#who-led").hidden = won || !namesSeats(sheet) || (leader !== null && !told);
  fill(whoLeads, leaderChoices(sheet.players, leader));
  find("#ending").hidden = won;
  find("#again").hidden = !won;

  /** @param {string} name @param {number} seat */
  const ending = (name, seat) =>
    el(
      "button",
      {
        type: "button",
        class: "button",
        "data-side": sideOf(state, seat),
        onclick: () => openEntry(keeper, state, currentIndex(state.sheet), seat),
      },
      el("span", {}, name),
    );
  // The buttons outlive a round, so that focus can return to one.
  redraw(find(".ending-choices"), sheet.players, () => sheet.players.map(ending));

  savedSheets.save(id, { title, detail: totals().join(" · ") });
}

/** @param {number} side @param {number} points */
function call(side, points) {
  keeper
    ?.change((sheet) => {
      const index = currentIndex(sheet);
      const before = sheet.rounds[index]?.in_play ?? [];
      const in_play = state.sides.map((_names, each) => (before[each] ?? 0) + (each === side ? points : 0));
      return withRound(sheet, index, { in_play });
    })
    .catch(toastRefusal);
}

/** @param {Partial<typeof troubles>} news */
function report(news) {
  Object.assign(troubles, news);
  find("#trouble").textContent = troubles.unsaved || troubles.offline;
  find("#entry-waiting").textContent = troubles.unsaved;
}

/** @param {Keeper} keeper */
function startKeeping(keeper) {
  for (const control of document.querySelectorAll(".for-keeper")) control.removeAttribute("hidden");
  find("#undo").addEventListener("click", () => keeper.undo().catch(toastRefusal));
  find("#blocked").addEventListener("click", () => openEntry(keeper, state, currentIndex(state.sheet)));
  find("#rename").addEventListener("click", () => openNames(keeper, state.sheet));
  whoLeads.addEventListener("change", () => {
    const leader = whoLeads.value ? Number(whoLeads.value) : null;
    keeper.change((sheet) => withRound(sheet, currentIndex(sheet), { leader })).catch(toastRefusal);
  });
  find("#again button").addEventListener("click", () =>
    api("POST", "/api/sheets", { body: { ...state.sheet, rounds: [] } })
      .then((started) => location.assign(addressOf(started)))
      .catch(toastRefusal),
  );
}

/** A phone lying on the table should not lock between rounds. Browsers allow this only over HTTPS. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

if (keeper) startKeeping(keeper);
find("#following").hidden = keeper !== null;
find("#print").addEventListener("click", () => {
  find("#menu", HTMLDialogElement).close();
  print();
});
offerSharing(token);
draw();
show(state);
main.ariaBusy = "false";
new Connection(`${address}/live`, {
  greeting: () => ({}),
  onMessage(next) {
    report({ offline: "" });
    show(next);
  },
  onLost: (reason) =>
    report({ offline: reason ?? _("The connection is lost, so the score may be behind. Trying again…") }),
}).open();
keepAwake();
document.addEventListener("visibilitychange", keepAwake);
