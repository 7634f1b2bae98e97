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

/** @param {unknown} value An invalid action's fields may hold anything. */
const valueText = (value) =>
  typeof value === "number" ? String(Number(value.toPrecision(4))) : JSON.stringify(value);

/**
 * Such as "MOVE 2 LEFT SMALL" or "PLACE 1+4 cx 0.5", as the commands write it.
 * @param {Action} full
 */
export function actionText(full) {
  const { action, element_id, element_ids: ids, param, magnitude, target_id: target, edits } = full;
  if (Array.isArray(edits)) return `LIST of ${edits.length}`;
  if (action === "NO_OP") return action;
  const words = [action, Array.isArray(ids) ? ids.map(valueText).join("+") : element_id];
  if (action !== "PLACE") words.push(param);
  if (action === "MOVE" || action === "RESIZE") words.push(magnitude);
  for (const name of /** @type {const} */ (["cx", "cy", "w", "h"])) {
    if ((full[name] ?? null) !== null) words.push(name, valueText(full[name]));
  }
  if ((target ?? null) !== null) {
    words.push("to", target === "canvas" ? "the canvas" : valueText(target));
  }
  return words.join(" ");
}

/**
 * Such as "standard-v2, vlm, vision track".
 * @param {Summary} episode
 */
export const rulesText = ({ rules, mode, track }) =>
  [rules, mode, track && `${track} track`].filter(Boolean).join(", ");

/** @param {number} count */
export const defectsLeft = (count) =>
  count === 0 ? "No defect is left" : `${counted(count, "defect")} left`;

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
