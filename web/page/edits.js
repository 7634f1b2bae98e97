// An element's edits, with their names on the page and their keys.

/** @import {Action} from "./types.js" */
/** @typedef {{action: string, param: string, magnitude: string}} Edit */
/** @typedef {{param: string, label: string, key: string}} Choice */

export const MAGNITUDES = ["SMALL", "MEDIUM", "LARGE"];
export const NO_OP = { element_id: 0, action: "NO_OP", param: "NONE", magnitude: "MEDIUM" };

/** @type {Record<"MOVE" | "RESIZE" | "ALIGN" | "SNAP", Choice[]>} */
export const CHOICES = {
  MOVE: [
    { param: "UP", label: "↑ Up", key: "ArrowUp" },
    { param: "DOWN", label: "↓ Down", key: "ArrowDown" },
    { param: "LEFT", label: "← Left", key: "ArrowLeft" },
    { param: "RIGHT", label: "→ Right", key: "ArrowRight" },
  ],
  RESIZE: [
    { param: "WIDER", label: "Wider", key: "Shift+ArrowRight" },
    { param: "NARROWER", label: "Narrower", key: "Shift+ArrowLeft" },
    { param: "TALLER", label: "Taller", key: "Shift+ArrowUp" },
    { param: "SHORTER", label: "Shorter", key: "Shift+ArrowDown" },
  ],
  ALIGN: [
    { param: "LEFT", label: "Left", key: "q" },
    { param: "CENTER_X", label: "Centre", key: "w" },
    { param: "RIGHT", label: "Right", key: "e" },
    { param: "TOP", label: "Top", key: "a" },
    { param: "CENTER_Y", label: "Middle", key: "s" },
    { param: "BOTTOM", label: "Bottom", key: "d" },
  ],
  SNAP: [{ param: "GRID", label: "Grid", key: "g" }],
};

/** An element's edits, in the order of their flat indices. */
const FLAT_EDITS = Object.entries(CHOICES).flatMap(([action, choices]) =>
  choices.flatMap(({ param }) =>
    (action === "MOVE" || action === "RESIZE" ? MAGNITUDES : ["MEDIUM"]).map((magnitude) => ({
      action,
      param,
      magnitude,
    })),
  ),
);

/**
 * The edits of a list, or else the action itself. It must be valid.
 * @param {Action} action
 * @returns {Action[]}
 */
export function editsOf(action) {
  return (action.edits ?? [action]).map((edit) => {
    if (typeof edit !== "number") return { ...NO_OP, .../** @type {Partial<Action>} */ (edit) };
    const [index, count] = [edit - 1, FLAT_EDITS.length];
    return edit === 0
      ? NO_OP
      : { ...NO_OP, element_id: Math.floor(index / count), ...FLAT_EDITS[index % count] };
  });
}

/** @param {Action} action The elements that it edits. It must be valid. */
export const subjectsOf = (action) =>
  editsOf(action).flatMap((edit) =>
    edit.action === NO_OP.action ? [] : (edit.element_ids ?? edit.element_id),
  );

/**
 * Equal for edits that do the same.
 * @param {Edit} edit
 */
export const editName = ({ action, param, magnitude }) =>
  action === "MOVE" || action === "RESIZE"
    ? `${action} ${param} ${magnitude}`
    : `${action} ${param}`;

/**
 * @param {string} key As in CHOICES.
 * @param {string} magnitude
 * @returns {Edit | undefined}
 */
export function editOfKey(key, magnitude) {
  for (const [action, choices] of Object.entries(CHOICES)) {
    const choice = choices.find((candidate) => candidate.key === key);
    if (choice) return { action, param: choice.param, magnitude };
  }
  return undefined;
}
