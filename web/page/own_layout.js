// The dialog for a user's own layout file and pictures, which may be dropped anywhere on the page.

/** @import {DroppedLayout, Sample} from "./api.js" */
import * as api from "./api.js";
import { button, enable, field, fill, form, h, select } from "./dom.js";
import { counted } from "./words.js";
import { messageOf, Queue } from "./work.js";

const BRIEF_OF_OWN =
  "Under rules with a brief: without noise, you mend the faults that are found in your layout. " +
  "With noise, it is the design to restore.";

/** @param {File} file */
const isMedia = (file) => file.type.startsWith("image/") || /\.(png|jpe?g|npy)$/i.test(file.name);

/** @param {File} file */
const unreadable = (file) =>
  new Error(
    `${file.name} cannot be read. If it has changed, choose it again; if it is a folder, choose the files in it.`,
  );

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const toDataUrl = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(unreadable(file));
    reader.readAsDataURL(file);
  });

/** @param {string | null} path */
const baseName = (path) => path?.split(/[/\\]/).pop() ?? "";

export class OwnLayout {
  /** @type {File | undefined} */
  #file;
  /** @type {File[]} */
  #media = [];
  /** @type {DroppedLayout[]} */
  #layouts = [];
  #queue = new Queue();
  #picker = h("input", { type: "file", multiple: true, class: "unseen" });
  #found = h("div", { class: "stack", role: "status" });
  #problem = h("div", { role: "alert" });
  #units = select([["auto", "the format's own"], "fractions", "pixels"]);
  #layout = select([]);
  #background = select([]);
  #saliency = select([]);
  #noise = h("input", { type: "number", min: 0, max: 1, step: "any", value: 0, required: true });
  #play = h("button", { class: "primary", "aria-disabled": "true" }, "Play this layout");

  /**
   * @param {(options: object, sample: Sample) => Promise<void>} begin Takes a reset's options, and
   *   the layout as its file has it.
   * @param {AbortSignal} signal
   */
  constructor(begin, signal) {
    const submit = () => {
      const chosen = this.#layouts[this.#layout.selectedIndex];
      if (!chosen || this.#queue.busy) return;
      this.#run(async () => begin(await this.#options(chosen), chosen.sample));
    };
    /** @type {HTMLDialogElement} */
    this.node = h("dialog", { "aria-labelledby": "own-title" }, this.#form(submit));
    this.#picker.addEventListener("change", () => {
      this.#accept([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    this.#units.addEventListener("change", () => this.#run(() => this.#reread()));
    this.#layout.addEventListener("change", () => this.#suggest());
    this.#catchDrops(signal);
    this.#offer([]);
  }

  open() {
    if (!this.node.open) this.node.showModal();
  }

  /** @param {() => unknown} submit */
  #form(submit) {
    const formats = "JSON, JSON Lines, PKU CSV, COCO, RICO or PPTX; PNG or JPEG";
    return form(
      submit,
      { class: "stack" },
      h("h1", { id: "own-title" }, "Your own layout"),
      h(
        "label",
        { class: "dropzone" },
        this.#picker,
        h("strong", {}, "Drop or choose a layout file, and its pictures"),
        h("span", { class: "muted" }, formats),
      ),
      this.#found,
      this.#problem,
      h(
        "div",
        { class: "pairs" },
        field("Layout", this.#layout),
        field("Units", this.#units),
        field("Background", this.#background),
        field("Saliency map", this.#saliency),
        field("Noise to add", this.#noise),
      ),
      h("p", { class: "muted" }, BRIEF_OF_OWN),
      h("p", { class: "muted" }, "What you play is kept in the server's store, pictures included."),
      h(
        "div",
        { class: "row end" },
        button({}, () => this.node.close(), "Cancel"),
        this.#play,
      ),
    );
  }

  /** @param {AbortSignal} signal */
  #catchDrops(signal) {
    /** @param {DragEvent} event */
    const handle = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.open();
      if (event.type === "drop") this.#accept([...event.dataTransfer.files]);
    };
    addEventListener("dragover", handle, { signal });
    addEventListener("drop", handle, { signal });
  }

  /** @param {() => Promise<void>} work Its failure is shown in the dialog. */
  #run(work) {
    this.#queue.add(async () => {
      fill(this.#problem);
      await work().catch((error) => {
        const advice = messageOf(error).replace(/pass --units (\w+)/, "set Units to $1");
        fill(this.#problem, h("p", { class: "notice bad" }, advice));
      });
    });
  }

  /** @param {File[]} files */
  #accept(files) {
    this.#run(async () => {
      this.#media.push(...files.filter(isMedia));
      this.#suggest();
      const others = files.filter((file) => !isMedia(file));
      if (others.length > 1) {
        throw new Error(`One layout file at a time: ${others.map(({ name }) => name).join(", ")}.`);
      }
      if (others.length === 0) return;
      this.#file = others[0];
      await this.#read();
    });
  }

