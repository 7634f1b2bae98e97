// An episode in play, apart from how it is shown. Its methods must not overlap.

/** @import {Action, Observation, ShownScore, Summary} from "./types.js" */
import * as api from "./api.js";

export class Game {
  /**
   * @param {Summary} summary
   * @param {Observation} observation
   * @param {ShownScore[]} scores From the start's to the observation's.
   */
  constructor(summary, observation, scores) {
    this.id = summary.episode_id;
    /** As of the episode's end, or else of its loading. */
    this.summary = summary;
    this.observation = observation;
    this.scores = scores;
    this.done = summary.done;
  }

  /** @param {string} id */
  static async load(id) {
    const [summary, { start, steps }] = await Promise.all([api.grade(id), api.history(id)]);
    const { observation } = await api.frame(id, { size: 64 });
    return new Game(summary, observation, [
      ...[start, ...steps].slice(0, observation.step),
      observation,
    ]);
  }

  /**
   * @param {Action} action
   * @param {object} [note]
   */
  async take(action, note) {
    try {
      const { observation, done } = await api.step(this.id, this.observation.step, action, note);
      if (done && this.observation.quality_score === null) {
        // The end reveals the earlier steps' scores too.
        Object.assign(this, await Game.load(this.id));
        return;
      }
      if (done) this.summary = await api.grade(this.id);
      this.scores.push(observation);
      this.observation = observation;
      this.done = done;
    } catch (error) {
      // Another tab has played on, or a reply was lost.
      if (error instanceof api.Refusal && ["conflict", "episode_done"].includes(error.code)) {
        await this.#catchUp();
      }
      throw error;
    }
  }

  /**
   * A built-in agent's next actions, of which there is at least one unless the game is done.
   * @param {string} agent
   * @param {number} [limit]
   */
  async plan(agent, limit) {
    const { step, actions } = await api.plan(this.id, agent, limit);
    if (step !== this.observation.step) await this.#catchUp();
    return actions;
  }

  async #catchUp() {
    Object.assign(this, await Game.load(this.id));
    throw new Error("The episode had moved on elsewhere. This is how it stands now.");
  }

  /** A stored step is never taken back, so play goes on in a fork from the step before. */
  async undo() {
    const { episode_id, observation } = await api.fork(this.id, this.observation.step - 1);
    this.id = episode_id;
    this.observation = observation;
    this.scores = [...this.scores.slice(0, -2), observation];
    this.done = false;
  }
}
