// The section Episodes: the list, from the newest.

/** @import {Summary, Visit} from "./types.js" */
import { addressOf } from "./address.js";
import * as api from "./api.js";
import { button, fill, h, table } from "./dom.js";
import { Filters } from "./filters.js";
import { counted, outcomeTag, rulesText, signed, timeText, toneOf } from "./words.js";
import { failureCard, Queue } from "./work.js";

const PAGE_SIZE = 50;
const HEADINGS = [
  "Episode",
  "Agent",
  "Task",
  "Outcome",
  "Run",
  "Rules",
  "Begun",
  "Steps",
  "Gain in Q",
];

/** @param {Summary} episode */
function row(episode) {
  const { episode_id: id, agent, run } = episode;
  const short = id.length > 16 ? `${id.slice(0, 6)}…${id.slice(-6)}` : id;
  // A listing has zeros for a score that is hidden.
  const isHidden = !episode.done && episode.initial_quality === 0 && episode.final_quality === 0;
  const gain = isHidden ? "hidden" : signed(episode.q_delta);
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      h("a", { href: addressOf("episodes", id), title: id }, h("code", {}, short)),
      episode.parent !== null && h("span", { class: "tag" }, "fork"),
    ),
    h("td", { class: "label", title: agent ?? "" }, agent ?? "–"),
    h("td", {}, episode.task),
    h("td", {}, outcomeTag(episode)),
    h("td", { class: "label", title: run ?? "" }, run ?? "–"),
    h("td", { class: "muted" }, rulesText(episode)),
    h("td", { class: "muted" }, timeText(episode.created_at)),
    h("td", { class: "number" }, String(episode.steps)),
    h("td", { class: `number ${toneOf(episode.q_delta)}` }, gain),
  );
}

/** @param {Visit} visit */
export async function episodesView(visit) {
  const queue = new Queue();
  const filters = new Filters("episodes", visit, () => queue.add(refresh));
  const rows = h("tbody");
  const list = h("div", { class: "card listing" }, table("Episodes", HEADINGS, 7, rows));
  const results = h("div");
  const count = h("p", { class: "muted", role: "status" });
  const more = button({}, () => queue.busy || queue.add(extend), "Show more");
  let filter = filters.query();
  /** @type {string | null} */
  let cursor = null;

  async function extend() {
    const page = await api.episodes({ ...filter, cursor, limit: PAGE_SIZE });
    if (cursor === null) fill(rows);
    for (const [index, episode] of page.episodes.entries()) {
      rows.append(row({ ...episode, track: page.origins?.[index]?.track ?? null }));
    }
    cursor = page.cursor;
    more.hidden = cursor === null;
    const shown = rows.childElementCount;
    fill(results, shown > 0 ? list : filters.nothing());
    fill(count, shown > 0 && `${cursor === null ? "" : "The newest "}${counted(shown, "episode")}`);
    for (const name of /** @type {const} */ (["run", "agent"])) {
      filters.suggest(
        name,
        page.episodes.map((episode) => episode[name]),
      );
    }
  }

  function restart() {
    filter = filters.query();
    cursor = null;
    return extend();
  }

  /** Rows of other filters must not stay. */
  async function refresh() {
    await restart().catch((error) => {
      fill(
        results,
        failureCard(error, () => queue.add(refresh)),
      );
      fill(count);
      more.hidden = true;
    });
  }

  await restart();
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "heading" }, h("h1", {}, "Episodes"), filters.node),
    results,
    h("div", { class: "row apart" }, count, more),
  );
}
