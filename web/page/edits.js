// An element's edits, with their names on the page and their keys.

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
