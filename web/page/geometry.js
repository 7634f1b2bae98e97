// Boxes, in fractions of the canvas. Axis 0 is x and axis 1 is y. Side 0 is the left or top edge,
// 1 the centre, and 2 the far edge.

/** @import {Box} from "./types.js" */

export const CANVAS = { cx: 0.5, cy: 0.5, w: 1, h: 1 };
export const AXES = [0, 1];
export const SIDES = [0, 1, 2];

/**
 * @param {Box} box
 * @param {number} axis
 */
export const sizeOf = (box, axis) => (axis === 0 ? box.w : box.h);

/**
 * @param {Box} box
 * @param {number} axis
 * @param {number} side
 */
export const at = (box, axis, side) =>
  (axis === 0 ? box.cx : box.cy) + ((side - 1) * sizeOf(box, axis)) / 2;

/**
 * The least and the greatest place that any of the boxes reaches.
 * @param {Box[]} boxes
 * @param {number} axis
 * @returns {[number, number]}
 */
export const extentOf = (boxes, axis) => [
  Math.min(...boxes.map((box) => at(box, axis, 0))),
  Math.max(...boxes.map((box) => at(box, axis, 2))),
];

/**
 * What two boxes share along an axis. If they share nothing, the first number is the greater.
 * @param {Box} a
 * @param {Box} b
 * @param {number} axis
 * @returns {[number, number]}
 */
export const sharedBy = (a, b, axis) => [
  Math.max(at(a, axis, 0), at(b, axis, 0)),
  Math.min(at(a, axis, 2), at(b, axis, 2)),
];

/**
 * The box between two places along the axis, and two across it.
 * @param {number} axis
 * @param {[number, number]} along
 * @param {[number, number]} across
 * @returns {Box}
 */
export function between(axis, along, across) {
  const [[x1, x2], [y1, y2]] = axis === 0 ? [along, across] : [across, along];
  return { cx: (x1 + x2) / 2, cy: (y1 + y2) / 2, w: Math.abs(x2 - x1), h: Math.abs(y2 - y1) };
}

/** @param {Box[]} boxes */
export const boundsOf = (boxes) => between(0, extentOf(boxes, 0), extentOf(boxes, 1));

/**
 * @param {Box} box
 * @param {number} dx
 * @param {number} dy
 */
export const moved = ({ cx, cy, w, h }, dx, dy) => ({ cx: cx + dx, cy: cy + dy, w, h });

/**
 * @param {Box} box
 * @param {number} padding On each side.
 */
export const padded = ({ cx, cy, w, h }, padding) => ({
  cx,
  cy,
  w: Math.max(w + 2 * padding, 0),
  h: Math.max(h + 2 * padding, 0),
});

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export const contains = (outer, inner) =>
  AXES.every(
    (axis) => at(outer, axis, 0) <= at(inner, axis, 0) && at(inner, axis, 2) <= at(outer, axis, 2),
  );

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
