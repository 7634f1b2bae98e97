// The section Play.

/** @import {Edit} from "./edits.js" */
/** @import {Action, Effect, LayoutElement, Visit} from "./types.js" */
import { addressOf, rewriteAddress } from "./address.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { BriefCard } from "./brief.js";
import { hasBrief, hasPlace, hidesAnything, showsBoxes } from "./conditions.js";
import { button, enable, field, fill, h, select } from "./dom.js";
import { Dragger } from "./drag.js";
import { editName, editOfKey, NO_OP } from "./edits.js";
import { effectsTable } from "./effects.js";
import { Game } from "./game.js";
import { hintOf, placed } from "./hint.js";
import { keyOf, keysCard } from "./keys.js";
import { recall, remember } from "./memory.js";
import { downloadSample, recallSample } from "./own_sample.js";
import { Pad } from "./pad.js";
import { isShown, Scorecard } from "./scorecard.js";
import { randomSeed, setupBar } from "./setup.js";
import { actionText, counted, defectsLeft, NO_ORACLES, outcomeTag, signed } from "./words.js";
import { coalesced, pause, Queue } from "./work.js";

/** @param {Visit} visit */
export async function playView(visit) {
  const game = await (visit.id ? Game.load(visit.id) : lastOrNewGame());
  const { run, agent } = game.summary;
  if (run !== api.PLAYER.run || agent !== api.PLAYER.agent) {
    throw new Error("This episode is an agent's. Open it under Episodes, and fork it to play on.");
  }
  return new Play(visit, game).node;
}

async function lastOrNewGame() {
  const last = recall("episode");
  try {
    if (last) return await Game.load(last);
  } catch (error) {
    // After any other failure the game is still there, and trying again must find it.
    if (!(error instanceof api.Refusal && error.code === "not_found")) throw error;
  }
  return Game.load(
    (await api.reset({ task: "medium", mode: "vlm", seed: randomSeed() })).episode_id,
  );
}

/** @param {LayoutElement} element */
function elementLabel({ id, type, text }) {
  const words = text && text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return [id, type, words].filter((part) => part === 0 || part).join(" · ");
}

