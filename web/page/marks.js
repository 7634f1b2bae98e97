// Draws rules and defects on the poster. marks.css gives each shape its look.

/** @import {Demand} from "./demands.js" */
/** @import {Box, Defect, LayoutElement, Rule} from "./types.js" */
import { demandsOf, namedBy, wantedSize } from "./demands.js";
import { h, place } from "./dom.js";
import { at, between, extentOf, padded, sharedBy } from "./geometry.js";
import { fixed } from "./words.js";

/** More would hide the poster. */
const WORST_DRAWN = 3;
/** Rules that hold for nearly every element, and are drawn for a selected one only if broken. */
const GENERAL = ["size", "stay", "apart", "clear"];
const DIRECTIONS = ["RIGHT", "LEFT", "DOWN", "UP", "WIDER", "NARROWER", "TALLER", "SHORTER"];

/**
 * @param {string} classes
 * @param {Box} box
 * @param {string} [label]
 */
const mark = (classes, { cx, cy, w, h: height }, label) =>
  place(h("div", { class: `mark ${classes}` }, label && h("span", {}, label)), {
    cx,
    cy,
    w,
    h: height,
  });

/**
 * A line through a place on the axis, as long as the boxes reach.
 * @param {string} tone
 * @param {number} axis
 * @param {number} where
 * @param {Box[]} boxes
 */
export const guide = (tone, axis, where, boxes) =>
  mark(`guide ${"xy"[axis]} ${tone}`, between(axis, [where, where], extentOf(boxes, 1 - axis)));

/**
 * A measure of a gap or a margin, beside the place where the box's arrow would be.
 * @param {string} tone
 * @param {number} axis
 * @param {[number, number]} ends
 * @param {Box} box
 * @param {Box} other
 * @param {string} [label]
 */
export function measure(tone, axis, ends, box, other, label) {
  const shared = sharedBy(box, other, 1 - axis);
  const [low, high] = shared[0] < shared[1] ? shared : extentOf([box], 1 - axis);
  const across = low + 0.8 * (high - low);
  return mark(`measure ${"xy"[axis]} ${tone}`, between(axis, ends, [across, across]), label);
}

/** @param {Demand} demand */
const middleOf = ({ low, high }) => (low + high) / 2;

/**
 * The worst defects, each of another element.
 * @param {Defect[]} defects
 */
export const worstOf = (defects) =>
  firstOfEach(defects, ({ elements }) => String(elements[0])).slice(0, WORST_DRAWN);

/** The marks of one observation, which must show the boxes and the brief. */
export class Marks {
  #elements;
  #brief;
  #defects;

  /**
   * @param {LayoutElement[]} elements
   * @param {Rule[]} brief
   * @param {Defect[] | null} defects
   */
  constructor(elements, brief, defects) {
    this.#elements = elements;
    this.#brief = brief;
    this.#defects = defects;
  }

