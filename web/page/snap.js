// Draws a dragged box to the places that a person most likely means. A tolerance of 0.003 is about
// one pixel, which no hand meets by itself.

/** @import {Box, LayoutElement, Observation} from "./types.js" */
import { demandsOf, namedBy, wantedSize } from "./demands.js";
import { at, CANVAS, clamp, SIDES, sharedBy, sizeOf } from "./geometry.js";
import { guide, measure } from "./marks.js";

/** Two places may differ by this much only because observations are rounded. */
const ROUNDING = 0.0011;
/** A shift goes to the middle of a range this narrow, and is free within a wider one. */
const NARROW = 0.005;

/**
 * A range of shifts along one axis that meets a rule.
 * @typedef {{low: number, high: number}} Range
 */

/**
 * The shift near the pointer's that meets the most ranges; among equals, the nearest of `shifts`.
 * @param {number} pointed
 * @param {number} reach
 * @param {number[]} shifts
 * @param {Range[]} ranges
 */
function choose(pointed, reach, shifts, ranges) {
  const near = ranges.filter(({ low, high }) => low <= pointed + reach && high >= pointed - reach);
  const within = near.flatMap((a) =>
    near.flatMap((b) => {
      const [low, high] = [Math.max(a.low, b.low), Math.min(a.high, b.high)];
      if (high - low > NARROW) return clamp(pointed, low, high);
      return low <= high ? (low + high) / 2 : [];
    }),
  );
  const met = (/** @type {number} */ shift) =>
    near.filter(({ low, high }) => low <= shift && shift <= high).length;
  const distance = (/** @type {number} */ shift) => Math.abs(shift - pointed);
  const [best = pointed] = [0, ...shifts, ...within]
    .filter((shift) => distance(shift) <= reach)
    .map((shift) => ({ shift, met: met(shift) }))
    .sort((a, b) => b.met - a.met || distance(a.shift) - distance(b.shift))
    .map(({ shift }) => shift);
  return Math.abs(best) < ROUNDING && met(0) >= met(best) ? 0 : best;
}

/** Lasts for one drag. */
export class Snapper {
  #observation;
  #movers;
  #bounds;
  #others;

  /**
   * @param {Observation} observation
   * @param {LayoutElement[]} movers
   * @param {Box} bounds Around the movers.
   */
  constructor(observation, movers, bounds) {
    this.#observation = observation;
    this.#movers = movers;
    this.#bounds = bounds;
    this.#others = observation.elements.filter((element) => !movers.includes(element));
  }

