// One episode, step by step.

/** @import {Observation, ShownScore, Step, Summary, Visit} from "./types.js" */
import { addressOf, rewriteAddress } from "./address.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { BriefCard } from "./brief.js";
import { hasBrief } from "./conditions.js";
import { button, enable, fill, h } from "./dom.js";
import { editsOf, subjectsOf } from "./edits.js";
import { noteView } from "./note.js";
import { isShown, Scorecard } from "./scorecard.js";
import {
  actionText,
  counted,
  NO_ORACLES,
  outcomeTag,
  rulesText,
  signed,
  timeText,
  toneOf,
} from "./words.js";
import { coalesced, Queue } from "./work.js";

const MILLISECONDS_A_STEP = 400;

/** @param {Visit} visit */
export async function replayView(visit) {
  // In this order, so that an episode in play has at least the steps that its summary counts.
  const summary = await api.grade(visit.id);
  const { start, steps } = await api.history(visit.id);
  summary.steps = Math.max(summary.steps, steps.length);
  return new Replay(visit, summary, start, steps).node;
}

/** @param {Summary} episode */
function facts(episode) {
  const { run, agent, parent, dataset, split } = episode;
  /** @type {[string, import("./dom.js").Child][]} */
  const all = [
    ["Run", run && h("a", { href: addressOf("episodes", "", { run, agent }) }, run)],
    ["Rules", rulesText(episode)],
    ["Dataset", dataset && [dataset, split].filter(Boolean).join(", ")],
    ["Seed", String(episode.seed)],
    ["Begun", timeText(episode.created_at)],
    ["Id", h("code", {}, episode.episode_id)],
    ["Fork of", parent && h("a", { href: addressOf("episodes", parent) }, h("code", {}, parent))],
  ];
  const known = all.map(
    ([name, value]) => value && h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "facts" }, ...known);
}

class Replay {
  #step = 0;
  #timer = 0;
  #queue = new Queue();
  #position = h("p", { class: "muted" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Step" });
  #list = h("ol", { class: "steps", "aria-label": "Steps" });
  #taken = h("div", { class: "stack taken" });
  #note = h("div", { class: "stack note" });
  #shared = h("div", { role: "status" });
  #playButton = button({ class: "transport" }, () => this.#play(this.#timer === 0), "Play");
  #forkButton = button({ class: "primary" }, () => this.#fork(), "Fork from this step");
  #visit;
  #summary;
  #steps;
  /** @type {ShownScore[]} */
  #scores;
  /** @type {Board} */
  #board;
  /** @type {BriefCard | undefined} */
  #brief;
  #scorecard;

