// Q, its curve, and the metrics behind it.

/** @import {Info, Score, ShownScore, Summary} from "./types.js" */
import { hasBrief } from "./conditions.js";
import { Curve } from "./curve.js";
import { fill, h, place } from "./dom.js";
import { capitalised, fixed, metricTone, signed, toneOf } from "./words.js";

/**
 * @param {ShownScore} score
 * @returns {score is Score}
 */
export const isShown = (score) => score.quality_score !== null;

export class Scorecard {
  #headline = h("div", { class: "headline" });
  #caption = h("p", { class: "muted caption" });
  #metrics = h("dl", { class: "metrics" });
  #curve;
  #info;
  #summary;

  /**
   * @param {Info} info
   * @param {Summary} summary
   * @param {(step: number) => void} [onScrub]
   */
  constructor(info, summary, onScrub) {
    this.#info = info;
    this.#summary = summary;
    this.#curve = new Curve(onScrub);
    this.node = h(
      "section",
      { class: "card stack scorecard", "aria-label": "Score" },
      h("div", { class: "stack" }, h("h2", {}, "Quality"), this.#headline, this.#curve.node),
      h(
        "div",
        { class: "stack" },
        h("div", { class: "row apart" }, h("h2", {}, "Metrics"), this.#caption),
        this.#metrics,
      ),
    );
  }

  /**
   * @param {ShownScore[]} all From the start's. While any is hidden, so is the card.
   * @param {number} step Which of them to show.
   * @param {Score} [next] Shows the changes to this, in place of those from the step before.
   */
  show(all, step, next) {
    const scores = all.filter(isShown);
    this.node.hidden = scores.length < all.length;
    const [start, now] = [scores[0], scores[step]];
    if (!start || !now || this.node.hidden) return;
    const gain = now.quality_score - start.quality_score;
    fill(
      this.#headline,
      h("strong", { title: "Q" }, fixed(now.quality_score)),
      h("span", { class: `tag ${toneOf(gain)}` }, `${signed(gain)} so far`),
    );
    const qualities = scores.map((score) => score.quality_score);
    this.#curve.show(qualities, step, this.#success(start));

    const [before, after] = next ? [now, next] : [scores[step - 1] ?? now, now];
    fill(this.#caption, next ? "if you take this action" : step > 0 && `change in step ${step}`);
    const rows = Object.entries(now.metrics).map(([metric, value]) =>
      this.#row(metric, value, before.metrics[metric] ?? 0, after.metrics[metric] ?? 0),
    );
    fill(this.#metrics, ...rows);
  }

  /** @param {Score} start */
  #success({ metrics, quality_score: start }) {
    const { tasks, rulesets, penalties } = this.#info;
    const { task, rules } = this.#summary;
    if (!hasBrief(this.#info, rules)) {
      const threshold = tasks[task]?.threshold;
      if (threshold === undefined) return undefined;
      return { quality: start + threshold, label: `goal ${fixed(start + threshold)}` };
    }
    let [best, usual] = [0, 0];
    for (const [metric, weight] of Object.entries(rulesets[rules]?.weights ?? {})) {
      const isPenalty = penalties.includes(metric);
      best += isPenalty ? 0 : weight;
      usual += (isPenalty ? -weight : weight) * (metrics[metric] ?? 0);
    }
    // The page is not told an episode's own weights, and so not their best Q.
    const hasOwnWeights = Math.abs(usual - start) > 1e-6;
    return hasOwnWeights ? undefined : { quality: best, label: `no defect is left: ${best}` };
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
