// The turn clock. The server keeps the time; this only counts down between its reports.

import { announce } from "../shared/announce.js";
import { fill, find, icon } from "../shared/dom.js";
import { ngettext } from "../shared/strings.js";
import { sound } from "./sounds.js";
import { isMyTurn } from "./state.js";

/** @import { State } from "./state.js" */

const HURRY = 5;
let ticking = 0;
/** @type {number | null} */
let warnedAt = null;

/** @param {State} state */
export function showClock(state) {
  const clock = find("#clock");
  clearInterval(ticking);
  clock.hidden = state.time_left === null;
  if (state.time_left === null) return;
  const deadline = performance.now() + state.time_left * 1000;

  function tick() {
    const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    fill(clock, icon("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    clock.classList.toggle("hurry", left <= HURRY);
    if (left > HURRY || !isMyTurn(state) || warnedAt === state.seq) return;
    warnedAt = state.seq;
    sound("turn");
    announce(ngettext("{n} second left.", "{n} seconds left.", left));
  }
  tick();
  ticking = setInterval(tick, 250);
}
