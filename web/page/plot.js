// A seat's expected score through a deal.

import { svg } from "./dom.js";
import { interval, signed } from "./words.js";

/** @import { Estimate } from "./types.js" */

const [WIDTH, HEIGHT, LEFT, EDGE] = [400, 170, 40, 10];

/** Round numbers from below `least` to above `most`. @param {number} least @param {number} most */
function ticks(least, most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most - least, 4) / 4));
  const step = power * ([1, 2, 5].find((times) => times * power * 5 > most - least) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(Math.ceil(most / step) - first, 1) + 1 }, (_, tick) => (first + tick) * step);
}

/**
 * @param {{ at: number, score: Estimate, isCostly?: boolean }[]} points
 * @param {{ label: string, at: number, length: number, go: (at: number) => unknown }} deal
 */
export function plot(points, { label, at, length, go }) {
  const ends = points.flatMap(({ score }) => [score.low ?? score.mean, score.high ?? score.mean]);
  const marks = ticks(Math.min(0, ...ends), Math.max(0, ...ends));
  const [least = 0, most = 1] = [marks[0], marks.at(-1)];
  const x = (/** @type {number} */ at) => LEFT + ((WIDTH - LEFT - EDGE) * at) / Math.max(length, 1);
  const y = (/** @type {number} */ score) => EDGE + ((HEIGHT - 2 * EDGE) * (most - score)) / (most - least);
  const path = (/** @type {keyof Estimate} */ end) =>
    points.map(({ at, score }) => `${x(at)},${y(score[end] ?? score.mean)}`);
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: "plot",
      role: "img",
      "aria-label": `${label}: ${points.map(({ score }) => Math.round(score.mean)).join(", ")}`,
    },
    marks.map((mark) => [
      svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(mark), y2: y(mark), class: mark ? "rule" : "zero" }),
      svg("text", { x: LEFT - 5, y: y(mark) + 4 }, signed(mark)),
    ]),
    svg("line", { x1: x(at), x2: x(at), y1: 0, y2: HEIGHT, class: "now" }),
    svg("polygon", { points: [...path("low"), ...path("high").reverse()].join(" ") }),
    svg("polyline", { points: path("mean").join(" ") }),
    points.map(({ at, score, isCostly }) =>
      svg(
        "circle",
        {
          cx: x(at),
          cy: y(score.mean),
          r: isCostly ? 4.5 : 3,
          class: isCostly ? "costly" : null,
          onclick: () => go(at),
        },
        svg("title", {}, interval(score)),
      ),
    ),
  );
}
