// Dragging an element, or its handle, with a mouse, a pen or a finger. A drag is one PLACE.

/** @import {SampleElement} from "./api.js" */
/** @import {Board} from "./board.js" */
/** @import {Action, Box, LayoutElement, Observation} from "./types.js" */
import { fill, h, place } from "./dom.js";
import { AXES, boundsOf, clamp, contains, moved, padded } from "./geometry.js";
import { Snapper } from "./snap.js";

/** In pixels. A press that moves less than `slip` is a click. */
const [MOUSE, FINGER] = [
  { slip: 3, reach: 6 },
  { slip: 6, reach: 9 },
];
const SMALLEST_SIDE = 0.01;
/** Without a brief, what overhangs a plate by no more than this lies on it. */
const OVERHANG = 0.003;

/**
 * The element, and all that lies on it. Where the brief is shown, it must belong there too, or a
 * plate would take along half of a pile.
 * @param {LayoutElement} plate
 * @param {Observation} observation
 */
function withLoad(plate, { elements, brief }) {
  if (!brief) {
    const room = padded(plate, OVERHANG);
    const lies = (/** @type {LayoutElement} */ other) =>
      !plate.has_text && contains(room, other) && other.w * other.h < plate.w * plate.h;
    return [plate, ...elements.filter(lies)];
  }
  const all = new Set([plate]);
  for (const carrier of all) {
    const rules = brief.filter(({ kind, target }) => kind === "inside" && target === carrier.id);
    for (const id of rules.flatMap((rule) => rule.elements)) {
      const other = elements[id];
      if (other && contains(carrier, { ...other, w: 0, h: 0 })) all.add(other);
    }
  }
  return [...all];
}

/**
 * The element and the others of its group, or nothing if one of them is locked.
 * @param {LayoutElement} element
 * @param {LayoutElement[]} all
 * @param {SampleElement[]} given
 */
function movableWith(element, all, given) {
  const group = given[element.id]?.group;
  const members = group ? all.filter(({ id }) => given[id]?.group === group) : [];
  const whole = [element, ...members];
  return whole.some(({ id }) => given[id]?.locked) ? [] : whole;
}

/**
 * Has only the numbers that change, since observations round the others.
 * @param {LayoutElement[]} movers
 * @param {Box} from
 * @param {Box} to
 * @returns {Action | undefined}
 */
function placeAction(movers, from, to) {
  const numbers = /** @type {const} */ (["cx", "cy", "w", "h"])
    .filter((name) => Math.abs(to[name] - from[name]) > 1e-6)
    .map((name) => [name, Number(to[name].toFixed(4))]);
  if (numbers.length === 0) return undefined;
  const ids = movers.map(({ id }) => id);
  const subject = { element_id: ids[0], ...(ids.length > 1 && { element_ids: ids }) };
  return { action: "PLACE", ...subject, ...Object.fromEntries(numbers) };
}

export class Dragger {
  #snaps = h("input", { type: "checkbox", checked: true });
  #carries = h("input", { type: "checkbox", checked: true });
  #layer = h("div", { class: "marks drag", "aria-hidden": "true" });
  /** @type {AbortController | undefined} Ends the listening of the drag that is under way. */
  #pressed;
  #board;
  #player;

