// The gateway's routes. Every address is relative, so a proxy may put the page under any prefix.

/** @import {Action, Effects, Info, Leaderboard, Observation, Step, Summary} from "./types.js" */
import { toQuery } from "./address.js";
import { askForToken, currentToken } from "./token.js";
import { awaited } from "./work.js";

/** @typedef {import("./address.js").Query} Query */

/** The labels of every episode that is played here, which keep it out of agents' results. */
export const PLAYER = { run: "web", agent: "human" };
export const MAX_BODY_BYTES = 16 * 2 ** 20;
const MAX_HISTORY = 5000;

export class Refusal extends Error {
  /**
   * @param {string} code One of the protocol's.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @template T
 * @param {string} path
 * @param {Query} query
 * @param {BodyInit} [body] Makes it a POST.
 * @returns {Promise<T>}
 */
async function request(path, query, body) {
  const token = currentToken();
  const sent = fetch(path + toQuery(query), {
    method: body === undefined ? "GET" : "POST",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body ?? null,
  });
  const response = await awaited(sent).catch(() => {
    throw new Refusal("unavailable", "The gateway cannot be reached. Is it still running?");
  });
  if (response.status === 401) {
    await askForToken(token);
    return request(path, query, body);
  }
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw new Refusal(
    reply?.code ?? "unavailable",
    reply?.detail ??
      `The server answered with status ${response.status}, and not in JSON. Check any proxy before the gateway.`,
  );
}

/** @returns {Promise<Info>} */
export const info = () => request("api/info", {});

/**
 * @param {object} options
 * @returns {Promise<{episode_id: string}>}
 */
export const reset = (options) =>
  request("../reset", {}, JSON.stringify({ ...options, ...PLAYER, image: false }));

/**
 * @param {string} episode_id
 * @param {number} step
 * @param {Action} action
 * @param {object} [note]
 * @returns {Promise<{observation: Observation, done: boolean}>}
 */
export const step = (episode_id, step, action, note) =>
  request(
    "../step",
    {},
    JSON.stringify({ episode_id, step, action: { ...action, metadata: note } }),
  );

/**
 * @param {string} episode_id
 * @returns {Promise<Summary>}
 */
export const grade = (episode_id) => request("../grade", { episode_id });

/**
 * @param {string} episode_id
 * @param {number} step
 * @returns {Promise<{episode_id: string, observation: Observation}>}
 */
export const fork = (episode_id, step) => request("api/fork", { episode_id, step, ...PLAYER }, "");

/**
 * @param {string} episode_id
 * @param {{step?: number, style?: string, size: number}} options
 * @returns {Promise<{observation: Observation, done: boolean}>}
 */
export const frame = (episode_id, options) => request("api/frame", { episode_id, ...options });

/**
 * @param {Query} query
 * @returns {Promise<{start: Observation, steps: Step[]}>}
 */
const steps = (query) => request("api/steps", query);

/**
 * The start and the first MAX_HISTORY steps. A step's note is only `true` or null.
 * @param {string} episode_id
 */
export async function history(episode_id) {
  /** @param {number} limit */
  const inPages = async (limit) => {
    const all = await steps({ episode_id, limit });
    for (let after = limit; all.steps.length === after && after < MAX_HISTORY; after += limit) {
      all.steps.push(...(await steps({ episode_id, after, limit })).steps);
    }
    return all;
  };
  // Fifty of the largest notes always fit into one of the broker's replies.
  return inPages(1000).catch((error) => {
    if (error instanceof Refusal && error.code === "too_large") return inPages(50);
    throw error;
  });
}

/**
 * @param {string} episode_id
 * @param {number} step
 */
export const note = async (episode_id, step) =>
  (await steps({ episode_id, after: step - 1, limit: 1, notes: true })).steps[0]?.note;

/**
 * @param {string} episode_id
 * @param {number} element
 * @returns {Promise<Effects>}
 */
export const effects = (episode_id, element) => request("api/effects", { episode_id, element });

/**
 * @param {string} episode_id
 * @param {string} agent
 * @param {number} [limit]
 * @returns {Promise<{step: number, actions: Action[]}>}
 */
export const plan = (episode_id, agent, limit) => request("api/plan", { episode_id, agent, limit });

/**
 * @param {string} episode_id
 * @returns {Promise<{image: string}>}
 */
export const saliency = (episode_id) => request("api/saliency", { episode_id });

/**
 * @param {string} episode_id
 * @returns {Promise<{corners: number[][]}>}
 */
export const corners = (episode_id) => request("api/corners", { episode_id });

/**
 * @typedef {{bbox: number[], locked?: boolean | null, group?: string | null}} SampleElement
 * @typedef {{id: string | null, elements: SampleElement[], image_path: string | null,
 *   saliency_image_path: string | null}} Sample
 * @typedef {{sample: Sample, noise: number | null, max_steps: number | null}} DroppedLayout
 */

/**
 * @param {string} name
 * @param {ArrayBuffer} bytes
 * @param {string} units
 * @returns {Promise<{layouts: DroppedLayout[], count: number, remarks: string[]}>}
 */
export const layouts = (name, bytes, units) => request("api/layouts", { name, units }, bytes);

/**
 * @param {Query} filter
 * @returns {Promise<{episodes: Summary[], cursor: string | null,
 *   origins?: ({track: string | null} | null)[]}>}
 */
export const episodes = (filter) =>
  request("api/episodes", { ...filter, order: "newest", origins: true });

/**
 * @param {Query} filter
 * @returns {Promise<Leaderboard>}
 */
export const standings = (filter) => request("api/standings", filter);
