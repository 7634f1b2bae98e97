// Running what waits for the gateway, so that no failure goes untold.

import { button, fill, h } from "./dom.js";

const alerts = /** @type {HTMLElement} */ (document.getElementById("alerts"));
const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));

const PATIENT_MILLISECONDS = 2000;
let overdue = 0;

/**
 * Says so while a reply is slow in coming, as when the gateway waits for a broker or a worker.
 * @template T
 * @param {Promise<T>} reply
 */
export function awaited(reply) {
  let isOverdue = false;
  const timer = setTimeout(() => {
    isOverdue = true;
    if (++overdue === 1) fill(waiting, h("p", { class: "notice" }, "Waiting for the server…"));
  }, PATIENT_MILLISECONDS);
  return reply.finally(() => {
    clearTimeout(timer);
    if (isOverdue && --overdue === 0) fill(waiting);
  });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export const clearAlert = () => fill(alerts);

/** @param {unknown} error */
function showAlert(error) {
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
 * What stands in place of something that could not be loaded.
 * @param {unknown} error
 * @param {() => unknown} retry
 * @param {...Node} others Further ways on.
 */
export const failureCard = (error, retry, ...others) =>
  h(
    "div",
    { class: "card empty stack", role: "alert" },
    h("h1", {}, "This cannot be shown"),
    h("p", {}, messageOf(error)),
    h("div", { class: "row" }, button({}, retry, "Try again"), ...others),
  );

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
  #emptied = Promise.resolve();

  get busy() {
    return this.#waiting.length > 0;
  }

  /**
   * Resolves when the queue is empty again, whether the work was done or dropped.
   * @param {() => Promise<void>} work
   */
  add(work) {
    if (this.#waiting.push(work) === 1) this.#emptied = this.#run();
    return this.#emptied;
  }

  async #run() {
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
