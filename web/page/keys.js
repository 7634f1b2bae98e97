// The keyboard in Play.

import { h } from "./dom.js";

/** @type {[string[], string][]} */
const KEYS = [
  [["0", "…", "9", "N", "P"], "Select an element, the next, the previous"],
  [["Esc"], "Give up a drag, or select nothing"],
  [["←", "↑", "↓", "→"], "Move; with Shift, resize"],
  [["M"], "Change the arrows' size"],
  [["Q", "W", "E"], "Align left, centre, right"],
  [["A", "S", "D"], "Align top, middle, bottom"],
  [["G"], "Snap to the grid"],
  [["H"], "Hint"],
  [["U"], "Undo"],
];

/**
 * Such as "q" or "Shift+ArrowUp"; "" for what is the browser's or a control's to handle.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target instanceof HTMLSelectElement) return "";
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

export function keysCard() {
  const rows = KEYS.map(([keys, meaning]) =>
    h(
      "div",
      {},
      h("dt", {}, ...keys.map((key) => (key === "…" ? key : h("kbd", {}, key)))),
      h("dd", {}, meaning),
    ),
  );
  return h(
    "details",
    { class: "card" },
    h("summary", {}, "Keyboard"),
    h("p", { class: "muted" }, "These keys work while the canvas or an action has the focus."),
    h("dl", { class: "keys" }, ...rows),
  );
}
