// What the gateway sends, as far as the page reads it. schema/openapi.json has the whole.

/**
 * @typedef {Record<string, number>} Metrics
 * @typedef {{metrics: Metrics, quality_score: number}} Score
 * @typedef {{metrics: Metrics, quality_score: number | null}} ShownScore All null while hidden.
 * @typedef {{cx: number, cy: number, w: number, h: number}} Box
 * @typedef {Partial<Box> & {element_id: number, action: string, param: string, magnitude: string,
 *   element_ids?: number[], target_id?: number | string, edits?: unknown[]}} Action
 * @typedef {Score & {action: Action, box: [number, number, number, number]}} Effect
 * @typedef {{step: number, actions: Effect[]}} Effects
 * @typedef {ShownScore & {step: number, action: Action, reward: number, action_error: string | null,
 *   note: unknown}} Step
 * @typedef {Box & {id: number, type: string, has_text: boolean, text: string | null,
 *   start: [number, number, number, number] | null}} LayoutElement
 * @typedef {{kind: string, elements: number[], target?: number, anchor?: string, min?: number,
 *   max?: number, w?: number, h?: number, tolerance?: number, text: string}} Rule
 * @typedef {{rule: number, kind: string, elements: number[], direction: string, amount: number,
 *   text: string}} Defect
 * @typedef {{mean: number, low: number, high: number}} Estimate
 */

/**
 * @typedef {object} Observation
 * @property {LayoutElement[]} elements
 * @property {Metrics} metrics
 * @property {number} step
 * @property {number} max_steps
 * @property {number | null} quality_score
 * @property {Rule[] | null} brief
 * @property {Defect[] | null} defects From the worst.
 * @property {string | null} action_error
 * @property {number} noise
 * @property {number} aspect
 * @property {string | null} saliency Where the map comes from.
 * @property {string | null} [image] In base64.
 */

/**
 * @typedef {object} Conditions
 * @property {string | null} agent
 * @property {string} task
 * @property {string} rules
 * @property {string | null} [track] Listings have it in their origins.
 * @property {string} mode
 * @property {string | null} dataset
 * @property {string | null} split
 */

/**
 * @typedef {Conditions & {episode_id: string, created_at: number, run: string | null, seed: number,
 *   parent: string | null, steps: number, done: boolean, q_delta: number, success: boolean,
 *   initial_quality: number, final_quality: number, defects?: number | null}} Summary
 * @typedef {Conditions & {fork: boolean, episodes: number, unfinished: number, steps: number,
 *   dataset_version: string | null, repeated: number, problems: number, finished: number,
 *   success_rate: Estimate, q_delta: Estimate, score: Estimate}} Standing
 * @typedef {{standings: Standing[], runs: string[], episodes: number, complete: boolean}} Leaderboard
 */

/**
 * @typedef {object} Info
 * @property {string} version
 * @property {boolean} ready
 * @property {number} workers
 * @property {boolean} oracles
 * @property {string[]} rules
 * @property {string} default_rules
 * @property {Record<string, {weights: Metrics, actions: {action: string}[],
 *   observation_fields: string[]}>} rulesets
 * @property {Record<string, {threshold: number, max_elements: number}>} tasks
 * @property {Record<string, {tasks: string[]}>} datasets
 * @property {{name: string, description: string}[]} agents
 * @property {string[]} penalties The metrics that lower Q.
 */

/**
 * What a view is opened with.
 * @typedef {object} Visit
 * @property {Info} info
 * @property {string} id The episode that the address names, or "".
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the user goes elsewhere.
 */

export {};