  /** @param {Defect} defect */
  ofDefect(defect) {
    const [element = 0, other] = defect.elements;
    return [...this.#ofPart(defect.rule, element, false, other), ...this.#arrows([defect])];
  }

  /** @param {number} index */
  ofRule(index) {
    const rule = this.#brief[index];
    if (!rule) return [];
    const defects = this.#defects?.filter((defect) => defect.rule === index) ?? [];
    const { elements } = rule;
    let parts;
    if (rule.kind === "line") {
      // One guide is enough, through the element that the others are measured against.
      parts = this.#ofPart(index, defects[0]?.elements[0] ?? elements[0] ?? 0, true);
    } else if (rule.kind === "stack" || rule.kind === "row") {
      parts = elements.slice(1).flatMap((id, i) => this.#ofPart(index, id, true, elements[i]));
    } else {
      parts = elements.flatMap((id) => this.#ofPart(index, id, true));
    }
    return [...parts, ...this.#arrows(defects)];
  }

  /** @param {number} id All the rules of this element. */
  ofElement(id) {
    const parts = this.#brief.flatMap((rule, index) => {
      const isGeneral = GENERAL.includes(rule.kind) || (rule.kind === "margin" && !rule.max);
      const matters = !isGeneral || this.#defectsOf(index, id).length > 0;
      return matters && namedBy(rule).includes(id) ? this.#ofPart(index, id, false) : [];
    });
    const own = this.#defects?.filter(({ elements }) => elements[0] === id) ?? [];
    return [...parts, ...this.#arrows(own)];
  }

  /**
   * @param {number} index The rule's.
   * @param {number} id
   */
  #defectsOf(index, id) {
    const all = this.#defects ?? [];
    return all.filter(({ rule, elements }) => rule === index && elements.includes(id));
  }

  /** @param {Defect[]} defects */
  #toneOf(defects) {
    if (!this.#defects) return "plain";
    return defects.length > 0 ? "broken" : "met";
  }

  /**
   * What one rule asks of one element.
   * @param {number} index The rule's.
   * @param {number} id
   * @param {boolean} labelled Whether gaps and margins without an arrow show their sizes.
   * @param {number} [partner] Leaves out the element's gaps to others.
   * @returns {HTMLElement[]}
   */
  #ofPart(index, id, labelled, partner) {
    const [rule, element] = [this.#brief[index], this.#elements[id]];
    if (!rule || !element) return [];
    const defects = this.#defectsOf(index, id);
    const tone = this.#toneOf(defects);
    const demands = demandsOf(rule, element, this.#elements);
    /** @param {Box} box */
    const zone = (box) => [mark(`zone ${tone}`, box)];
    switch (rule.kind) {
      case "inside":
        return zone(padded(this.#elements[rule.target ?? id] ?? element, -(rule.min ?? 0)));
      case "clear":
        return zone(padded(element, rule.min ?? 0));
      case "size":
        return zone(wantedSize(rule, element));
      case "stay":
        return zone({ ...element, cx: element.start?.[0] ?? 0, cy: element.start?.[1] ?? 0 });
      case "apart":
        return defects.flatMap((defect) => {
          const [a, b] = defect.elements.map((each) => this.#elements[each]);
          if (!a || !b || (partner !== undefined && b.id !== partner)) return [];
          return mark("clash broken", between(0, sharedBy(a, b, 0), sharedBy(a, b, 1)));
        });
      case "line": {
        const reference = defects.find(({ elements }) => elements[0] === id)?.elements[1];
        const usual =
          demands.find(({ other }) => other.id === reference) ??
          demands.sort((a, b) => a.low - b.low)[Math.floor((demands.length - 1) / 2)];
        const boxes = [element, ...demands.map(({ other }) => other)];
        return usual ? [guide(tone, usual.axis, middleOf(usual), boxes)] : [];
      }
      default: {
        const isGaps = rule.kind === "stack" || rule.kind === "row";
        return demands.flatMap((demand) => {
          const other = demand.other.id;
          if (isGaps && partner !== undefined && other !== partner) return [];
          const own = defects.filter(
            ({ elements }) => other === undefined || elements.includes(other),
          );
          return ofDemand(demand, element, this.#toneOf(own), labelled);
        });
      }
    }
  }

  /**
   * An element's worst defect along each axis, as an arrow from the side that is wrong.
   * @param {Defect[]} defects
   */
  #arrows(defects) {
    const drawn = firstOfEach(
      defects,
      ({ elements, direction }) => `${elements[0]} ${DIRECTIONS.indexOf(direction) >> 1}`,
    );
    return drawn.flatMap(({ rule: ruleIndex, elements: [id = 0], direction, amount }) => {
      const [rule, element] = [this.#brief[ruleIndex], this.#elements[id]];
      if (!rule || !element) return [];
      const index = DIRECTIONS.indexOf(direction);
      const [axis, sign] = [(index >> 1) % 2, index % 2 === 0 ? 1 : -1];
      const resizes = index >= 4;
      const demands = demandsOf(rule, element, this.#elements).filter((each) => each.axis === axis);
      // Of two gaps, the defect is about the first. Of a plate's edges, it is the one behind.
      const side = rule.kind === "inside" ? 1 - sign : (demands[0]?.side ?? 1 + sign);
      // From the centre, the arrow would cover the element's text.
      const edge = side === 1 ? 1 + sign : side;
      const from = at(element, axis, resizes ? 2 : edge);
      const across = at(element, 1 - axis, 1);
      const box = between(axis, [from, from + sign * amount], [across, across]);
      const way = DIRECTIONS[index % 4]?.toLowerCase();
      const label = resizes ? `${fixed(amount)} ${direction.toLowerCase()}` : fixed(amount);
      return mark(`arrow ${"xy"[axis]} ${way} broken`, box, label);
    });
  }
}

/**
 * A guide, or else a measure, with the band that the edge belongs in if it is not there.
 * @param {Demand} demand
 * @param {Box} box
 * @param {string} tone
 * @param {boolean} labelled
 */
function ofDemand(demand, box, tone, labelled) {
  const { axis, side, low, high, from, other } = demand;
  if (from === undefined) return [guide(tone, axis, middleOf(demand), [box, other])];
  const edge = at(box, axis, side);
  const outward = middleOf(demand) < from ? -1 : 1;
  const label = labelled && tone !== "broken" ? fixed(outward * (edge - from)) : undefined;
  const marks = [measure(tone, axis, [from, edge], box, other, label)];
  if (tone === "met") return marks;
  const limit = Number.isFinite(low) ? low : high;
  const band = Number.isFinite(high - low)
    ? mark(`band ${tone}`, between(axis, [low, high], extentOf([box], 1 - axis)))
    : guide(tone, axis, limit, [box]);
  return [band, ...marks];
}

/**
 * @param {Defect[]} defects
 * @param {(defect: Defect) => string} keyOf
 */
function firstOfEach(defects, keyOf) {
  const keys = defects.map(keyOf);
  return defects.filter((defect, index) => keys.indexOf(keyOf(defect)) === index);
}
