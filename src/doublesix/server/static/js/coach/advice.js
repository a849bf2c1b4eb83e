// The advice page: follows a round of real tiles, one tap a move.

import { Board } from "../board/board.js";
import { picture } from "../board/tile.js";
import { announce, toastRefusal } from "../shared/announce.js";
import { api, Refusal } from "../shared/api.js";
import { confirmed } from "../shared/dialogs.js";
import { el, fill, find } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { _, listOf, ngettext } from "../shared/strings.js";
import { Setup, tileButton } from "./advice-setup.js";
import { hintList, hintSentence } from "./hint.js";
import { cropped, movePicture, waiting } from "./parts.js";
import { trackerView } from "./tracker.js";

/** @import { Story } from "./advice-setup.js" */
/** @import { Move, RealTable } from "./shapes.js" */

const KEPT = "advice";

const board = new Board(find("#line"));
const setup = new Setup(tell);
const question = find("#question");
const answers = find("#answers");

/** @type {{story: Story, table: RealTable} | null} */
let now = null;
let telling = false;

/** Takes the story as the truth if the server finds it possible. @param {Story} story */
async function tell(story) {
  // A second tap would otherwise be taken as the next player's move.
  if (telling) return;
  telling = true;
  const body = { ...story, shape: "landscape" };
  /** @type {RealTable | undefined} */
  const table = await api("POST", "/api/advice/table", { body }).catch(toastRefusal);
  telling = false;
  if (!table) return;
  const fresh = !now;
  now = { story, table };
  remember(KEPT, story);
  showStage();
  if (fresh) scrollTo(0, 0);
  showTable(table);
  ask(table);
  question.focus({ preventScroll: true });
  announce(table.last);
  advise(story, table);
}

/** @param {string} move */
function play(move) {
  if (now) tell({ ...now.story, moves: [...now.story.moves, move] });
}

function showStage() {
  find("#setup").hidden = Boolean(now);
  find("#following").hidden = !now;
}

/** @param {RealTable} table */
function showTable({ layout, names, sizes, hand, turn, last }) {
  board.show(cropped(layout));
  const plate = (/** @type {number} */ size, /** @type {number} */ seat) =>
    seat > 0 &&
    el(
      "div",
      { class: seat === turn ? "held moving" : "held" },
      el("span", { class: "holder" }, names[seat]),
      el("small", {}, ngettext("{n} tile", "{n} tiles", size)),
    );
  fill(find("#other-hands"), sizes.map(plate));
  fill(
    find("#own-hand"),
    el(
      "div",
      { class: turn === 0 ? "held moving" : "held" },
      el("span", { class: "holder" }, _("You ({name})", { name: names[0] })),
      el(
        "div",
        { class: "tiles", role: "img", "aria-label": listOf(hand) || ngettext("{n} tile", "{n} tiles", 0) },
        hand.map((tile) => el("span", {}, picture(tile))),
      ),
    ),
  );
  fill(find("#last"), last);
}

/** @param {RealTable} table */
function ask(table) {
  const { turn, moves, names, owed } = table;
  if (turn === null) return pose(_("The round is over."));
  if (owed) return askDrawn(table, _("Which tiles were in the lot? Tap each."));
  if (turn === 0 && moves.length === 1 && moves[0].move === "draw") return askDrawn(table);
  if (turn === 0) return pose(_("What do you play?"), ...moves.map(moveButton));
  const tiles = new Set(moves.flatMap(({ tile }) => tile ?? []).reverse());
  pose(
    _("What did {name} do?", { name: names[turn] }),
    el(
      "div",
      { class: "tile-grid" },
      [...tiles].map((tile) => tileButton(tile, () => place(moves.filter((move) => move.tile === tile)))),
    ),
    ...moves.filter(({ tile }) => !tile).map(moveButton),
  );
}

/** @param {RealTable} table */
function askDrawn({ unseen }, text = _("Which tile did you draw?")) {
  const buttons = unseen.toReversed().map((tile) => tileButton(tile, () => play(`draw:${tile}`)));
  pose(text, el("div", { class: "tile-grid" }, buttons));
}

/** @param {Move[]} ways of playing one tile */
function place(ways) {
  if (ways.length === 1) return play(ways[0].move);
  const back = el(
    "button",
    { type: "button", class: "button quiet", onclick: () => now && ask(now.table) },
    _("Cancel"),
  );
  pose(_("Where did it go?"), ...ways.map(moveButton), back);
  question.focus({ preventScroll: true });
}

/** @param {Move} move */
function choose({ move }) {
  if (move !== "draw" || now?.table.turn !== 0) return play(move);
  askDrawn(now.table);
  question.focus({ preventScroll: true });
}

/** @param {Move} move */
function moveButton(move) {
  const attributes = { type: "button", class: "button", "data-move": move.move, onclick: () => choose(move) };
  return el("button", attributes, movePicture(move), move.name);
}

/** @param {string} text @param {...Element} choices */
function pose(text, ...choices) {
  board.offer([]);
  fill(question, text);
  fill(answers, choices);
}

/** @param {Story} story @param {RealTable} table */
async function advise(story, table) {
  const choosing = table.turn === 0 && !table.owed && table.moves.length > 1;
  const pending = waiting(_("Thinking…"));
  if (choosing) answers.prepend(pending);
  const advice = await api("POST", "/api/advice", { body: story }).catch((error) => {
    if (now?.table === table || !(error instanceof Refusal)) toastRefusal(error);
  });
  if (now?.table !== table) return;
  fill(find("#tracker"), advice?.tracker && trackerView(advice.tracker));
  find("#tracker-card").hidden = !advice?.tracker;
  if (!advice?.hint || !pending.isConnected) return pending.remove();
  const { options } = /** @type {import("./shapes.js").Hint} */ (advice.hint);
  const unlisted = table.moves.filter(({ move }) => !options.some((option) => option.move === move));
  fill(answers, hintList(advice.hint, choose), unlisted.map(moveButton));
  board.offer(options[0].ghost ? [options[0].ghost] : []);
  board.aim(options[0].ghost?.end);
  announce(hintSentence(advice.hint));
}

function leave() {
  now = null;
  remember(KEPT, {});
  fill(find("#tracker"));
  showStage();
}

find("#undo").addEventListener("click", () => {
  if (now?.story.moves.length) tell({ ...now.story, moves: now.story.moves.slice(0, -1) });
  else leave();
});
find("#restart").addEventListener("click", async () => {
  if (now?.table.turn !== null && !(await confirmed(_("Leave this round?"), _("New round")))) return;
  setup.clear();
  leave();
});

const kept = recall(KEPT);
if (kept.moves) await tell(/** @type {Story} */ (kept));
showStage();
