// Opens the view that the address names.

/** @import {Visit} from "./types.js" */
import { addressOf, currentAddress } from "./address.js";
import * as api from "./api.js";
import { fill, h } from "./dom.js";
import { episodesView } from "./episodes.js";
import { playView } from "./play.js";
import { replayView } from "./replay.js";
import { runsView } from "./runs.js";
import { capitalised, counted } from "./words.js";
import { clearAlert, failureCard } from "./work.js";

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const fleet = /** @type {HTMLElement} */ (document.getElementById("fleet"));

/** @type {Map<string, (visit: Visit) => Promise<HTMLElement>>} */
const VIEWS = new Map([
  ["play", playView],
  ["episodes", (visit) => (visit.id ? replayView(visit) : episodesView(visit))],
  ["runs", runsView],
]);

let leaving = new AbortController();

/** @param {unknown} error */
const failure = (error) =>
  failureCard(error, open, h("a", { href: addressOf("episodes") }, "All episodes"));

/**
 * @param {string} section
 * @param {Omit<Visit, "info">} visit
 */
async function build(section, visit) {
  const view = VIEWS.get(section);
  if (!view) throw new Error(`There is no section “${section}”.`);
  const info = await api.info();
  fill(fleet, `version ${info.version} · ${counted(info.workers, "worker")}`);
  if (info.workers === 0)
    throw new Error("No worker has joined the broker. Start `layoutenv worker`.");
  return view({ ...visit, info });
}

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { section: named, id, query } = currentAddress();
  const section = named || "play";
  document.title = `${capitalised(section)} · LayoutEnv`;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute(
      "aria-current",
      link.getAttribute("href") === `#/${section}` ? "page" : "false",
    );
  }
  clearAlert();
  // The view that is being left must not act on its episode any more.
  main.inert = true;
  const view = await build(section, { id, query, signal }).catch(failure);
  if (signal.aborted) return;
  fill(main, view);
  main.inert = false;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", open);
fill(main, h("p", { class: "empty muted" }, "Loading…"));
open();
