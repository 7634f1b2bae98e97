// Numbers, actions and outcomes as the page writes them.

/** @import {Action, Info, Summary} from "./types.js" */
import { h } from "./dom.js";

const LEAST_SHOWN = 0.0005;

export const NO_ORACLES = "This server runs with --no-oracles, which keeps its leaderboard fair.";

/** @param {number} value */
export const fixed = (value) =>
  (Math.abs(value) < LEAST_SHOWN ? 0 : value).toFixed(3).replace("-", "−");

/** @param {number} change */
export const signed = (change) => (change >= LEAST_SHOWN ? "+" : "") + fixed(change);

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();

/**
 * The class for a change, where a gain is good.
 * @param {number} gain
 */
export function toneOf(gain) {
  if (Math.abs(gain) < LEAST_SHOWN) return "muted";
  return gain > 0 ? "good" : "bad";
}

/**
 * @param {Info} info
 * @param {string} metric
 * @param {number} change
 */
export const metricTone = (info, metric, change) =>
  toneOf(info.penalties.includes(metric) ? -change : change);

/**
 * Such as "MOVE 2 LEFT SMALL", as the commands write it.
 * @param {Action} action
 */
export function actionText({ action, element_id, param, magnitude }) {
  if (action === "NO_OP") return action;
  const text = `${action} ${element_id} ${param}`;
  return action === "MOVE" || action === "RESIZE" ? `${text} ${magnitude}` : text;
}

/** @param {Summary} episode */
export function outcomeTag({ done, success }) {
  if (!done) return h("span", { class: "tag" }, "playing");
  return h("span", { class: success ? "tag good" : "tag bad" }, success ? "success" : "failure");
}

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} milliseconds */
export const timeText = (milliseconds) => TIME.format(milliseconds);

/**
 * From the easiest.
 * @param {Info} info
 */
export const taskNames = (info) =>
  Object.entries(info.tasks)
    .sort(([, a], [, b]) => a.max_elements - b.max_elements)
    .map(([name]) => name);

/**
 * With their versions, without their short names.
 * @param {Info} info
 */
export const ruleNames = (info) => info.rules.filter((name) => /-v\d+$/.test(name));
