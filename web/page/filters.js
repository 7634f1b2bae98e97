// The choice of episodes, which Episodes and Runs share. It lives in the page's address.

/** @import {Query} from "./address.js" */
/** @import {Visit} from "./types.js" */
import { addressOf, rewriteAddress } from "./address.js";
import { field, fill, form, h, select } from "./dom.js";
import { capitalised, ruleNames, taskNames } from "./words.js";

const HOUR = 3_600_000;
/** @type {Map<string, number>} */
const PERIODS = new Map([
  ["hour", HOUR],
  ["day", 24 * HOUR],
  ["week", 7 * 24 * HOUR],
]);
/** @type {Map<string, Query>} */
const OUTCOMES = new Map([
  ["success", { done: true, success: true }],
  ["failure", { done: true, success: false }],
  ["playing", { done: false }],
]);

export class Filters {
  /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
  #controls;
  #known = { run: h("datalist", { id: "known-run" }), agent: h("datalist", { id: "known-agent" }) };

  /**
   * @param {"episodes" | "runs"} section
   * @param {Visit} visit
   * @param {() => void} onChange
   */
  constructor(section, { info, query, signal }, onChange) {
    /** @param {string} name */
    const label = (name) =>
      h("input", {
        type: "search",
        list: `known-${name}`,
        placeholder: "any",
        value: query.get(name) ?? "",
      });
    /**
     * @param {string} name
     * @param {(string | [string, string])[]} choices
     */
    const choice = (name, choices) => select([["", "any"], ...choices], query.get(name));
    this.#controls = {
      run: label("run"),
      agent: label("agent"),
      task: choice("task", [...taskNames(info), "custom"]),
      rules: choice("rules", ruleNames(info)),
      // A leaderboard of successes alone would mislead.
      ...(section === "episodes" && { outcome: choice("outcome", [...OUTCOMES.keys()]) }),
      begun: choice(
        "begun",
        [...PERIODS.keys()].map((period) => [period, `in the last ${period}`]),
      ),
    };
    const address = () => addressOf(section, "", this.chosen());
    let applied = address();
    const apply = () => {
      if (signal.aborted || address() === applied) return;
      applied = address();
      rewriteAddress(applied);
      onChange();
    };
    const fields = Object.entries(this.#controls).map(([name, node]) =>
      field(capitalised(name), node),
    );
    this.node = form(
      apply,
      { class: "fields", role: "search", "aria-label": "Filters" },
      ...fields,
      ...Object.values(this.#known),
    );
    this.node.addEventListener("change", apply);
    // Emptying a search field by its cross or by Escape is no "change" until it loses the focus.
    this.node.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.value === "") apply();
    });
  }

  /** As in the page's address. */
  chosen() {
    return Object.fromEntries(
      Object.entries(this.#controls).map(([name, { value }]) => [name, value]),
    );
  }

  /**
   * As the gateway takes them.
   * @returns {Query}
   */
  query() {
    const { outcome = "", begun = "", ...labels } = this.chosen();
    const period = PERIODS.get(begun);
    // To the minute, so that the gateway can give a large leaderboard again.
    const since = period && Math.floor((Date.now() - period) / 60_000) * 60_000;
    return { ...labels, ...OUTCOMES.get(outcome), since };
  }

  /**
   * Offers labels for completion.
   * @param {"run" | "agent"} name
   * @param {(string | null)[]} labels
   */
  suggest(name, labels) {
    const list = this.#known[name];
    const all = new Set([...[...list.options].map(({ value }) => value), ...labels]);
    fill(list, ...[...all].map((value) => value && h("option", { value })));
  }

  /** What to show where nothing matches. */
  nothing() {
    const hint = [
      "No episodes yet. Play one, or run ",
      h("code", {}, "layoutenv eval --broker …"),
      ".",
    ];
    const filtered = Object.values(this.chosen()).some(Boolean);
    return h(
      "p",
      { class: "card empty" },
      ...(filtered ? ["No episode matches these filters."] : hint),
    );
  }
}
