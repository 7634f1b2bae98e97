// Makes a hint of a built-in agent's plan.

/** @import {Action, Box, Observation} from "./types.js" */
import { editsOf } from "./edits.js";

/**
 * Where a PLACE of one element puts it.
 * @param {Action} action
 * @param {Box} box
 * @returns {Box}
 */
export const placed = (action, { cx, cy, w, h }) => ({
  cx: action.cx ?? cx,
  cy: action.cy ?? cy,
  w: action.w ?? w,
  h: action.h ?? h,
});

/**
 * The plan's first action. But the solver mends everything in one list, which would leave nothing
 * to play. So while there are steps to spare, the hint places only the element that goes furthest.
 * @param {Action[]} plan
 * @param {Observation} observation
 */
export function hintOf(plan, { elements, step, max_steps }) {
  /** @type {Map<number, Action>} */
  const places = new Map();
  for (const edit of plan.flatMap(editsOf).filter(({ action }) => action === "PLACE")) {
    places.set(edit.element_id, { ...places.get(edit.element_id), ...edit });
  }
  if (places.size === 0 || places.size >= max_steps - step) return plan[0];
  /** @param {Action} action */
  const distance = (action) => {
    const from = elements[action.element_id];
    if (!from) return 0;
    const to = placed(action, from);
    return Math.hypot(to.cx - from.cx, to.cy - from.cy, to.w - from.w, to.h - from.h);
  };
  return [...places.values()].sort((a, b) => distance(b) - distance(a))[0];
}
