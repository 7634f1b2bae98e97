// The canvas: the server's picture of a step, under the elements' outlines.

/** @import {Effect, Info, Observation} from "./types.js" */
import * as api from "./api.js";
import { button, enable, fill, h, place } from "./dom.js";
import { recall, remember } from "./memory.js";
import { NO_ORACLES } from "./words.js";
import { coalesced } from "./work.js";

export class Board {
  #picture = h("img", { class: "picture", alt: "" });
  #heat = h("img", { class: "heat", alt: "Saliency map", hidden: true });
  #outlines = h("div", { class: "outlines" });
  #ghost = h("div", { class: "outline ghost", hidden: true });
  #sheet = h("div", { class: "sheet" }, this.#picture, this.#heat, this.#outlines, this.#ghost);
  #toggles = {
    boxes: this.#toggle("Boxes", "What a VLM is shown by default", () => this.#draw()),
    saliency: this.#toggle("Saliency", "Where the background draws the eye", () => this.#warm()),
  };
  #id = "";
  #step = 0;
  #selected = -1;
  #offersSaliency = false;
  #info;
  #onSelect;

  /** The picture's options, for a toolbar. */
  options = h("div", { class: "row" }, ...Object.values(this.#toggles));
  node = h("div", { class: "well", role: "group", "aria-label": "Canvas" }, this.#sheet);

  /**
   * @param {Info} info
   * @param {(element: number) => void} [onSelect] Makes the elements buttons.
   */
  constructor(info, onSelect) {
    this.#info = info;
    this.#onSelect = onSelect;
    this.node.addEventListener("click", () => this.focus());
  }

  /**
   * The picture follows when it has come, and so do the outlines if no observation is given.
   * @param {string} id
   * @param {number} step
   * @param {Observation} [observation]
   */
  show(id, step, observation) {
    this.#id = id;
    this.#step = step;
    if (observation) this.#outline(observation);
    this.#draw();
  }

  /** @param {number} element Or -1 for none. */
  select(element) {
    const hadFocus = this.#outlines.contains(document.activeElement);
    this.#selected = element;
    [...this.#outlines.children].forEach((outline, index) => {
      outline.classList.toggle("selected", index === element);
      if (!this.#onSelect) return;
      outline.setAttribute("aria-pressed", String(index === element));
      outline.setAttribute("tabindex", index === element ? "0" : "-1");
    });
    if (hadFocus) this.focus();
  }

  focus() {
    const outline = this.#outlines.children[this.#selected];
    if (outline instanceof HTMLElement) outline.focus({ preventScroll: true });
  }

  /** @param {Effect | undefined} effect Shows where it would put its element. */
  preview(effect) {
    this.#ghost.hidden = !effect;
    if (!effect) return;
    const [cx, cy, w, h] = effect.box;
    place(this.#ghost, { cx, cy, w, h });
  }

  /** @param {Observation} observation */
  #outline({ elements, aspect, saliency }) {
    place(this.node, { aspect });
    // A board shows one episode and its forks, so the elements are always the same ones.
    if (this.#outlines.childElementCount === 0) {
      fill(this.#outlines, ...elements.map(({ id, type }) => this.#newOutline(id, type)));
      this.select(this.#selected);
      this.#offerSaliency(saliency !== null);
    }
    // Small elements lie above large ones, or they could not be clicked.
    const bySize = [...elements].sort((a, b) => b.w * b.h - a.w * a.h);
    bySize.forEach(({ id, cx, cy, w, h }, layer) => {
      const outline = this.#outlines.children[id];
      if (outline instanceof HTMLElement) place(outline, { cx, cy, w, h, layer });
    });
  }

  /**
   * @param {number} id
   * @param {string} type
   */
  #newOutline(id, type) {
    const onSelect = this.#onSelect;
    const tag = h("span", {}, String(id));
    const attributes = { class: "outline", title: type };
    if (!onSelect) return h("div", attributes, tag);
    return button(
      { ...attributes, "aria-label": `Element ${id}: ${type}` },
      () => onSelect(id),
      tag,
    );
  }

  /** @param {boolean} hasMap */
  #offerSaliency(hasMap) {
    const toggle = this.#toggles.saliency;
    this.#offersSaliency = hasMap && this.#info.oracles;
    enable(toggle, this.#offersSaliency);
    if (!this.#offersSaliency) {
      toggle.title = hasMap
        ? NO_ORACLES
        : "Only episodes in vlm mode with a background have a map.";
      toggle.setAttribute("aria-pressed", "false");
    }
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
    const style = recall("Boxes") ? "boxes" : "poster";
    const size = devicePixelRatio > 1 && innerWidth > 700 ? 1400 : 900;
    const { observation } = await api.frame(id, { step, style, size });
    this.#picture.src = `data:image/jpeg;base64,${observation.image}`;
    this.#picture.alt = `The layout at step ${step}`;
    this.#sheet.classList.toggle("tagged", style === "boxes");
    if (!this.#onSelect) this.#outline(observation);
  });

  #warm = coalesced(async () => {
    const wanted = this.#offersSaliency && recall("Saliency") !== "";
    if (wanted && !this.#heat.src) {
      this.#heat.src = `data:image/png;base64,${(await api.saliency(this.#id)).image}`;
    }
    this.#heat.hidden = !wanted;
  });
}
