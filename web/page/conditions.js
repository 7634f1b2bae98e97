// What an episode's rules and track let a player see and do.

/** @import {Info, Observation, Summary} from "./types.js" */

/**
 * @param {Info} info
 * @param {string} rules With their version.
 */
export const hasBrief = (info, rules) =>
  info.rulesets[rules]?.observation_fields.includes("brief") ?? false;

/** @param {Observation} observation Where it does not, the elements' numbers are null. */
export const showsBoxes = ({ elements }) => elements[0]?.cx !== null;

/**
 * The server then refuses effects, plans and the saliency map, which would give it away.
 * @param {Info} info
 * @param {Summary} summary
 * @param {Observation} observation
 */
export const hidesAnything = (info, { rules }, observation) =>
  hasBrief(info, rules) &&
  (!showsBoxes(observation) ||
    [observation.brief, observation.defects, observation.quality_score].includes(null));

/**
 * @param {Info} info
 * @param {Summary} summary
 */
export const hasPlace = (info, { rules, track }) =>
  track !== "discrete" &&
  (info.rulesets[rules]?.actions.some(({ action }) => action === "PLACE") ?? false);
