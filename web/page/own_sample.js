// A dropped layout as its file has it. Observations round its boxes, shorten its texts and leave
// out its locks and groups, so the tab keeps it for dragging and for the download.

/** @import {Sample} from "./api.js" */
import * as api from "./api.js";
import { h } from "./dom.js";
import { recall, remember } from "./memory.js";

/** The server holds centres and sizes, so a corner comes back with an error in its last bits. */
const DECIMALS = 12;

/** @param {string} episode Its forks have the same id up to a first colon. */
const nameOf = (episode) => `sample ${episode.split(":")[0]}`;

/**
 * @param {string} episode
 * @param {Sample} sample
 */
export function rememberSample(episode, sample) {
  const withoutNulls = JSON.stringify(sample, (_, value) => value ?? undefined);
  remember(nameOf(episode), withoutNulls);
}

/**
 * @param {string} episode
 * @returns {Sample | undefined} Nothing unless the episode's layout was dropped on this tab.
 */
export function recallSample(episode) {
  const text = recall(nameOf(episode));
  return text ? JSON.parse(text) : undefined;
}

/**
 * @param {number} corner
 * @param {number} [given] Stands for a corner that has not moved.
 */
const tidy = (corner, given = NaN) =>
  Math.abs(corner - given) < 10 ** -DECIMALS ? given : Number(corner.toFixed(DECIMALS));

/**
 * Saves the sample with the boxes that the episode now has.
 * @param {string} episode
 * @param {Sample} sample
 */
export async function downloadSample(episode, sample) {
  const { corners } = await api.corners(episode);
  const elements = sample.elements.map((element, id) => ({
    ...element,
    bbox: corners[id]?.map((corner, side) => tidy(corner, element.bbox[side])),
  }));
  const text = `${JSON.stringify({ ...sample, elements }, null, 2)}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: `${sample.id ?? "layout"}-edited.json` }).click();
  URL.revokeObjectURL(href);
}
