// The defects and the brief, as lists of sentences. Pointing at one shows it on the poster.

/** @import {Pointed} from "./board.js" */
/** @import {Observation, Summary} from "./types.js" */
import { namedBy } from "./demands.js";
import { fill, h } from "./dom.js";
import { counted, fixed } from "./words.js";

const UNSEEN =
  "The brief, the defects and the score are hidden until the end. Look for what is wrong, mend " +
  "it, leave the rest where it is, and finish.";
const INFERRED =
  "This layout has no design, so its brief is inferred: after any rules in its file, it asks you " +
  "to mend what looks like a fault, and to leave the rest.";

/** A list that is one stop for Tab, and in which the arrow keys move. */
function sentenceList(/** @type {string} */ label) {
  const list = h("ul", { class: "sentences", "aria-label": label });
  list.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!key.startsWith("Arrow") || !(target instanceof Element)) return;
    event.preventDefault();
    event.stopPropagation();
    const item = target.closest("li");
    if (key === "ArrowUp") item?.previousElementSibling?.querySelector("button")?.focus();
    if (key === "ArrowDown") item?.nextElementSibling?.querySelector("button")?.focus();
  });
  return list;
}

export class BriefCard {
  #defectsTitle = h("div", { class: "row apart" });
  #defects = sentenceList("Defects");
  #rulesTitle = h("div", { class: "row apart" });
  #rules = sentenceList("Rules");
  #remark = h("p", { class: "notice" });
  /** @type {Map<HTMLElement, number[]>} Each sentence's button, with the elements that it names. */
  #named = new Map();
  #selected = -1;
  #summary;
  #onPoint;
  #onChoose;

  node = h(
    "section",
    { class: "card stack brief", "aria-label": "Brief" },
    this.#defectsTitle,
    this.#defects,
    this.#remark,
    this.#rulesTitle,
    this.#rules,
  );

  /**
   * @param {Summary} summary
   * @param {(pointed: Pointed | undefined) => void} onPoint
   * @param {(element: number) => void} [onChoose] Hears of a click on a defect.
   */
  constructor(summary, onPoint, onChoose) {
    this.#summary = summary;
    this.#onPoint = onPoint;
    this.#onChoose = onChoose;
  }

  /** @param {Observation} observation */
  show({ brief, defects, quality_score: quality, noise }) {
    this.#named.clear();
    const broken = new Set(defects?.map(({ rule }) => rule));
    const verdict = defects?.length ? counted(defects.length, "defect") : "No defect is left";
    const tone = defects?.length ? "bad" : "good";
    fill(
      this.#defectsTitle,
      defects ? h("p", { class: `verdict ${tone}` }, verdict) : h("h2", {}, "Defects are hidden"),
      quality !== null && h("span", { class: "muted" }, `Q ${fixed(quality)}`),
    );
    const faults = (defects ?? []).map((defect) =>
      this.#item(defect.text, { defect }, defect.elements),
    );
    this.#refill(this.#defects, faults);

    const met = brief && defects && `${brief.length - broken.size} of ${brief.length} rules met`;
    fill(
      this.#rulesTitle,
      brief && h("h2", {}, "Brief"),
      met && h("span", { class: "muted" }, met),
    );
    const rules = (brief ?? []).map((rule, index) => {
      const state = defects ? (broken.has(index) ? "broken" : "met") : undefined;
      return this.#item(rule.text, { rule: index }, namedBy(rule), state);
    });
    this.#refill(this.#rules, rules);

    const isInferred = this.#summary.dataset === null && noise === 0;
    fill(this.#remark, brief ? isInferred && INFERRED : !defects && quality === null && UNSEEN);
    this.#remark.hidden = !this.#remark.textContent;
    this.select(this.#selected);
  }

  /** @param {number} element Its sentences stand out. It is -1 for none. */
  select(element) {
    this.#selected = element;
    for (const [node, named] of this.#named) node.classList.toggle("own", named.includes(element));
  }

  /**
   * Keeps the list's scrolling, and the focus if it has it.
   * @param {HTMLElement} list
   * @param {HTMLElement[]} items
   */
  #refill(list, items) {
    const { scrollTop } = list;
    const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
    fill(list, ...items);
    list.hidden = items.length === 0;
    list.scrollTop = scrollTop;
    items[0]?.querySelector("button")?.setAttribute("tabindex", "0");
    items[Math.min(focused, items.length - 1)]?.querySelector("button")?.focus();
  }

  /**
   * @param {string} text
   * @param {Pointed} pointed
   * @param {number[]} named
   * @param {"met" | "broken"} [state]
   */
  #item(text, pointed, named, state) {
    const sign = { class: `state ${state}`, role: "img", "aria-label": `${state}:` };
    const node = h(
      "button",
      { type: "button", tabindex: -1 },
      state && h("span", sign, state === "met" ? "✓" : "✕"),
      text,
    );
    for (const type of ["pointerenter", "focus"]) {
      node.addEventListener(type, () => this.#onPoint(pointed));
    }
    for (const type of ["pointerleave", "blur"]) {
      node.addEventListener(type, () => this.#onPoint(undefined));
    }
    node.addEventListener("click", () => {
      // A finger cannot hover, so the focus keeps what it tapped on the poster.
      node.focus();
      this.#onPoint(pointed);
      if ("defect" in pointed) this.#onChoose?.(named[0] ?? 0);
    });
    this.#named.set(node, named);
    return h("li", {}, node);
  }
}
