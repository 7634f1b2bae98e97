// Running what waits for the gateway, so that no failure goes untold.

import { button, fill, h } from "./dom.js";

const alerts = /** @type {HTMLElement} */ (document.getElementById("alerts"));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export const clearAlert = () => fill(alerts);

/** @param {unknown} error */
export function showAlert(error) {
  fill(
    alerts,
    h(
      "div",
      { class: "notice bad" },
      h("p", {}, messageOf(error)),
      button({}, clearAlert, "Dismiss"),
    ),
  );
}

/**
 * For work of which only the latest matters. Calls that come while it runs make it run once more.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch(showAlert);
    }
    running = false;
  };
}

/** Runs work in the order given. A failure drops what was waiting behind it. */
export class Queue {
  /** @type {(() => Promise<void>)[]} */
  #waiting = [];

  get busy() {
    return this.#waiting.length > 0;
  }

  /** @param {() => Promise<void>} work */
  async add(work) {
    if (this.#waiting.push(work) > 1) return;
    clearAlert();
    try {
      for (; this.busy; this.#waiting.shift()) await this.#waiting[0]?.();
    } catch (error) {
      this.#waiting = [];
      showAlert(error);
    }
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
