// A button for each edit of the selected element, with what it would do to Q.

/** @import {Choice, Edit} from "./edits.js" */
/** @import {Effect} from "./types.js" */
import { button, enable, fill, h } from "./dom.js";
import { CHOICES, editName, MAGNITUDES } from "./edits.js";
import { capitalised, signed, toneOf } from "./words.js";

export class Pad {
  /** That of the arrow keys. */
  magnitude = "MEDIUM";
  /** @type {Map<string, {node: HTMLButtonElement, figure: HTMLElement, blank: string}>} */
  #cells = new Map();
  #sizes = MAGNITUDES.map((magnitude) =>
    button(
      { class: "size", title: "The size of the arrow keys' edits" },
      () => this.#choose(magnitude),
      capitalised(magnitude),
    ),
  );
  #onTake;
  #onPreview;

  /**
   * @param {(edit: Edit) => void} onTake
   * @param {(edit: Edit | undefined) => void} onPreview
   */
  constructor(onTake, onPreview) {
    this.#onTake = onTake;
    this.#onPreview = onPreview;
    this.node = h(
      "div",
      { class: "pad" },
      h("h2", {}, "Move"),
      ...this.#sizes,
      ...this.#sized("MOVE"),
      h("h2", { class: "whole" }, "Resize"),
      ...this.#sized("RESIZE"),
      h("h2", { class: "twice" }, "Align"),
      ...CHOICES.ALIGN.map((choice) => this.#named("ALIGN", choice)),
      h("h2", {}, "Snap"),
      ...CHOICES.SNAP.map((choice) => this.#named("SNAP", choice)),
    );
    this.#choose(this.magnitude);
  }

  nextMagnitude() {
    this.#choose(MAGNITUDES[MAGNITUDES.indexOf(this.magnitude) + 1] ?? "SMALL");
  }

  /**
   * @param {object} state
   * @param {Effect[]} state.effects Empty where they are not known.
   * @param {number} state.quality
   * @param {Edit | undefined} state.hinted
   * @param {boolean} state.enabled
   */
  show({ effects, quality, hinted, enabled }) {
    const after = new Map(effects.map((effect) => [editName(effect.action), effect.quality_score]));
    for (const [name, { node, figure, blank }] of this.#cells) {
      const gain = (after.get(name) ?? quality) - quality;
      fill(figure, after.has(name) ? signed(gain) : blank);
      node.className = toneOf(gain);
      node.classList.toggle("hinted", hinted !== undefined && editName(hinted) === name);
      enable(node, enabled);
    }
  }

  /** @param {string} magnitude */
  #choose(magnitude) {
    this.magnitude = magnitude;
    this.#sizes.forEach((size, index) => {
      size.setAttribute("aria-pressed", String(MAGNITUDES[index] === magnitude));
    });
  }

  /** @param {"MOVE" | "RESIZE"} action */
  #sized(action) {
    return CHOICES[action].flatMap(({ param, label }) => [
      h("span", {}, label),
      ...MAGNITUDES.map((magnitude, index) =>
        this.#cell({ action, param, magnitude }, "", "•".repeat(index + 1)),
      ),
    ]);
  }

  /**
   * @param {string} action
   * @param {Choice} choice
   */
  #named(action, { param, label }) {
    return this.#cell({ action, param, magnitude: "MEDIUM" }, label, "");
  }

  /**
   * @param {Edit} edit
   * @param {string} label
   * @param {string} blank In place of a figure.
   */
  #cell(edit, label, blank) {
    const name = editName(edit);
    const figure = h("span", { id: `gain-${name.replaceAll(" ", "-")}` });
    const node = button(
      { "aria-label": capitalised(name).replace("_", " "), "aria-describedby": figure.id },
      () => this.#onTake(edit),
      label && h("small", {}, label),
      figure,
    );
    for (const type of ["pointerenter", "focus"]) {
      node.addEventListener(type, () => this.#onPreview(edit));
    }
    for (const type of ["pointerleave", "blur"]) {
      node.addEventListener(type, () => this.#onPreview(undefined));
    }
    this.#cells.set(name, { node, figure, blank });
    return node;
  }
}