  options = h(
    "div",
    { class: "row checks", role: "group", "aria-label": "Dragging" },
    h("h2", {}, "Drag"),
    h("label", { title: "Hold Alt to drag freely" }, this.#snaps, "Snap to lines"),
    h("label", { title: "A plate takes along what lies on it" }, this.#carries, "With contents"),
  );

  /**
   * @param {Board} board
   * @param {object} player
   * @param {() => Observation | undefined} player.draggable The layout, if it may be dragged now.
   * @param {SampleElement[]} player.given The elements' locks and groups, where they are known.
   * @param {(element: number) => void} player.select
   * @param {(reason: string) => void} player.refuse Tells why an element cannot be dragged.
   * @param {(action: Action) => Promise<void>} player.take Resolves when the poster shows it.
   */
  constructor(board, player) {
    this.#board = board;
    this.#player = player;
    board.sheet.append(this.#layer);
    board.sheet.addEventListener("pointerdown", (event) => this.#press(event));
  }

  /** Gives up the drag that is under way, and says whether there was one. */
  cancel() {
    if (!this.#pressed) return false;
    this.#release();
    this.#clear();
    return true;
  }

  #release() {
    this.#pressed?.abort();
    this.#pressed = undefined;
  }

  #clear() {
    fill(this.#layer);
    this.#board.sheet.classList.remove("dragging");
  }

  /**
   * @param {LayoutElement} element
   * @param {Observation} observation
   * @param {boolean} resizes
   */
  #refusalOf(element, { elements }, resizes) {
    const { given } = this.#player;
    const name = `Element ${element.id}`;
    if (given[element.id]?.locked) return `${name} is locked.`;
    if (movableWith(element, elements, given).length === 0)
      return `${name} is grouped with a locked one.`;
    return resizes && given[element.id]?.group ? `${name} is in a group, and keeps its size.` : "";
  }

  /** @param {PointerEvent} down */
  #press(down) {
    const { target, pointerId } = down;
    if (down.button !== 0 || !down.isPrimary || !(target instanceof Element)) return;
    const outline = target.closest("button");
    const observation = this.#player.draggable();
    const element = observation?.elements[Number(outline?.dataset.id)];
    if (!outline || !observation || !element) return;
    this.cancel();
    // A touch leaves the focus where it is, and a sentence that has it would stay on the poster.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.#player.select(element.id);

    const resizes = target.classList.contains("handle");
    const refusal = this.#refusalOf(element, observation, resizes);
    if (refusal) return this.#player.refuse(refusal);
    const load = this.#carries.checked && !resizes ? withLoad(element, observation) : [element];
    const movers = [
      ...new Set(
        load.flatMap((each) => movableWith(each, observation.elements, this.#player.given)),
      ),
    ];
    const from = boundsOf(movers);
    const snapper = new Snapper(observation, movers, from);
    const { slip, reach } = down.pointerType === "touch" ? FINGER : MOUSE;
    const { width, height } = this.#board.sheet.getBoundingClientRect();
    const picture = this.#board.copyOfPicture();
    /** @type {Box | undefined} */
    let to;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [right, lower] = [event.pageX - down.pageX, event.pageY - down.pageY];
      if (!to && Math.hypot(right, lower) < slip) return;
      const snaps = this.#snaps.checked && !event.altKey;
      let [dx, dy] = [right / width, lower / height];
      if (resizes) {
        if (snaps) dx = snapper.resize(0, dx, reach / width);
        if (snaps) dy = snapper.resize(1, dy, reach / height);
        dx = clamp(dx, Math.min(SMALLEST_SIDE - from.w, 0), 1);
        dy = clamp(dy, Math.min(SMALLEST_SIDE - from.h, 0), 1);
        to = { ...moved(from, dx / 2, dy / 2), w: from.w + dx, h: from.h + dy };
      } else {
        // An element that left the canvas could not be grabbed again.
        dx = clamp(dx, Math.min(-from.cx, 0), Math.max(1 - from.cx, 0));
        dy = clamp(dy, Math.min(-from.cy, 0), Math.max(1 - from.cy, 0));
        to = moved(from, dx, dy);
        if (snaps) {
          to = moved(from, snapper.move(0, to, reach / width), snapper.move(1, to, reach / height));
        }
      }
      const box = to;
      const ghost = place(h("div", { class: "mark carried" }, picture), box);
      place(picture, from);
      fill(this.#layer, ghost, ...(snaps ? AXES.flatMap((axis) => snapper.marks(axis, box)) : []));
      this.#board.sheet.classList.add("dragging");
    };
    const drop = async () => {
      this.#release();
      const action = to && placeAction(movers, from, to);
      if (action) await this.#player.take(action);
      if (!this.#pressed) this.#clear();
    };

    this.#pressed = new AbortController();
    const { signal } = this.#pressed;
    outline.setPointerCapture(pointerId);
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", then: typeof follow) => void} */
    const on = (type, then) =>
      outline.addEventListener(type, (e) => e.pointerId === pointerId && then(e), { signal });
    on("pointermove", follow);
    on("pointerup", drop);
    on("pointercancel", () => this.cancel());
  }
}
