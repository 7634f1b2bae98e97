// The choices for a new episode.

/** @import {Info, Summary} from "./types.js" */
import { addressOf } from "./address.js";
import * as api from "./api.js";
import { hasBrief } from "./conditions.js";
import { button, field, fill, form, h, select } from "./dom.js";
import { OwnLayout } from "./own_layout.js";
import { rememberSample } from "./own_sample.js";
import { ruleNames, taskNames } from "./words.js";
import { Queue } from "./work.js";

/** For layouts that fit no task, as in `layoutenv eval`. */
const CUSTOM_NOISE = 0.1;
const TASKS_WITH_A_BRIEF = ["repair", "compose"];

/**
 * @param {Info} info
 * @param {string} dataset
 * @param {string} rules
 */
function tasksOf(info, dataset, rules) {
  const offered = info.datasets[dataset]?.tasks ?? [];
  const tasks = taskNames(info).filter(
    (name) =>
      offered.includes(name) && (hasBrief(info, rules) || !TASKS_WITH_A_BRIEF.includes(name)),
  );
  return dataset !== "builtin" && offered.includes("custom") ? [...tasks, "custom"] : tasks;
}

/**
 * @param {Info} info
 * @param {Summary} like The choices start as this episode's.
 * @param {AbortSignal} signal
 */
export function setupBar(info, like, signal) {
  /**
   * @param {object} options A reset's.
   * @param {api.Sample} [dropped]
   */
  const begin = async (options, dropped) => {
    const { episode_id } = await api.reset(options);
    if (dropped) rememberSample(episode_id, dropped);
    if (!signal.aborted) location.hash = addressOf("play", episode_id);
  };
  const datasets = Object.keys(info.datasets).filter((name) => name !== "builtin");
  const dataset = select([["builtin", "built in"], ...datasets], like.dataset);
  const rules = select(ruleNames(info), like.rules);
  const tasks = () => tasksOf(info, dataset.value, rules.value);
  const task = select(tasks(), like.task);
  for (const choice of [dataset, rules]) {
    choice.addEventListener("change", () => fill(task, ...select(tasks(), task.value).options));
  }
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
  const own = new OwnLayout(
    (options, dropped) => begin({ ...shared(), ...options }, dropped),
    signal,
  );
  const queue = new Queue();
  const start = () =>
    begin({
      ...shared(),
      task: task.value,
      dataset: dataset.value,
      mode: mode.value,
      noise: task.value === "custom" ? CUSTOM_NOISE : undefined,
    });
  return h(
    "div",
    {},
    form(
      () => queue.busy || queue.add(start),
      { class: "fields", "aria-label": "New episode" },
      datasets.length > 0 && field("Dataset", dataset),
      field("Task", task),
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
