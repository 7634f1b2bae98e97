// Where a rule wants an element, while the others stay. Drawing and snapping both read this. Only
// the server says whether a rule is met.

/** @import {Box, LayoutElement, Rule} from "./types.js" */
import { AXES, at, CANVAS } from "./geometry.js";

const ANCHORS = ["LEFT", "CENTER_X", "RIGHT", "TOP", "CENTER_Y", "BOTTOM"];

/**
 * One side of the element belongs between `low` and `high`, of which one may be infinite.
 * @typedef {object} Demand
 * @property {number} axis
 * @property {number} side
 * @property {number} low
 * @property {number} high
 * @property {Box & {id?: number}} other What the place depends on: an element, or the canvas.
 * @property {number} [from] The edge that it is measured from, if it is a gap or a margin.
 */

/**
 * The ids of the rule's elements and of its target.
 * @param {Rule} rule
 */
export const namedBy = ({ elements, target }) =>
  target === undefined ? elements : [...elements, target];

/**
 * @param {Rule} rule
 * @param {LayoutElement} element
 * @returns {Box}
 */
export function wantedSize(rule, element) {
  const [, , w, h] = element.start ?? [0, 0, element.w, element.h];
  return { cx: element.cx, cy: element.cy, w: rule.w ?? w, h: rule.h ?? h };
}

/**
 * @param {Rule} rule
 * @param {LayoutElement} element One that the rule names.
 * @param {LayoutElement[]} all
 * @returns {Demand[]}
 */
export function demandsOf(rule, element, all) {
  const { min = 0, max = Infinity, tolerance = 0 } = rule;
  const anchor = Math.max(ANCHORS.indexOf(rule.anchor ?? ""), 0);
  const axis = rule.kind === "stack" ? 1 : Math.floor(anchor / 3);
  const side = anchor % 3;
  const members = rule.elements.flatMap((id) => all[id] ?? []);
  const index = members.indexOf(element);
  const target = all[rule.target ?? -1] ?? CANVAS;
  const isTarget = target === element;
  const partners = isTarget ? members : [target];

  /** @type {(axis: number, side: number, other: Box, place: number) => Demand} */
  const near = (axis, side, other, place) => ({
    axis,
    side,
    other,
    low: place - tolerance,
    high: place + tolerance,
  });
  /** @type {(axis: number, side: number, other: Box, from: number, after: boolean) => Demand} */
  const off = (axis, side, other, from, after) => ({
    axis,
    side,
    other,
    from,
    low: after ? from + min : from - max,
    high: after ? from + max : from - min,
  });
  /** @type {(axis: number, side: number) => Demand[]} */
  const margins = (axis, side) =>
    partners.map((other) =>
      off(axis, side, other, at(other, axis, side), (side === 0) !== isTarget),
    );

  switch (rule.kind) {
    case "stack":
    case "row":
      return [0, 2].flatMap((edge) => {
        const other = members[index + edge - 1];
        return other ? off(axis, edge, other, at(other, axis, 2 - edge), edge === 0) : [];
      });
    case "margin":
      return margins(axis, side);
    case "inside":
      return AXES.flatMap((each) => [...margins(each, 0), ...margins(each, 2)]);
    case "line":
      return members
        .filter((other) => other !== element)
        .map((other) => near(axis, side, other, at(other, axis, side)));
    case "centred":
      return partners.map((other) => near(axis, 1, other, at(other, axis, 1)));
    case "balanced": {
      const other = members[1 - index];
      if (isTarget || !other) return [];
      const edge = 2 * index;
      const mirrored = 2 * at(target, axis, 1) - at(other, axis, 2 - edge);
      return [{ ...near(axis, edge, target, mirrored), from: at(target, axis, edge) }];
    }
    case "stay":
      return AXES.map((each) => near(each, 1, CANVAS, element.start?.[each] ?? 0));
    default:
      return [];
  }
}
