// This browser's place at one table: its token, the latest state, and the commands that it can send.

import { toast, toastRefusal } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { Connection } from "../shared/connection.js";
import { savedSeats, takeSeat } from "../shared/saved.js";
import { _ } from "../shared/strings.js";

/** @import { State } from "./state.js" */

const wide = matchMedia("(orientation: landscape)");

export class Client {
  /** @type {State | null} */
  state = null;
  /** @type {string | null} */
  token;

  /**
   * @param {string} id
   * @param {(state: State) => void} onState
   * @param {(reason: string | null, final: boolean) => void} onLost
   */
  constructor(id, onState, onLost) {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const handedOver = fragment.get("seat");
    this.id = id;
    this.invite = fragment.get("invite");
    this.token = savedSeats.get(id)?.token ?? null;
    if (handedOver) this.#keep(handedOver);
    this.connection = new Connection(this.path("/live"), {
      greeting: () => ({ token: this.token, shape: wide.matches ? "landscape" : "portrait" }),
      onMessage: (state) => {
        const before = this.state;
        this.state = state;
        if (this.token && state.seat === null && before?.seat !== null) {
          this.standUp();
          for (const dialog of document.querySelectorAll("dialog")) dialog.close();
          toast(_("This device no longer holds a seat here, so you are watching."));
        }
        if (before && !before.rematch && state.rematch && state.seat !== null) this.goTo(state.rematch);
        else onState(state);
      },
      onLost,
    });
    wide.addEventListener("change", () => this.connection.greet());
    addEventListener("hashchange", () => location.reload());
  }

  /** @param {string} route */
  path(route) {
    return `/api/tables/${encodeURIComponent(this.id)}${route}`;
  }

  /** Throws a `Refusal`. @param {string} method @param {string} route @param {object} [body] */
  ask(method, route, body) {
    if (method !== "GET") this.connection.expectNews();
    return api(method, this.path(route), { body, token: this.token });
  }

  /**
   * Gives the reply, or shows the refusal and gives undefined. What it changes arrives by the socket.
   * @param {string} method @param {string} route @param {object} [body]
   */
  async send(method, route, body) {
    try {
      return await this.ask(method, route, body);
    } catch (error) {
      toastRefusal(error);
    }
  }

  /** @param {string} token */
  sit(token) {
    this.#keep(token);
    this.connection.greet();
  }

  /** Forgets a token that no longer holds a seat. */
  standUp() {
    if (savedSeats.get(this.id)?.token === this.token) savedSeats.forget(this.id);
    this.token = null;
  }

  /** Moves to a table where the same token holds. @param {string} id */
  goTo(id) {
    location.assign(this.token ? takeSeat(id, this.token) : `/t/${id}`);
  }

  /** @param {string} token */
  #keep(token) {
    this.token = token;
    history.replaceState(null, "", takeSeat(this.id, token));
  }
}