  /** The user's choices stand, if the file still has as many layouts. */
  async #reread() {
    const count = this.#layouts.length;
    const choices = [this.#layout, this.#background, this.#saliency];
    const chosen = choices.map(({ selectedIndex }) => selectedIndex);
    const noise = this.#noise.value;
    await this.#read();
    if (this.#layouts.length !== count) return;
    for (const [index, choice] of choices.entries()) choice.selectedIndex = chosen[index] ?? 0;
    this.#noise.value = noise;
  }

  async #read() {
    const file = this.#file;
    if (!file) return;
    this.#offer([]);
    fill(this.#found);
    if (file.size > api.MAX_BODY_BYTES) {
      throw new Error(`${file.name} is larger than 16 MiB. Serve it with --dataset instead.`);
    }
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(unreadable(file)));
    const { layouts, count, remarks } = await api.layouts(file.name, bytes, this.#units.value);
    const listed = count > layouts.length ? `; the first ${layouts.length} are listed` : "";
    fill(
      this.#found,
      h("p", { class: "notice good" }, `${file.name} has ${counted(count, "layout")}${listed}.`),
      ...remarks.map((remark) => h("p", { class: "notice" }, remark)),
    );
    this.#offer(layouts);
  }

  /** @param {DroppedLayout[]} layouts */
  #offer(layouts) {
    this.#layouts = layouts;
    const options = layouts.map(({ sample }, index) =>
      h("option", {}, `${sample.id ?? index + 1} (${counted(sample.elements.length, "element")})`),
    );
    fill(this.#layout, ...options, options.length === 0 && h("option", {}, "none yet"));
    enable(this.#play, layouts.length > 0);
    this.#suggest();
  }

  /** Chooses the pictures that the layout names, or else the only one that could be meant. */
  #suggest() {
    const chosen = this.#layouts[this.#layout.selectedIndex];
    const names = this.#media.map(({ name }) => name);
    const maps = this.#layouts.map(({ sample }) => baseName(sample.saliency_image_path));
    const map = names.lastIndexOf(baseName(chosen?.sample.saliency_image_path ?? null));
    const named = names.indexOf(baseName(chosen?.sample.image_path ?? null));
    const others = names.filter((name) => !maps.includes(name) && !name.endsWith(".npy"));
    const background = named < 0 && others.length === 1 ? names.indexOf(others[0] ?? "") : named;
    const options = () => names.map((name) => h("option", {}, name));
    fill(this.#background, h("option", {}, "none"), ...options());
    fill(this.#saliency, h("option", {}, "none, or estimated"), ...options());
    this.#background.selectedIndex = background + 1;
    this.#saliency.selectedIndex = map === background ? 0 : map + 1;
    if (typeof chosen?.noise === "number") this.#noise.valueAsNumber = chosen.noise;
  }

  /** @param {DroppedLayout} chosen */
  async #options(chosen) {
    const [background, saliency] = await Promise.all(
      [this.#background, this.#saliency].map(({ selectedIndex }) => {
        const file = this.#media[selectedIndex - 1];
        return file && toDataUrl(file);
      }),
    );
    // The file's paths are the user's own, and must not be looked up on the server.
    const sample = {
      ...chosen.sample,
      image_path: null,
      saliency_image_path: null,
      elements: chosen.sample.elements.map((element) => ({ ...element, layer_image_path: null })),
    };
    const options = {
      sample,
      background,
      saliency,
      mode: background || saliency ? "vlm" : "llm",
      noise: this.#noise.valueAsNumber,
      max_steps: chosen.max_steps,
    };
    if (JSON.stringify(options).length > api.MAX_BODY_BYTES) {
      throw new Error("The pictures may have about 12 MB together. Make them smaller.");
    }
    return options;
  }
}
