// The form with which an invited guest sits down, alone or with someone who shares their device.

import { toast } from "../shared/announce.js";
import { reasonFor } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { preferences, setPreferences } from "../shared/preferences.js";
import { _ } from "../shared/strings.js";

/** @import { Client } from "./client.js" */

export class JoinForm {
  #client;
  #form = find("#join");
  #name = find("#join-name", HTMLInputElement);
  #bring = find("#bring input", HTMLInputElement);
  #companion = find("#companion input", HTMLInputElement);
  #sending = false;
  /** Until this visitor has had a seat, or has been told that it is too late for one. */
  #hoping = true;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.#name.value = preferences().name;
    this.#bring.addEventListener("change", () => {
      this.#showCompanion();
      if (this.#bring.checked) (this.#name.value ? this.#companion : this.#name).focus();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#sending && !client.token) this.#join();
    });
  }

  /** @param {number} seats how many this visitor could take */
  show(seats) {
    const appearing = this.#form.hidden && seats > 0;
    this.#form.hidden = !seats;
    // Once chosen it stays, so that nobody is left out unawares when another guest takes a seat.
    find("#bring").hidden = seats < 2 && !this.#bring.checked;
    if (appearing) this.#name.focus();
    this.#tellIfLate();
  }

  /** Taking the last seat may start the match, and that news can arrive before the seat does. */
  #tellIfLate() {
    const { state, token, invite } = this.#client;
    if (token) this.#hoping = false;
    const started = state?.status === "playing" || state?.status === "round-over";
    if (!invite || !started || !this.#hoping || this.#sending) return;
    this.#hoping = false;
    toast(_("The match has started without you, so you are watching."));
  }

  #showCompanion() {
    find("#companion").hidden = this.#companion.disabled = !this.#bring.checked;
  }

  async #join() {
    const problem = find("#join-problem");
    const name = this.#name.value.trim();
    const sharing = this.#bring.checked ? [this.#companion.value] : [];
    problem.textContent = "";
    this.#sending = true;
    try {
      const { token } = await this.#client.ask("POST", "/join", {
        name,
        sharing,
        invite: this.#client.invite,
      });
      setPreferences({ name });
      this.#client.sit(token);
    } catch (error) {
      problem.textContent = reasonFor(error);
    } finally {
      this.#sending = false;
      this.#tellIfLate();
    }
  }
}
