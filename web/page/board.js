// The canvas: the server's picture of a step, under the elements' outlines and the brief's marks.

/** @import {Box, Defect, Info, Observation, Summary} from "./types.js" */
import * as api from "./api.js";
import { hidesAnything, showsBoxes } from "./conditions.js";
import { namedBy } from "./demands.js";
import { button, enable, fill, h, place } from "./dom.js";
import { Marks, worstOf } from "./marks.js";
import { recall, remember } from "./memory.js";
import { NO_ORACLES } from "./words.js";
import { coalesced } from "./work.js";

/** @typedef {{rule: number} | {defect: Defect}} Pointed A rule is given by its place in the brief. */

/** With more elements, their ids would hide the poster, so only those that matter show one. */
const MOST_TAGS = 10;

export class Board {
  #picture = h("img", { class: "picture", alt: "" });
  #heat = h("img", { class: "heat", alt: "Saliency map", hidden: true });
  #outlines = h("div", { class: "outlines" });
  #ghost = h("div", { class: "outline ghost", hidden: true });
  #marks = h("div", { class: "marks", "aria-hidden": "true" });
  #legend = h("p", { class: "legend" });
  #toggles = {
    boxes: this.#toggle("Boxes", "Draws plain boxes in place of the poster", () => this.#draw()),
    saliency: this.#toggle("Saliency", "", () => this.#warm()),
  };
  #id = "";
  #step = 0;
  /** @type {Observation | undefined} */
  #observation;
  /** The element that has the canvas's focus, or gets it. */
  #current = 0;
  /** @type {number[]} */
  #selected = [];
  #raisesSelected = false;
  /** @type {Pointed | undefined} */
  #pointed;
  #offersSaliency = false;
  #info;
  #summary;
  #onSelect;
  #onShow;

  /** The picture's options, for a toolbar. */
  options = h("div", { class: "row" }, ...Object.values(this.#toggles));
  /** As large as the canvas. */
  sheet = h(
    "div",
    { class: "sheet" },
    this.#picture,
    this.#heat,
    this.#outlines,
    this.#ghost,
    this.#marks,
  );
  node = h(
    "div",
    { class: "well", role: "group", "aria-label": "Canvas", tabindex: -1 },
    this.sheet,
    this.#legend,
  );

  /**
   * @param {Info} info
   * @param {Summary} summary
   * @param {object} listeners
   * @param {(element: number) => void} [listeners.onSelect] Makes the elements buttons. A click
   *   beside them is -1.
   * @param {(observation: Observation) => void} listeners.onShow
   */
  constructor(info, summary, { onSelect, onShow }) {
    this.#info = info;
    this.#summary = summary;
    this.#onSelect = onSelect;
    this.#onShow = onShow;
    this.node.addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("button")) onSelect?.(-1);
      else this.focus();
    });
  }

  /**
   * The picture follows when it has come, and so does the rest if no observation is given.
   * @param {string} id
   * @param {number} step
   * @param {Observation} [observation]
   */
  show(id, step, observation) {
    this.#id = id;
    this.#step = step;
    if (observation) this.#observe(observation);
    return this.#draw();
  }

  /**
   * @param {number[]} elements Where they are buttons, the marks show the rules of the first.
   * @param {boolean} [raised] Puts them above the others, so that they can be pulled out of a pile.
   */
  select(elements, raised = false) {
    const hadFocus = this.#outlines.contains(document.activeElement);
    this.#selected = elements;
    this.#raisesSelected = raised;
    this.#current = elements[0] ?? this.#current;
    this.#render();
    if (hadFocus) this.focus();
  }

  /** @param {Pointed | undefined} pointed The marks show this alone. */
  point(pointed) {
    this.#pointed = pointed;
    this.#render();
  }

  focus() {
    const outline = this.#outlines.children[this.#current];
    const canFocus = outline instanceof HTMLElement && !this.#outlines.hidden;
    (canFocus ? outline : this.node).focus({ preventScroll: true });
  }

  /** @param {Box | undefined} box Shows where an action would put its element. */
  preview(box) {
    this.#ghost.hidden = !box;
    if (box) place(this.#ghost, box);
  }

  copyOfPicture() {
    return h("img", { src: this.#picture.src, alt: "" });
  }

  /** @param {Observation} observation */
  #observe(observation) {
    const { elements, aspect } = observation;
    this.#observation = observation;
    this.#pointed = undefined;
    place(this.node, { aspect });
    // A board shows one episode and its forks, so the elements are always the same ones.
    if (this.#outlines.childElementCount === 0) {
      fill(this.#outlines, ...elements.map(({ id, type }) => this.#newOutline(id, type)));
    }
    this.#outlines.classList.toggle("dense", elements.length > MOST_TAGS);
    this.#outlines.hidden = !showsBoxes(observation);
    this.#offerSaliency(observation);
    this.#render();
    this.#onShow(observation);
  }

  #render() {
    if (!this.#observation) return;
    const { elements } = this.#observation;
    const { marks, named, legend } = this.#marksOf(this.#observation);
    fill(this.#marks, ...(this.#outlines.hidden ? [] : marks));
    fill(this.#legend, !this.#outlines.hidden && legend);
    this.sheet.classList.toggle("pointing", this.#pointed !== undefined);
    // Small elements lie above large ones, or they could not be clicked.
    const area = (/** @type {Box & {id: number}} */ { id, w, h }) =>
      this.#raisesSelected && this.#selected.includes(id) ? 0 : w * h;
    const bySize = [...elements].sort((a, b) => area(b) - area(a));
    bySize.forEach(({ id, cx, cy, w, h }, layer) => {
      const outline = this.#outlines.children[id];
      if (!(outline instanceof HTMLElement)) return;
      place(outline, { cx, cy, w, h, layer });
      outline.classList.toggle("selected", this.#selected.includes(id));
      outline.classList.toggle("named", named.includes(id));
      if (!this.#onSelect) return;
      outline.setAttribute("aria-pressed", String(this.#selected.includes(id)));
      outline.setAttribute("tabindex", id === this.#current ? "0" : "-1");
    });
  }

  /**
   * @param {Observation} observation
   * @returns {{marks: HTMLElement[], named: number[], legend?: string}} With the elements that they
   *   are about, and a line that says what they are.
   */
  #marksOf({ elements, brief, defects }) {
    const marks = new Marks(elements, brief ?? [], defects);
    const pointed = this.#pointed;
    if (pointed && "defect" in pointed) {
      return { marks: marks.ofDefect(pointed.defect), named: pointed.defect.elements };
    }
    const rule = pointed && brief?.[pointed.rule];
    if (rule) return { marks: marks.ofRule(pointed.rule), named: namedBy(rule) };
    const [id] = this.#selected;
    if (brief && this.#onSelect && id !== undefined) {
      return { marks: marks.ofElement(id), named: [], legend: `The rules of element ${id}` };
    }
    const worst = worstOf(defects ?? []);
    return {
      marks: worst.flatMap((defect) => marks.ofDefect(defect)),
      named: worst.flatMap((defect) => defect.elements),
      legend: worst.length > 0 ? "The worst defects" : "",
    };
  }

  /**
   * @param {number} id
   * @param {string} type
   */
  #newOutline(id, type) {
    const onSelect = this.#onSelect;
    const tag = h("span", {}, String(id));
    const attributes = { class: "outline", title: type, "data-id": id };
    if (!onSelect) return h("div", attributes, tag);
    return button(
      { ...attributes, "aria-label": `Element ${id}: ${type}` },
      () => onSelect(id),
      tag,
      h("i", { class: "handle" }),
    );
  }

  /** @param {Observation} observation */
  #offerSaliency(observation) {
    const toggle = this.#toggles.saliency;
    let refusal = "";
    if (hidesAnything(this.#info, this.#summary, observation)) refusal = "Hidden until the end.";
    if (!this.#info.oracles) refusal = NO_ORACLES;
    if (!observation.saliency) refusal = "Only episodes in vlm mode with a background have a map.";
    this.#offersSaliency = !refusal;
    enable(toggle, !refusal);
    toggle.title = refusal || "Where the background draws the eye";
    toggle.setAttribute("aria-pressed", String(!refusal && recall("Saliency") !== ""));
    this.#warm();
  }

  /**
   * @param {string} label
   * @param {string} title
   * @param {() => void} onChange
   */
  #toggle(label, title, onChange) {
    const flip = () => {
      remember(label, recall(label) ? "" : "on");
      toggle.setAttribute("aria-pressed", String(recall(label) !== ""));
      onChange();
    };
    const toggle = button({ title, "aria-pressed": String(recall(label) !== "") }, flip, label);
    return toggle;
  }

  #draw = coalesced(async () => {
    const [id, step] = [this.#id, this.#step];
    // Without outlines, only the picture can tell the ids.
    const poster = this.#outlines.hidden ? "marked" : "poster";
    const style = recall("Boxes") ? "boxes" : poster;
    const size = devicePixelRatio > 1 && innerWidth > 700 ? 1400 : 900;
    const { observation } = await api.frame(id, { step, style, size });
    this.#picture.src = `data:image/jpeg;base64,${observation.image}`;
    this.#picture.alt = `The layout at step ${step}`;
    this.sheet.classList.toggle("tagged", style === "boxes");
    if (!this.#onSelect) this.#observe(observation);
  });

  #warm = coalesced(async () => {
    const wanted = this.#offersSaliency && recall("Saliency") !== "";
    if (wanted && !this.#heat.src) {
      this.#heat.src = `data:image/png;base64,${(await api.saliency(this.#id)).image}`;
    }
    this.#heat.hidden = !wanted;
  });
}
