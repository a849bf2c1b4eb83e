// Drives rules_form.html. The server says what the choices mean, which options matter and what clashes.

import { toast, toastRefusal } from "./announce.js";
import { el, fill, find } from "./dom.js";
import {
  asQuery,
  checkRules,
  lastGame,
  rememberedRules,
  rememberRules,
  rulesAddress,
} from "./house-rules.js";
import { copyLink } from "./share.js";
import { _, listOf, ngettext } from "./strings.js";

/** @import { Settled, Verdict } from "wire" */
/** @import { Changes } from "./house-rules.js" */

export class RulesForm {
  #root = find("#rules-form");
  #problem = find(".rules-problem");
  #games;
  #onChange;
  #game = "";
  #described = "";
  /** @type {HTMLElement | undefined} */
  #lastEdited;
  /** @type {Changes} */
  #changes = {};
  /** @type {Promise<Settled | null>} */
  #latest = Promise.resolve(null);

  /**
   * Starts from the rules in the page's address, else from those last chosen in this browser.
   * @param {{points?: boolean, onChange?: (settled: Settled | null) => void}} [options]
   *   `points` leaves out what is played for chips; `onChange` gets null while the rules make no game
   */
  constructor({ points = false, onChange = () => {} } = {}) {
    this.#onChange = onChange;
    const forChips = "label:has([data-award=pot]), [name=award] [value=pot], [name=draw] [value=buy]";
    if (points) for (const choice of this.#root.querySelectorAll(forChips)) choice.remove();
    this.#games = this.#radios("game");

    this.#root.addEventListener("input", (event) =>
      this.#edited(/** @type {HTMLInputElement} */ (event.target)),
    );
    // A refusal must not be folded away with the option that it stands under.
    const details = find(".house-rules", HTMLDetailsElement);
    details.addEventListener("toggle", () => details.open || details.after(this.#problem));
    find("[data-does=reset]").addEventListener("click", () => this.set(this.#game, {}));
    find("[data-does=copy]").addEventListener("click", () => this.#copy());
    this.#start();
  }

  /** The rules once the latest edit has been checked. If they make no game, shows why and gives null. */
  async settled() {
    const settled = await this.#checked();
    if (settled) rememberRules(settled);
    return settled;
  }

  /** @param {string} game @param {Changes} changes */
  async set(game, changes) {
    this.#game = game;
    this.#changes = changes;
    const settled = await this.#check();
    if (settled) rememberRules(settled);
    // The address must not bring back the rules of a link after they have been changed.
    if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  }

  async #checked() {
    const settled = (await this.#latest) ?? (await this.#check());
    if (!settled) this.#problem.scrollIntoView({ block: "center" });
    return settled;
  }

  async #copy() {
    const settled = await this.#checked();
    if (settled) {
      copyLink(`${location.origin}${location.pathname}?${asQuery({ game: settled.game, ...settled.rules })}`);
    } else if (this.#problem.hasChildNodes()) {
      toast(_("Nothing was copied, because these rules do not make a game yet."), { error: true });
    }
  }

  #start() {
    const query = new URLSearchParams(location.search);
    const linked = query.get("game");
    // A link that has been passed on may have gained parameters that are not ours.
    const options = [...this.#root.querySelectorAll("[data-option]")].map((field) =>
      field.getAttribute("data-option"),
    );
    const changes = Object.fromEntries([...query].filter(([name]) => options.includes(name)));
    const games = this.#games.map((radio) => radio.value);
    if (linked && !games.includes(linked)) {
      const choices = listOf(this.#games.map((radio) => radio.parentElement?.textContent ?? ""));
      toast(_("This link names a game that is not here. The games are {choices}.", { choices }), {
        error: true,
      });
    }
    this.#game = [linked, lastGame()].find((game) => game && games.includes(game)) ?? games[0];
    const inLink = linked === this.#game && Object.keys(changes).length > 0;
    this.#changes = inLink ? changes : rememberedRules(this.#game);
    this.#check();
  }

  /** @param {HTMLInputElement} control */
  #edited(control) {
    const { name, value } = control;
    this.#lastEdited = control;
    if (name === "game") return this.set(value, rememberedRules(value));
    const { [name]: _before, ...others } = this.#changes;
    return this.set(this.#game, value.trim() ? { ...others, [name]: value } : others);
  }

  #check() {
    this.#showGame();
    this.#root.ariaBusy = "true";
    /** @type {Promise<Settled | null>} */
    const checking = checkRules(this.#game, this.#changes)
      .catch(toastRefusal)
      .then((verdict) => {
        if (checking !== this.#latest) return this.#latest;
        if (verdict) this.#show(verdict);
        this.#onChange(verdict?.settled ?? null);
        this.#root.ariaBusy = "false";
        return verdict?.settled ?? null;
      });
    this.#latest = checking;
    return checking;
  }

  #showGame() {
    const chosen = this.#games.find((radio) => radio.value === this.#game) ?? this.#games[0];
    chosen.checked = true;
    if (this.#described !== this.#game) this.#describe(chosen.dataset.summary ?? "", this.#changes);
    for (const radio of this.#radios("players")) {
      radio.parentElement?.classList.toggle("unusual", !chosen.dataset.players?.includes(radio.value));
    }
  }

  /** @param {string} summary @param {Changes} changes */
  #describe(summary, changes) {
    this.#described = this.#game;
    find(".game-summary").textContent = summary;
    find(".game-rules", HTMLAnchorElement).href = rulesAddress(this.#game, changes);
  }

  /** @param {Verdict} verdict */
  #show(verdict) {
    const { values, usual, shown, problem, settled } = verdict;
    // Only what differs is kept, so that the rest follows the number of players.
    if (settled) {
      this.#changes = settled.rules;
      this.#describe(settled.summary, settled.rules);
    }
    for (const radio of this.#radios("players")) radio.checked = Number(radio.value) === values.players;
    for (const field of this.#root.querySelectorAll(".option-group .field")) {
      const control = /** @type {HTMLInputElement} */ (find("[name]", HTMLElement, field));
      const { name } = control;
      const typing = control.matches("input:focus");
      if (!typing) control.value = String(this.#changes[name] ?? values[name] ?? "");
      control.ariaInvalid = String(problem?.options.includes(name) ?? false);
      field.toggleAttribute("hidden", !(name in shown));
      field.classList.toggle("changed", values[name] !== usual[name]);
      find("small", HTMLElement, field).textContent = shown[name] ?? "";
    }
    const changed = this.#root.querySelectorAll(".changed:not([hidden])").length;
    const badge = find(".house-rules .badge");
    badge.hidden = !changed;
    badge.textContent = ngettext("{n} change", "{n} changes", changed);
    this.#showProblem(verdict);
  }

  /** Puts the refusal under the option just changed, where the reader is looking. @param {Verdict} verdict */
  #showProblem({ problem, fixes }) {
    if (this.#problem.contains(document.activeElement))
      (this.#lastEdited ?? find(".house-rules summary")).focus();
    if (!problem) return fill(this.#problem);
    const field = this.#lastEdited?.closest("[data-option]:not([hidden])");
    (field ?? find(".house-rules")).after(this.#problem);
    // A page may keep the whole form folded away.
    this.#root.closest("details")?.setAttribute("open", "");
    /** @param {string[]} labels @param {Changes} changes */
    const offer = (labels, changes) =>
      el(
        "button",
        { type: "button", class: "button", onclick: () => this.set(this.#game, changes) },
        labels.map((label) => el("span", {}, label)),
      );
    fill(
      this.#problem,
      el("p", {}, problem.message),
      fixes.length > 0 && el("p", { class: "small" }, _("Any of these will work:")),
      fixes.map(({ labels, changes }) => offer(labels, { ...this.#changes, ...changes })),
      fixes.length === 0 && offer([_("Back to the usual rules")], {}),
    );
  }

  /** @param {string} name */
  #radios(name) {
    return /** @type {HTMLInputElement[]} */ ([...this.#root.querySelectorAll(`[name=${name}]`)]);
  }
}
