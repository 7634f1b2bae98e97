// A step's note. Those of the LLM agent and of this page are laid out; any other is shown as JSON.

import { h } from "./dom.js";

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value */
const block = (value) =>
  h("pre", { tabindex: 0 }, typeof value === "string" ? value : JSON.stringify(value, null, 2));

/**
 * @param {string} title
 * @param {...Node} content
 */
const folded = (title, ...content) => h("details", {}, h("summary", {}, title), ...content);

/** @param {unknown} prompt */
function messages(prompt) {
  if (!Array.isArray(prompt) || !prompt.every(isMap)) return [block(prompt)];
  return prompt.flatMap(({ role, content }) => [
    h("p", { class: "muted" }, typeof role === "string" && role),
    block(content),
  ]);
}

/** @param {unknown} note */
export function noteView(note) {
  if (!isMap(note)) return [block(note)];
  const { reply, reasoning, prompt, unreadable, ...rest } = note;
  if (reply === undefined) {
    const { agent, hint } = note;
    const alone = Object.keys(note).length === 1;
    if (alone && typeof agent === "string") return [h("p", {}, `Played by the agent ${agent}.`)];
    return [alone && hint === true ? h("p", {}, "Taken from a hint.") : block(note)];
  }
  return [
    h("h2", {}, "The model's reply"),
    block(reply),
    typeof unreadable === "string" && h("p", { class: "notice bad" }, unreadable),
    Boolean(reasoning) && folded("Reasoning", block(reasoning)),
    Boolean(prompt) && folded("Prompt", ...messages(prompt)),
    Object.keys(rest).length > 0 && folded("The rest of the note", block(rest)),
  ];
}