  /**
   * @param {Visit} visit
   * @param {Summary} summary
   * @param {Observation} start
   * @param {Step[]} steps
   */
  constructor(visit, summary, start, steps) {
    this.#visit = visit;
    this.#summary = summary;
    this.#steps = steps;
    this.#scores = [start, ...steps];
    this.#brief = hasBrief(visit.info, summary.rules)
      ? new BriefCard(summary, (pointed) => this.#board.point(pointed))
      : undefined;
    this.#board = new Board(visit.info, summary, { onShow: (seen) => this.#brief?.show(seen) });
    this.#scorecard = new Scorecard(visit.info, summary, (step) => this.#seek(step));
    this.#slider.max = String(steps.length);
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    fill(this.#list, ...this.#scores.map((_, step) => this.#item(step)));
    this.#list.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#seek(this.#step + (event.key === "ArrowUp" ? -1 : 1));
      this.#list.children[this.#step]?.querySelector("button")?.focus();
    });
    visit.signal.addEventListener("abort", () => this.#play(false));
    this.node = this.#layOut();
    this.#board.show(summary.episode_id, 0, start);
    this.#seek(Math.trunc(Number(visit.query.get("step"))) || 0);
    requestAnimationFrame(() => this.#reveal());
  }

  #layOut() {
    const summary = this.#summary;
    const copy = button({}, () => this.#share(), "Copy link");
    const cut = `Only the first ${this.#steps.length} of ${counted(summary.steps, "step")} are shown.`;
    return h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "heading" },
        h(
          "div",
          { class: "row" },
          h("h1", {}, h("bdi", {}, summary.agent || "An agent"), ` on ${summary.task}`),
          outcomeTag(summary),
        ),
        h("div", { class: "row" }, this.#shared, copy, this.#forkButton),
      ),
      facts(summary),
      !this.#visit.info.oracles && h("p", { class: "notice" }, `Forking is off. ${NO_ORACLES}`),
      summary.steps > this.#steps.length && h("p", { class: "notice" }, cut),
      h(
        "div",
        { class: `desk replay${this.#brief ? " briefed" : ""}` },
        h(
          "section",
          { class: "card stage", "aria-label": "Layout" },
          h("div", { class: "row apart" }, this.#position, this.#board.options),
          this.#board.node,
          h(
            "div",
            { class: "row scrubber" },
            this.#playButton,
            button({ "aria-label": "Previous step" }, () => this.#seek(this.#step - 1), "←"),
            this.#slider,
            button({ "aria-label": "Next step" }, () => this.#seek(this.#step + 1), "→"),
          ),
        ),
        h(
          "section",
          { class: "card stack", "aria-label": "Actions" },
          h("h2", {}, "Steps"),
          this.#list,
          this.#taken,
          this.#note,
        ),
        this.#brief?.node,
        this.#scorecard.node,
      ),
    );
  }

  /** @param {number} step */
  #item(step) {
    const taken = this.#steps[step - 1];
    const before = this.#scores[step - 1];
    const gain =
      taken && before && isShown(taken) && isShown(before)
        ? taken.quality_score - before.quality_score
        : undefined;
    const figure = taken?.action_error
      ? h("span", { class: "bad" }, "invalid")
      : gain !== undefined && h("span", { class: toneOf(gain) }, signed(gain));
    const content = [
      h("span", { class: "muted" }, String(step)),
      h("code", {}, taken ? actionText(taken.action) : "start"),
      figure,
    ];
    return h(
      "li",
      {},
      button({ tabindex: -1 }, () => this.#seek(step), ...content),
    );
  }

  /** @param {number} step The user's choice, which stops the playing. */
  #seek(step) {
    this.#play(false);
    this.#show(step);
  }

  /** @param {number} wanted */
  #show(wanted) {
    if (this.#visit.signal.aborted) return;
    const { episode_id: id, done, steps: last } = this.#summary;
    this.#markCurrent(false);
    const step = Math.max(0, Math.min(wanted, this.#steps.length));
    this.#step = this.#slider.valueAsNumber = step;
    this.#markCurrent(true);
    this.#reveal();
    rewriteAddress(this.#address());

    const taken = this.#steps[step - 1];
    const valid = taken?.action_error ? undefined : taken?.action;
    this.#board.show(id, step);
    this.#board.select(valid ? subjectsOf(valid) : []);
    this.#scorecard.show(this.#scores, step);
    fill(this.#position, h("strong", {}, `Step ${step}`), ` of ${last}`);
    fill(
      this.#taken,
      taken &&
        h(
          "p",
          { class: "row apart" },
          h("code", {}, actionText(taken.action)),
          `reward ${signed(taken.reward)}`,
        ),
      valid?.edits && h("pre", { tabindex: 0 }, editsOf(valid).map(actionText).join("\n")),
      taken?.action_error && h("p", { class: "notice bad" }, taken.action_error),
    );
    fill(this.#shared);
    enable(this.#forkButton, this.#visit.info.oracles && !(done && step === last));
    fill(this.#note);
    this.#fetchNote();
  }

  /** @param {boolean} current */
  #markCurrent(current) {
    const item = this.#list.children[this.#step]?.querySelector("button");
    item?.setAttribute("aria-current", current ? "step" : "false");
    item?.setAttribute("tabindex", current ? "0" : "-1");
  }

  /** Scrolls the list alone, where scrollIntoView would move the page too. */
  #reveal() {
    const item = this.#list.children[this.#step];
    if (!(item instanceof HTMLElement)) return;
    const least = item.offsetTop + item.offsetHeight - this.#list.clientHeight;
    this.#list.scrollTop = Math.min(item.offsetTop, Math.max(this.#list.scrollTop, least));
  }

  #fetchNote = coalesced(async () => {
    const step = this.#step;
    if (!this.#steps[step - 1]?.note) return;
    const note = await api.note(this.#summary.episode_id, step);
    if (step === this.#step) fill(this.#note, ...noteView(note));
  });

  /** @param {boolean} playing */
  #play(playing) {
    clearInterval(this.#timer);
    this.#timer = 0;
    fill(this.#playButton, playing ? "Pause" : "Play");
    if (!playing) return;
    if (this.#step === this.#steps.length) this.#show(0);
    this.#timer = setInterval(() => {
      this.#show(this.#step + 1);
      if (this.#step === this.#steps.length) this.#play(false);
    }, MILLISECONDS_A_STEP);
  }

  #address() {
    return addressOf("episodes", this.#summary.episode_id, { step: this.#step || undefined });
  }

  async #share() {
    const link = new URL(this.#address(), location.href).href;
    // Plain HTTP and most frames have no clipboard, and a user may deny it.
    const copying = isSecureContext && window === top && navigator.clipboard.writeText(link);
    if (
      copying &&
      (await copying.then(
        () => true,
        () => false,
      ))
    ) {
      fill(this.#shared, h("span", { class: "good" }, "Copied"));
      return;
    }
    const input = h("input", { readonly: true, value: link, "aria-label": "Link" });
    fill(this.#shared, input);
    input.focus();
    input.select();
  }

  #fork() {
    if (this.#queue.busy) return;
    this.#queue.add(async () => {
      const { episode_id } = await api.fork(this.#summary.episode_id, this.#step);
      if (!this.#visit.signal.aborted) location.hash = addressOf("play", episode_id);
    });
  }
}