class Play {
  /** The element that the pad and the keys edit. */
  #selected = 0;
  /** @type {Effect[]} Of the selected element, at this step. */
  #effects = [];
  /** @type {Edit | undefined} */
  #previewed;
  /** @type {Action | undefined} */
  #hinted;
  /** @type {AbortController | undefined} Stops the agent that has the game, if one has. */
  #agentTurn;
  #drawn = Promise.resolve();
  #queue = new Queue();
  #progress = h("p", { class: "muted" });
  #status = h("div", { class: "status row", role: "status" });
  #table = h("div");
  #pad = new Pad(
    (edit) => this.#edit(edit),
    (edit) => this.#preview(edit),
  );
  #buttons = {
    hint: button({}, () => this.#hint(), "Hint"),
    undo: button({}, () => this.#undo(), "Undo"),
    finish: button({ title: "Ends the episode with NO_OP" }, () => this.#take(NO_OP), "Finish"),
    agent: button({}, () => this.#toggleAgent()),
    download: button(
      { title: "Saves the layout as it stands, as JSON" },
      () => this.#download(),
      "Download",
    ),
  };
  #visit;
  #game;
  /** The user's own layout, if it was dropped on this tab. */
  #sample;
  /** @type {Board} */
  #board;
  /** @type {BriefCard | undefined} */
  #brief;
  #dragger;
  #scorecard;
  #element;
  #agent;

  /**
   * @param {Visit} visit
   * @param {Game} game
   */
  constructor(visit, game) {
    const { info } = visit;
    this.#visit = visit;
    this.#game = game;
    this.#sample = recallSample(game.id);
    const { summary, observation } = game;
    const pick = (/** @type {number} */ element) => this.#select(element);
    const name = (/** @type {number} */ element) => this.#select(element, true);
    this.#board = new Board(info, summary, {
      onSelect: pick,
      onShow: (seen) => this.#brief?.show(seen),
    });
    if (hasBrief(info, summary.rules)) {
      this.#brief = new BriefCard(summary, (pointed) => this.#board.point(pointed), name);
    }
    this.#dragger = new Dragger(this.#board, {
      draggable: () => (this.#mayDrag && !this.#queue.busy ? this.#game.observation : undefined),
      given: this.#sample?.elements ?? [],
      select: pick,
      refuse: (reason) => fill(this.#status, reason),
      take: async (action) => {
        await this.#take(action);
        await this.#drawn;
      },
    });
    this.#scorecard = new Scorecard(info, summary);
    this.#element = select(observation.elements.map(elementLabel));
    this.#element.addEventListener("change", () => name(this.#element.selectedIndex));
    const agents = info.agents.filter(({ name }) => this.#brief || name !== "solver");
    this.#agent = select(
      agents.map(({ name }) => name),
      this.#brief ? "solver" : "beam",
    );
    for (const [index, { description }] of agents.entries()) {
      this.#agent.options[index]?.setAttribute("title", description);
    }
    this.node = this.#layOut();
    if (!this.#brief) this.#board.select([0]);
    const how = this.#mayDrag ? "Drag the elements" : "Pick an element, and edit the layout";
    this.#changed(`${how} ${this.#brief ? "until no defect is left" : "to raise its quality"}.`);
  }

  get #mayDrag() {
    const { summary, observation, done } = this.#game;
    const isOpen = !done && !this.#agentPlays;
    return isOpen && showsBoxes(observation) && hasPlace(this.#visit.info, summary);
  }

  /** Whether the server gives effects, plans and unrounded boxes. */
  get #isAdvised() {
    const { info } = this.#visit;
    return info.oracles && !hidesAnything(info, this.#game.summary, this.#game.observation);
  }

  #layOut() {
    const { info, signal } = this.#visit;
    const { hint, undo, finish, agent, download } = this.#buttons;
    const desk = h(
      "div",
      { class: this.#brief ? "desk briefed" : "desk" },
      h(
        "section",
        { class: "card stage", "aria-label": "Layout" },
        h("div", { class: "row apart" }, this.#progress, this.#board.options),
        this.#board.node,
        h(
          "div",
          { class: "row apart" },
          this.#status,
          h("div", { class: "row" }, hint, undo, finish, this.#sample && download),
        ),
      ),
      this.#brief?.node,
      h(
        "section",
        { class: "card stack", "aria-label": "Actions" },
        hasPlace(info, this.#game.summary) && this.#dragger.options,
        field("Element", this.#element),
        this.#pad.node,
        h("div", { class: "row agent" }, field("Agent", this.#agent), agent),
      ),
      this.#scorecard.node,
    );
    desk.addEventListener("keydown", (event) => this.#press(event));
    const off = `Hint, undo, agents, effects, saliency and downloads are off. ${NO_ORACLES}`;
    const effects = h("summary", {}, "Every action's effect on each metric");
    return h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "heading" },
        h("h1", {}, "Play"),
        setupBar(info, this.#game.summary, signal),
      ),
      !info.oracles && h("p", { class: "notice" }, off),
      desk,
      info.oracles && h("details", { class: "card" }, effects, this.#table),
      keysCard(),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = keyOf(event);
    const count = this.#game.observation.elements.length;
    const edit = editOfKey(key, this.#pad.magnitude);
    /** @type {Record<string, () => void>} */
    const commands = {
      n: () => this.#select((this.#selected + 1) % count),
      p: () => this.#select((this.#selected + count - 1) % count),
      m: () => this.#pad.nextMagnitude(),
      h: () => this.#buttons.hint.click(),
      u: () => this.#undo(),
      Escape: () => this.#dragger.cancel() || this.#select(-1),
    };
    for (let id = 0; id < Math.min(count, 10); id++) commands[id] = () => this.#select(id);
    const command = edit ? () => this.#edit(edit) : commands[key];
    if (!command) return;
    event.preventDefault();
    if (!(event.repeat && this.#queue.busy)) command();
  }

  /**
   * @param {number} element Under a brief, -1 shows the worst defects in place of its rules.
   * @param {boolean} [raised] For one that is chosen by name, and may lie under others.
   */
  #select(element, raised = false) {
    if (element < 0 && !this.#brief) return;
    this.#board.select(element < 0 ? [] : [element], raised);
    this.#brief?.select(element);
    if (element < 0 || element === this.#selected) return;
    this.#selected = this.#element.selectedIndex = element;
    this.#forgetEffects();
  }

  /** @param {Edit | undefined} edit */
  #preview(edit) {
    this.#previewed = edit;
    this.#render();
  }

  /** @param {Edit} edit */
  #edit(edit) {
    this.#select(this.#selected);
    this.#take({ ...edit, element_id: this.#selected });
  }

  /** @param {Action} action */
  async #take(action) {
    if (this.#agentPlays) return;
    await this.#queue.add(async () => {
      const hinted = this.#hinted && actionText(this.#hinted) === actionText(action);
      if (!this.#game.done) await this.#step(action, hinted ? { hint: true } : undefined);
    });
  }

  /**
   * @param {Action} action
   * @param {object | undefined} note
   */
  async #step(action, note) {
    const before = this.#game.observation;
    let message = "";
    try {
      await this.#game.take(action, note);
      const after = this.#game.observation;
      message = actionText(action);
      if (after.action_error) message += ` is invalid: ${after.action_error}`;
      else if (isShown(before) && isShown(after)) {
        message += `: Q ${signed(after.quality_score - before.quality_score)}`;
      }
    } finally {
      this.#changed(message);
    }
  }

  #undo() {
    if (this.#agentPlays || !this.#visit.info.oracles) return;
    this.#queue.add(async () => {
      if (this.#game.observation.step === 0) return;
      await this.#game.undo();
      this.#changed("Undone. Play goes on in a fork.");
    });
  }

  /**
   * @param {string} agent
   * @param {number} [limit]
   */
  async #plan(agent, limit) {
    const before = this.#game.observation;
    try {
      return await this.#game.plan(agent, limit);
    } finally {
      if (this.#game.observation !== before) this.#changed("");
    }
  }

  #download() {
    const sample = this.#sample;
    if (sample) this.#queue.add(() => downloadSample(this.#game.id, sample));
  }

  #hint() {
    this.#queue.add(async () => {
      // Of the solver's lists the last word counts, so a hint needs them all.
      const limit = hasPlace(this.#visit.info, this.#game.summary) ? undefined : 1;
      const plan = await this.#plan(this.#brief ? "solver" : "greedy", limit);
      const action = hintOf(plan, this.#game.observation);
      if (!action) return;
      this.#hinted = action;
      const ends = action.action === NO_OP.action;
      this.#selectSubject(action);
      const take = () => {
        this.#board.focus();
        this.#take(action);
      };
      const { defects } = this.#game.observation;
      let reason = defects ? "the solver finds no way on" : "no single action helps";
      if (defects?.length === 0) reason = "no defect is left";
      fill(
        this.#status,
        ends ? `Hint: ${reason}. Finish.` : `Hint: ${actionText(action)}`,
        button({ class: "primary" }, take, "Take it"),
      );
      this.#render();
    });
  }

  /** @param {Action} action */
  #selectSubject({ action, element_id, edits }) {
    this.#select(edits || action === NO_OP.action ? -1 : element_id);
  }

  get #agentPlays() {
    return this.#agentTurn !== undefined;
  }

  async #toggleAgent() {
    const turn = this.#agentPlays ? undefined : new AbortController();
    this.#agentTurn?.abort();
    this.#agentTurn = turn;
    this.#render();
    if (!turn) return;
    const agent = this.#agent.value;
    await this.#queue.add(() => this.#letPlay(agent, turn.signal));
    if (this.#agentTurn === turn) this.#agentTurn = undefined;
    this.#render();
  }

  /**
   * @param {string} agent
   * @param {AbortSignal} stop
   */
  async #letPlay(agent, stop) {
    const goesOn = () => !stop.aborted && !this.#game.done && !this.#visit.signal.aborted;
    const beat = matchMedia("(prefers-reduced-motion)").matches ? 0 : 160;
    while (goesOn()) {
      for (const action of await this.#plan(agent)) {
        if (!goesOn()) return;
        this.#selectSubject(action);
        await Promise.all([this.#step(action, { agent }), pause(beat)]);
      }
    }
  }

  /**
   * For when the game has moved.
   * @param {string} message
   */
  #changed(message) {
    if (this.#visit.signal.aborted) return;
    const { id, observation, done, summary } = this.#game;
    rewriteAddress(addressOf("play", id));
    remember("episode", id);
    this.#hinted = undefined;
    this.#dragger.cancel();
    const isSound = observation.defects?.length === 0;
    if (done || isSound) this.#select(-1);
    this.#drawn = this.#board.show(id, observation.step, observation);
    fill(
      this.#progress,
      h("strong", {}, `Step ${observation.step}`),
      ` of ${observation.max_steps} · ${[summary.task, summary.track].filter(Boolean).join(", ")} · seed ${summary.seed} · `,
      h("a", { href: addressOf("episodes", id) }, "replay"),
    );
    if (done) {
      const result = `Q ${signed(summary.q_delta)} in ${counted(summary.steps, "step")}`;
      const verdict = observation.defects && `${defectsLeft(observation.defects.length)}. `;
      fill(this.#status, outcomeTag(summary), h("span", {}, verdict, result));
    } else {
      fill(this.#status, isSound ? "No defect is left. Finish to succeed." : message);
    }
    this.#buttons.finish.classList.toggle("primary", isSound && !done);
    this.#forgetEffects();
  }

  #forgetEffects() {
    this.#effects = [];
    this.#render();
    this.#fetchEffects();
  }

  #fetchEffects = coalesced(async () => {
    const { info } = this.#visit;
    const { id, observation, done } = this.#game;
    const element = this.#selected;
    if (!info.oracles) return;
    if (done) return fill(this.#table, h("p", { class: "muted" }, "The episode has ended."));
    if (!this.#isAdvised || !isShown(observation)) {
      return fill(this.#table, h("p", { class: "muted" }, "They are hidden in this episode."));
    }
    const { step, actions } = await api.effects(id, element);
    const current = this.#game.observation === observation && step === observation.step;
    if (!current || element !== this.#selected) return;
    this.#effects = actions;
    fill(this.#table, effectsTable(info, observation, actions));
    this.#render();
  });

  #render() {
    const { observation, scores, done } = this.#game;
    const { oracles } = this.#visit.info;
    const hinted = this.#hinted?.element_id === this.#selected ? this.#hinted : undefined;
    const shown = this.#previewed ?? hinted;
    const effect =
      shown && this.#effects.find(({ action }) => editName(action) === editName(shown));
    const enabled = !done && !this.#agentPlays;
    const element = observation.elements[this.#selected];
    const [cx = 0, cy = 0, w = 0, h = 0] = effect?.box ?? [];
    const places = !this.#previewed && element && hinted?.action === "PLACE";
    this.#board.preview(places ? placed(hinted, element) : effect && { cx, cy, w, h });
    this.#board.sheet.classList.toggle("draggable", this.#mayDrag);
    this.#scorecard.show(scores, scores.length - 1, effect);
    this.#pad.show({
      effects: this.#effects,
      quality: observation.quality_score ?? 0,
      hinted,
      enabled,
    });
    const { hint, undo, finish, agent, download } = this.#buttons;
    enable(hint, this.#isAdvised && enabled);
    enable(undo, oracles && !this.#agentPlays && observation.step > 0);
    enable(finish, enabled);
    enable(download, this.#isAdvised && !this.#agentPlays);
    enable(agent, this.#isAdvised && !done);
    this.#agent.disabled = !this.#isAdvised;
    const label = this.#agentPlays ? "Stop the agent" : "Let it finish";
    if (agent.textContent !== label) fill(agent, label);
  }
}
