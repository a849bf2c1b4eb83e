// The strip above the hand: whose turn it is, and the buttons for whatever must be decided.

import { el, find, icon } from "../shared/dom.js";
import { redraw } from "../shared/redraw.js";
import { _, ngettext, pgettext } from "../shared/strings.js";
import { bidControls } from "./auction.js";
import { isMyTurn } from "./state.js";
import { asLaid, questionText } from "./turn.js";
import { endPhrase, turnPhrase } from "./words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Play, State } from "./state.js" */
/** @import { Question, Turn } from "./turn.js" */

/** @param {State} state @param {Turn} turn @param {Board} board */
export function showPrompt(state, turn, board) {
  const prompt = find("#prompt");
  const { question } = turn;
  const moves = state.legal_moves;
  prompt.classList.toggle("mine", isMyTurn(state));
  prompt.ariaBusy = String(turn.busy);
  redraw(prompt, [turnPhrase(state), question, moves], () => {
    if (question) return questionControls(state, question, turn, board);
    if (moves.length && state.page.chips?.bidding) return bidControls(moves, (move) => turn.send(move));
    if (moves.length && !state.page.me.plays.length) return stuckControls(state, turn);
    return [el("p", { class: "phrase" }, turnPhrase(state))];
  });
}

/** @param {State} state @param {Turn} turn */
function stuckControls({ legal_moves: moves, page: { chips } }, turn) {
  const only = moves.length === 1;
  const draw = chips
    ? ngettext("Buy for {n} chip", "Buy for {n} chips", chips.price)
    : pgettext("move", "Draw");
  const look = only ? "button primary" : "button";
  return [
    only && el("p", { class: "phrase" }, _("No tile fits")),
    moves.includes("draw") && el("button", { id: "draw", class: look, onclick: () => turn.draw() }, draw),
    moves.includes("pass") &&
      el("button", { id: "knock", class: look, onclick: () => turn.send("pass") }, pgettext("move", "Knock")),
  ];
}

/** @param {State} state @param {Question} question @param {Turn} turn @param {Board} board */
function questionControls(state, question, turn, board) {
  /** @param {Play} play */
  function answer(play) {
    const end = state.page.ends.find(({ letter }) => letter === play.end);
    const byEnd = question.about === "end" && end;
    const aim = () => {
      if (!byEnd) board.offer([asLaid(play)]);
      board.aim(play.end);
    };
    const attributes = {
      class: "button answer",
      "data-key": byEnd ? end.letter : play.facing,
      "aria-label": byEnd ? endPhrase(end) : _("{number} faces out", { number: play.facing ?? "" }),
      onclick: () => turn.answer(play),
      onfocus: aim,
      onpointerenter: aim,
    };
    return el(
      "button",
      attributes,
      byEnd ? [el("small", {}, end.letter), end.needs ?? end.number] : play.facing,
    );
  }

  const cancel = { class: "icon-button", "aria-label": _("Cancel"), onclick: () => turn.cancel() };
  return [
    el("p", { class: "phrase question" }, questionText(question)),
    question.answers.map(answer),
    el("button", cancel, icon("close")),
  ];
}
