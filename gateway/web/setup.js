// The choices for a new episode.

/** @import {Info, Summary} from "./types.js" */
import { addressOf } from "./address.js";
import * as api from "./api.js";
import { button, field, form, h, select } from "./dom.js";
import { OwnLayout } from "./own_layout.js";
import { ruleNames, taskNames } from "./words.js";
import { Queue } from "./work.js";

/** @param {object} options A reset's. */
async function begin(options) {
  location.hash = addressOf("play", (await api.reset(options)).episode_id);
}

/**
 * @param {Info} info
 * @param {Summary} like The choices start as this episode's.
 * @param {AbortSignal} signal
 */
export function setupBar(info, like, signal) {
  const task = select(taskNames(info), like.task);
  const datasets = Object.keys(info.datasets).filter((name) => name !== "builtin");
  const dataset = select([["builtin", "built in"], ...datasets], like.dataset);
  const rules = select(ruleNames(info), like.rules);
  const mode = select(
    [
      ["vlm", "vlm: with background"],
      ["llm", "llm: boxes alone"],
    ],
    like.mode,
  );
  const seed = h("input", {
    type: "number",
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    placeholder: "random",
    class: "short",
  });
  const shared = () => ({
    rules: rules.value,
    seed: seed.value ? seed.valueAsNumber : randomSeed(),
  });
  const own = new OwnLayout((options) => begin({ ...shared(), ...options }), signal);
  const queue = new Queue();
  const start = () =>
    begin({ ...shared(), task: task.value, dataset: dataset.value, mode: mode.value });
  return h(
    "div",
    {},
    form(
      () => queue.busy || queue.add(start),
      { class: "fields", "aria-label": "New episode" },
      field("Task", task),
      datasets.length > 0 && field("Dataset", dataset),
      field("Rules", rules),
      field("Mode", mode),
      field("Seed", seed),
      h("button", { class: "primary" }, "New episode"),
      button({}, () => own.open(), "Your own layout…"),
    ),
    own.node,
  );
}

/** Short enough to read out and type in again, as the server's are not. */
export const randomSeed = () => Math.floor(Math.random() * 1e6);
