// The section Runs: the leaderboard, as the gateway works it out.

/** @import {Query} from "./address.js" */
/** @import {Estimate, Standing, Visit} from "./types.js" */
import { addressOf } from "./address.js";
import * as api from "./api.js";
import { fill, h, place, table } from "./dom.js";
import { Filters } from "./filters.js";
import { counted, fixed, percent, signed } from "./words.js";
import { coalesced, failureCard } from "./work.js";

const HEADINGS = ["Task", "Agent", "Gain in Q", "Success", "Score", "Steps", "Episodes"];

/**
 * Keeps the order in which keys first come.
 * @param {Standing[]} standings
 * @param {(standing: Standing) => string} keyOf
 */
function groupBy(standings, keyOf) {
  /** @type {Map<string, Standing[]>} */
  const groups = new Map();
  for (const standing of standings) {
    const key = keyOf(standing);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(standing);
  }
  return [...groups];
}

/** @param {Standing} standing */
function conditionsOf(standing) {
  const { fork, task, rules, track, mode, dataset, dataset_version: version, split } = standing;
  const apart = fork ? "Forks" : task === "custom" && "Custom episodes";
  const parts = [
    apart,
    rules,
    track && `${track} track`,
    `${mode} mode`,
    version ? `${dataset} (version ${version})` : (dataset ?? "users' samples"),
    split && `${split} split`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Draws estimates on one scale. It stops a little below 0 and above the best mean, or `random` and
 * the wide intervals of a few episodes would flatten the differences that matter.
 * @param {Estimate[]} estimates
 */
function intervalPlotter(estimates) {
  const best = Math.max(0.1, ...estimates.map(({ mean }) => mean));
  const [least, most] = [-0.25 * best, 1.25 * best];
  /** @param {number} value */
  const share = (value) => Math.max(0, Math.min(1, (value - least) / (most - least)));
  /** @param {Estimate} estimate */
  return ({ mean, low, high }) => {
    const dot = h("b", { class: mean < least && "beyond" });
    return place(h("span", { class: "interval", "aria-hidden": "true" }, h("i"), dot), {
      zero: share(0),
      mean: share(mean),
      low: share(low),
      high: share(high),
    });
  };
}

/**
 * @param {Standing} standing
 * @param {Node} plot
 * @param {Query} filter
 */
function cells(standing, plot, filter) {
  const {
    agent,
    task,
    rules,
    episodes,
    unfinished,
    repeated,
    problems,
    finished,
    q_delta: gain,
    success_rate: success,
  } = standing;
  /** @param {string} text */
  const aside = (text) => h("small", {}, text);
  /** @param {Estimate} estimate */
  const margin = ({ mean, high }) => aside(finished > 1 ? `±${fixed(high - mean)}` : "");
  const link = addressOf("episodes", "", { ...filter, agent, task, rules });
  const helped = agent === api.PLAYER.agent && h("span", { class: "tag" }, "may have had help");
  const name = h("a", { href: link }, agent || "unnamed");
  const others = [unfinished > 0 && `${unfinished} open`, repeated > 0 && `${repeated} repeated`];
  const count = [episodes.toLocaleString("en"), aside(others.filter(Boolean).join(", "))];
  const figures = [
    h(
      "td",
      {},
      h("div", { class: "gain" }, plot, h("strong", {}, signed(gain.mean)), margin(gain)),
    ),
    ...[
      [percent(success.mean), aside(`${Math.round(100 * success.low)}–${percent(success.high)}`)],
      [fixed(standing.score.mean), margin(standing.score)],
      [finished > 0 ? standing.steps.toFixed(1) : "–"],
    ].map((content) => h("td", { class: "number" }, ...content)),
  ];
  return [
    h("td", { class: "label", title: agent ?? "" }, name, helped),
    ...(problems > 0 ? figures : [h("td", { class: "muted", colspan: 4 }, "No step was taken")]),
    h("td", { class: "number" }, ...count),
  ];
}

/**
 * @param {string} conditions
 * @param {Standing[]} standings
 * @param {Query} filter
 */
function leaderboard(conditions, standings, filter) {
  const plot = intervalPlotter(standings.map(({ q_delta }) => q_delta));
  const bodies = groupBy(standings, ({ task }) => task).map(([task, group]) => {
    const rows = group
      .sort((a, b) => b.q_delta.mean - a.q_delta.mean)
      .map((standing, rank) =>
        h(
          "tr",
          {},
          rank === 0 && h("th", { scope: "rowgroup", rowspan: group.length }, task),
          ...cells(standing, plot(standing.q_delta), filter),
        ),
      );
    return h("tbody", {}, ...rows);
  });
  return h(
    "section",
    { class: "card listing leaderboard" },
    h("h2", {}, conditions),
    table(conditions, HEADINGS, 2, ...bodies),
  );
}

/** @param {Visit} visit */
export async function runsView(visit) {
  const results = h("div", { class: "stack" });
  const count = h("p", { class: "muted", role: "status" });
  const show = async () => {
    const chosen = filters.chosen();
    fill(results, h("p", { class: "card empty" }, "Counting…"));
    fill(count);
    const { standings, runs, episodes, complete } = await api.standings(filters.query());
    filters.suggest("run", runs);
    filters.suggest(
      "agent",
      standings.map(({ agent }) => agent),
    );
    const cut = `These are the newest ${counted(episodes, "episode")} that match. For all of them, run `;
    fill(
      results,
      !complete && h("p", { class: "notice" }, cut, h("code", {}, "layoutenv grade"), "."),
      standings.length === 0 && filters.nothing(),
      ...groupBy(standings, conditionsOf).map(([name, group]) => leaderboard(name, group, chosen)),
    );
    const method =
      "Intervals are 95%. A problem counts once, by its first attempt, and as a failure until that ends.";
    fill(count, episodes > 0 && `${counted(episodes, "episode")}. ${method}`);
  };
  /** @type {() => Promise<void>} */
  const refresh = coalesced(() =>
    show().catch((error) => fill(results, failureCard(error, refresh))),
  );
  const filters = new Filters("runs", visit, refresh);
  refresh();
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "heading" }, h("h1", {}, "Runs"), filters.node),
    results,
    count,
  );
}
