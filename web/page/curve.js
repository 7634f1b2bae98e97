// Q by step, as a chart.

import { fill, svg } from "./dom.js";
import { fixed } from "./words.js";

const [WIDTH, HEIGHT] = [280, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [6, WIDTH - 6, 16, HEIGHT - 20];

export class Curve {
  node = svg("svg", { class: "curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  #span = 1;
  #leastSpan;

  /** @param {(step: number) => void} [onScrub] Hears the step under a pressed pointer. */
  constructor(onScrub) {
    // A curve that grows as it is played needs room to grow into.
    this.#leastSpan = onScrub ? 1 : 10;
    if (!onScrub) return;
    /** @param {PointerEvent} event */
    const scrub = (event) => {
      if (event.buttons !== 1) return;
      const { left, width } = this.node.getBoundingClientRect();
      const x = ((event.clientX - left) / width) * WIDTH;
      onScrub(Math.round(((x - LEFT) / (RIGHT - LEFT)) * this.#span));
    };
    this.node.classList.add("scrubs");
    this.node.addEventListener("pointerdown", scrub);
    this.node.addEventListener("pointermove", scrub);
  }

  /**
   * @param {number[]} qualities From the start's.
   * @param {number} step The one to mark.
   * @param {{quality: number, label: string} | undefined} success The Q that it takes.
   */
  show(qualities, step, success) {
    const [start = 0] = qualities;
    const goal = success?.quality ?? start;
    const low = Math.min(...qualities);
    const high = Math.max(...qualities, goal, low + 0.01);
    this.#span = Math.max(qualities.length - 1, this.#leastSpan);
    /** @param {number} at */
    const x = (at) => LEFT + ((RIGHT - LEFT) * at) / this.#span;
    /** @param {number} quality */
    const y = (quality) => BOTTOM - ((BOTTOM - TOP) * (quality - low)) / (high - low);
    const points = qualities.map((quality, at) => `${x(at)},${y(quality)}`);
    const soFar = points.slice(0, step + 1).join(" ");
    const now = qualities[step] ?? start;

    this.node.setAttribute("aria-label", `Q by step: ${fixed(start)} at first, ${fixed(now)} now`);
    fill(
      this.node,
      svg("polygon", { class: "gain", points: `${soFar} ${x(step)},${y(start)}` }),
      svg("path", { class: "rule", d: `M${LEFT},${y(start)}H${RIGHT}` }),
      success && svg("path", { class: "goal", d: `M${LEFT},${y(goal)}H${RIGHT}` }),
      svg("polyline", { class: "ahead", points: points.join(" ") }),
      svg("polyline", { class: "behind", points: soFar }),
      success && svg("text", { x: RIGHT, y: y(goal) - 5, class: "end" }, success.label),
      svg("circle", { cx: x(step), cy: y(now), r: 4 }),
      svg("text", { x: LEFT, y: HEIGHT - 3 }, "step 0"),
      svg("text", { x: RIGHT, y: HEIGHT - 3, class: "end" }, String(this.#span)),
    );
  }
}
