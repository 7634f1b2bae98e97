// Every edit of an element against every metric.

/** @import {Effect, Info, Score} from "./types.js" */
import { h, table } from "./dom.js";
import { actionText, capitalised, metricTone, signed, toneOf } from "./words.js";

/**
 * @param {number} change
 * @param {string} tone
 */
const cell = (change, tone) =>
  h("td", { class: `number shaded ${tone}` }, tone === "muted" ? "·" : signed(change));

/**
 * The best edit first.
 * @param {Info} info
 * @param {Score} now
 * @param {Effect[]} effects
 */
export function effectsTable(info, now, effects) {
  const rows = [...effects]
    .sort((a, b) => b.quality_score - a.quality_score)
    .map((effect) => {
      const gain = effect.quality_score - now.quality_score;
      const changes = Object.entries(now.metrics).map(([metric, value]) => {
        const change = (effect.metrics[metric] ?? value) - value;
        return cell(change, metricTone(info, metric, change));
      });
      const name = h("th", { scope: "row" }, h("code", {}, actionText(effect.action)));
      return h("tr", {}, name, cell(gain, toneOf(gain)), ...changes);
    });
  const headings = ["Action", "Q", ...Object.keys(now.metrics).map(capitalised)];
  return table("Effects of each action", headings, 1, h("tbody", { class: "effects" }, ...rows));
}
