// The section Play.

/** @import {Edit} from "./edits.js" */
/** @import {Action, Effect, Visit} from "./types.js" */
import { addressOf, rewriteAddress } from "./address.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { button, enable, field, fill, h, select } from "./dom.js";
import { editName, editOfKey, NO_OP } from "./edits.js";
import { effectsTable } from "./effects.js";
import { Game } from "./game.js";
import { keyOf, keysCard } from "./keys.js";
import { recall, remember } from "./memory.js";
import { Pad } from "./pad.js";
import { Scorecard } from "./scorecard.js";
import { randomSeed, setupBar } from "./setup.js";
import { actionText, counted, NO_ORACLES, outcomeTag, signed } from "./words.js";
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

class Play {
  #selected = 0;
  /** @type {Effect[]} Of the selected element, at this step. */
  #effects = [];
  /** @type {Edit | undefined} */
  #previewed;
  /** @type {Action | undefined} */
  #hinted;
  /** @type {AbortController | undefined} Stops the agent that has the game, if one has. */
  #agentTurn;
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
  };
  #visit;
  #game;
  #board;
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
    this.#board = new Board(info, (element) => this.#select(element));
    this.#scorecard = new Scorecard(info, game.summary.task);
    this.#element = select(game.observation.elements.map(({ id, type }) => `${id} · ${type}`));
    this.#element.addEventListener("change", () => this.#select(this.#element.selectedIndex));
    this.#agent = select(
      info.agents.map(({ name }) => name),
      "beam",
    );
    this.#agent.disabled = !info.oracles;
    for (const [index, { description }] of info.agents.entries()) {
      this.#agent.options[index]?.setAttribute("title", description);
    }
    this.node = this.#layOut();
    this.#board.select(0);
    this.#changed("Pick an element, and tidy the layout to raise its quality.");
  }

  #layOut() {
    const { info, signal } = this.#visit;
    const { hint, undo, finish, agent } = this.#buttons;
    const desk = h(
      "div",
      { class: "desk" },
      h(
        "section",
        { class: "card stage", "aria-label": "Layout" },
        h("div", { class: "row apart" }, this.#progress, this.#board.options),
        this.#board.node,
        h(
          "div",
          { class: "row apart" },
          this.#status,
          h("div", { class: "row" }, hint, undo, finish),
        ),
      ),
      h(
        "section",
        { class: "card stack", "aria-label": "Actions" },
        field("Element", this.#element),
        this.#pad.node,
        h("div", { class: "row agent" }, field("Agent", this.#agent), agent),
      ),
      this.#scorecard.node,
    );
    desk.addEventListener("keydown", (event) => this.#press(event));
    const off = `Hint, undo, agents, effects and saliency are off. ${NO_ORACLES}`;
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
    };
    for (let id = 0; id < Math.min(count, 10); id++) commands[id] = () => this.#select(id);
    const command = edit ? () => this.#edit(edit) : commands[key];
    if (!command) return;
    event.preventDefault();
    if (!(event.repeat && this.#queue.busy)) command();
  }

  /** @param {number} element */
  #select(element) {
    if (element === this.#selected) return;
    this.#selected = this.#element.selectedIndex = element;
    this.#board.select(element);
    this.#forgetEffects();
  }

  /** @param {Edit | undefined} edit */
  #preview(edit) {
    this.#previewed = edit;
    this.#render();
  }

  /** @param {Edit} edit */
  #edit(edit) {
    this.#take({ ...edit, element_id: this.#selected });
  }

  /** @param {Action} action */
  #take(action) {
    if (this.#agentPlays) return;
    this.#queue.add(async () => {
      const hinted = this.#hinted && actionText(this.#hinted) === actionText(action);
      if (!this.#game.done) await this.#step(action, hinted ? { hint: true } : undefined);
    });
  }

  /**
   * @param {Action} action
   * @param {object | undefined} note
   */
  async #step(action, note) {
    const before = this.#game.observation.quality_score;
    let message = "";
    try {
      await this.#game.take(action, note);
      message = `${actionText(action)}: Q ${signed(this.#game.observation.quality_score - before)}`;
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

  #hint() {
    this.#queue.add(async () => {
      const [action] = await this.#plan("greedy", 1);
      if (!action) return;
      this.#hinted = action;
      const ends = action.action === NO_OP.action;
      if (!ends) this.#select(action.element_id);
      const take = () => {
        this.#board.focus();
        this.#take(action);
      };
      fill(
        this.#status,
        ends ? "Hint: no single action helps. Finish." : `Hint: ${actionText(action)}`,
        button({ class: "primary" }, take, "Take it"),
      );
      this.#render();
    });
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
        if (action.action !== NO_OP.action) this.#select(action.element_id);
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
    this.#board.show(id, observation.step, observation);
    fill(
      this.#progress,
      h("strong", {}, `Step ${observation.step}`),
      ` of ${observation.max_steps} · ${summary.task} · seed ${summary.seed} · `,
      h("a", { href: addressOf("episodes", id) }, "replay"),
    );
    const result = `Q ${signed(summary.q_delta)} in ${counted(summary.steps, "step")}`;
    fill(this.#status, done && outcomeTag(summary), done ? result : message);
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
    this.#board.preview(effect);
    this.#scorecard.show(scores, scores.length - 1, effect);
    this.#pad.show({ effects: this.#effects, quality: observation.quality_score, hinted, enabled });
    const { hint, undo, finish, agent } = this.#buttons;
    enable(hint, oracles && enabled);
    enable(undo, oracles && !this.#agentPlays && observation.step > 0);
    enable(finish, enabled);
    enable(agent, oracles && !done);
    const label = this.#agentPlays ? "Stop the agent" : "Let it finish";
    if (agent.textContent !== label) fill(agent, label);
  }
}