  /**
   * How far to move along the axis.
   * @param {number} axis
   * @param {Box} pointed Where the pointer alone would put the bounds.
   * @param {number} reach
   */
  move(axis, pointed, reach) {
    const bounds = this.#bounds;
    const lines = [CANVAS, ...this.#others].flatMap((other) =>
      SIDES.map((side) => at(other, axis, side) - at(bounds, axis, side)),
    );
    const gaps = this.#equalGaps(axis, pointed).map(({ edge }) => edge - at(bounds, axis, 0));
    const wantsEqualGaps = this.#rules().some(
      ({ rule }) => rule.kind === (axis === 0 ? "row" : "stack") && rule.tolerance !== undefined,
    );
    const ranges = [
      ...this.#ranges(axis),
      ...this.#waysClear(axis),
      ...(wantsEqualGaps ? gaps : []).map((gap) => ({ low: gap - ROUNDING, high: gap + ROUNDING })),
    ];
    const shift = at(pointed, axis, 1) - at(bounds, axis, 1);
    return choose(shift, reach, [...lines, ...gaps], ranges);
  }

  /**
   * How far to move the far edge along the axis.
   * @param {number} axis
   * @param {number} pointed
   * @param {number} reach
   */
  resize(axis, pointed, reach) {
    const size = sizeOf(this.#bounds, axis);
    const shifts = this.#others.flatMap((other) => [
      at(other, axis, 2) - at(this.#bounds, axis, 2),
      sizeOf(other, axis) - size,
    ]);
    const ranges = this.#rules()
      .filter(({ rule }) => rule.kind === "size")
      .map(({ rule, element }) => sizeOf(wantedSize(rule, element), axis) - size)
      .map((shift) => ({ low: shift, high: shift }));
    return choose(pointed, reach, shifts, ranges);
  }

  /**
   * Marks the lines that the box shares with others, and its gaps that equal others.
   * @param {number} axis
   * @param {Box} box
   */
  marks(axis, box) {
    const lines = SIDES.flatMap((side) => {
      const where = at(box, axis, side);
      const sharing = [CANVAS, ...this.#others].filter(
        (other) => Math.abs(at(other, axis, side) - where) < ROUNDING,
      );
      return sharing.length > 0 ? guide("snap", axis, where, [box, ...sharing]) : [];
    });
    const gaps = this.#equalGaps(axis, box)
      .filter(({ edge }) => Math.abs(edge - at(box, axis, 0)) < ROUNDING)
      .flatMap(({ run: [a, b, c] }) => [
        measure("snap", axis, [at(a, axis, 2), at(b, axis, 0)], a, b),
        measure("snap", axis, [at(b, axis, 2), at(c, axis, 0)], b, c),
      ]);
    return [...lines, ...gaps];
  }

  #rules() {
    return (this.#observation.brief ?? []).flatMap((rule) =>
      this.#movers
        .filter(({ id }) => namedBy(rule).includes(id))
        .map((element) => ({ rule, element })),
    );
  }

  /** @param {number} axis What the brief asks of the movers, if it is shown. */
  #ranges(axis) {
    return this.#rules().flatMap(({ rule, element }) =>
      demandsOf(rule, element, this.#observation.elements)
        .filter((demand) => demand.axis === axis)
        .filter(({ other }) => !this.#movers.some(({ id }) => id === other.id))
        .map(({ side, low, high }) => {
          const now = at(element, axis, side);
          const safety = Math.min(ROUNDING, (high - low) / 2);
          return { low: low + safety - now, high: high - safety - now };
        }),
    );
  }

  /** @param {number} axis Only the defects tell where the picture's subject ends. */
  #waysClear(axis) {
    const [onward, back] = axis === 0 ? ["RIGHT", "LEFT"] : ["DOWN", "UP"];
    return (this.#observation.defects ?? []).flatMap(({ kind, elements, direction, amount }) => {
      if (kind !== "clear" || !this.#movers.some(({ id }) => id === elements[0])) return [];
      if (direction === onward) return { low: amount + ROUNDING, high: Infinity };
      return direction === back ? { low: -Infinity, high: -amount - ROUNDING } : [];
    });
  }

  /**
   * The places of the box's near edge at which it and two neighbours are evenly spaced.
   * @param {number} axis
   * @param {Box} box
   * @returns {{edge: number, run: [Box, Box, Box]}[]}
   */
  #equalGaps(axis, box) {
    /** @type {(a: Box, b: Box) => number} */
    const gap = (a, b) => at(b, axis, 0) - at(a, axis, 2);
    const inLine = this.#others.filter((other) => {
      const [low, high] = sharedBy(box, other, 1 - axis);
      return low < high;
    });
    /** @param {Box | undefined} from */
    const before = (from) =>
      from && inLine.filter((a) => gap(a, from) > 0).sort((a, b) => gap(a, from) - gap(b, from))[0];
    /** @param {Box | undefined} from */
    const after = (from) =>
      from && inLine.filter((a) => gap(from, a) > 0).sort((a, b) => gap(from, a) - gap(from, b))[0];
    const [b, c] = [before(box), after(box)];
    const [a, d] = [before(b), after(c)];
    const size = sizeOf(box, axis);
    /** @type {{edge: number, run: [Box, Box, Box]}[]} */
    const places = [];
    if (a && b) places.push({ edge: at(b, axis, 2) + gap(a, b), run: [a, b, box] });
    if (b && c) places.push({ edge: at(b, axis, 2) + (gap(b, c) - size) / 2, run: [b, box, c] });
    if (c && d) places.push({ edge: at(c, axis, 0) - gap(c, d) - size, run: [box, c, d] });
    return places;
  }
}
