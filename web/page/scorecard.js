// Q, its curve, and the metrics behind it.

/** @import {Info, Score} from "./types.js" */
import { Curve } from "./curve.js";
import { fill, h, place } from "./dom.js";
import { capitalised, fixed, metricTone, signed, toneOf } from "./words.js";

export class Scorecard {
  #headline = h("div", { class: "headline" });
  #caption = h("p", { class: "muted caption" });
  #metrics = h("dl", { class: "metrics" });
  #curve;
  #info;
  #threshold;

  /**
   * @param {Info} info
   * @param {string} task
   * @param {(step: number) => void} [onScrub]
   */
  constructor(info, task, onScrub) {
    this.#info = info;
    this.#threshold = info.tasks[task]?.threshold;
    this.#curve = new Curve(onScrub);
    this.node = h(
      "section",
      { class: "card stack scorecard", "aria-label": "Score" },
      h("h2", {}, "Quality"),
      this.#headline,
      this.#curve.node,
      h("div", { class: "row apart" }, h("h2", {}, "Metrics"), this.#caption),
      this.#metrics,
    );
  }

  /**
   * @param {Score[]} scores From the start's.
   * @param {number} step Which of them to show.
   * @param {Score} [next] Shows the changes to this, in place of those from the step before.
   */
  show(scores, step, next) {
    const [start, now] = [scores[0], scores[step]];
    if (!start || !now) return;
    const gain = now.quality_score - start.quality_score;
    fill(
      this.#headline,
      h("strong", { title: "Q" }, fixed(now.quality_score)),
      h("span", { class: `tag ${toneOf(gain)}` }, `${signed(gain)} so far`),
    );
    const qualities = scores.map((score) => score.quality_score);
    this.#curve.show(qualities, step, this.#threshold);

    const [before, after] = next ? [now, next] : [scores[step - 1] ?? now, now];
    fill(this.#caption, next ? "if you take this action" : step > 0 && `change in step ${step}`);
    const rows = Object.entries(now.metrics).map(([metric, value]) =>
      this.#row(metric, value, before.metrics[metric] ?? 0, after.metrics[metric] ?? 0),
    );
    fill(this.#metrics, ...rows);
  }

  /**
   * @param {string} metric
   * @param {number} value
   * @param {number} before
   * @param {number} after
   */
  #row(metric, value, before, after) {
    const tone = metricTone(this.#info, metric, after - before);
    const better = this.#info.penalties.includes(metric) ? "lower" : "higher";
    const bar = h("dd", { class: `bar ${tone}`, "aria-hidden": "true" });
    return h(
      "div",
      {},
      h("dt", {}, capitalised(metric), h("small", {}, `${better} is better`)),
      h("dd", { class: "number" }, fixed(value)),
      h("dd", { class: `number ${tone}` }, tone === "muted" ? "" : signed(after - before)),
      place(bar, { low: Math.min(before, after), high: Math.max(before, after) }),
    );
  }
}
