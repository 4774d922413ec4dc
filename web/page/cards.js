// The cards, drawn in SVG. All that tells one from another is in the top left corner, which shows in a fan.

import { classes, h, svg } from "./dom.js";
import { say } from "./words.js";

/** @import { Attributes } from "./dom.js" */

/** Each shape is about 20 across, around the origin. */
const SHAPES = {
  S: "M0-10C3-5 9-2 9 3c0 5-6 6-8 2 0 3 1 4 3 5h-8c2-1 3-2 3-5-2 4-8 3-8-2 0-5 6-8 9-13z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5c0-6 8-7 9.5-1 1.5-6 9.5-5 9.5 1C9.5 1 3 5 0 10z",
  D: "M0-10.5Q3.5-4.5 8 0 3.5 4.5 0 10.5-3.5 4.5-8 0-3.5-4.5 0-10.5z",
  C: "M-2.6-2A4.6 4.6 0 1 1 2.6-2 4.6 4.6 0 1 1 1 4c0 3 1 5 3 6h-8c2-1 3-3 3-6A4.6 4.6 0 1 1-2.6-2z",
  star: "M0-10 2.6-3.3 9.8-3 4.2 1.5 6.1 8.5 0 4.5-6.1 8.5-4.2 1.5-9.8-3-2.6-3.3z",
  king: "M-9 5-10.5-5-5-1 0-8 5-1 10.5-5 9 5zM-9 6.5H9V9H-9zM-.8-13h1.6v1.4h1.4V-10H.8v1.5H-.8V-10h-1.4v-1.6h1.4z",
  queen:
    "M-8 6Q-8 0-10.5-4-6-3-4.5 1-4-5 0-8 4-5 4.5 1 6-3 10.5-4 8 0 8 6 0 3.5-8 6zM-8 7.5Q0 5 8 7.5V9.5Q0 7-8 9.5zM0-12.5a1.7 1.7 0 1 0 .01 0zM-11-8a1.5 1.5 0 1 0 .01 0zM11-8a1.5 1.5 0 1 0 .01 0z",
  knight: "M-6 10Q-6 4-1 0q-3 0-5 2.5L-9.5 0Q-7-5-3-8l.5-3.5L0-8.5C7-8 9 0 8 10z",
  jack: "M-10 6Q-9-3-1-3q6 0 8 6l4 2Q0 10-10 6zM1-4Q2-11 11-12 10-5 1-4z",
  lute: "M-1.2-13h2.4v9C4-3 7 1 7 5A7 6.5 0 0 1-7 5c0-4 3-8 5.8-9zM0 1.5a2.2 2.2 0 1 0 .01 0zM-2.5-16h5v3h-5z",
};

/** @type {Record<string, [keyof typeof SHAPES, string, string]>} The emblem, and the French letter and name. */
const COURTS = {
  K: ["king", "R", "roi"],
  Q: ["queen", "D", "dame"],
  C: ["knight", "C", "cavalier"],
  J: ["jack", "V", "valet"],
};
/** @type {Record<string, [string, string]>} */
const SUITS = { S: ["spades", "pique"], H: ["hearts", "cœur"], D: ["diamonds", "carreau"], C: ["clubs", "trèfle"] };
const OUDLERS = ["T1", "T21", "EX"];

/** For each number of pips, the heights of the pairs and of the single ones, from −1 to 1. */
const PIPS = [
  [[], [0]],
  [[], [-1, 1]],
  [[], [-1, 0, 1]],
  [[-1, 1], []],
  [[-1, 1], [0]],
  [[-1, 0, 1], []],
  [[-1, 0, 1], [-0.5]],
  [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  [[-1, -1 / 3, 1 / 3, 1], [0]],
  [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
];

/** What a screen reader calls a card. @param {string} card */
export function cardName(card) {
  const [suit, rank] = [SUITS[card.charAt(0)], card.slice(1)];
  if (!suit) return card === "EX" ? "Excuse" : say(`${rank} of trumps`, `${rank} d'atout`);
  const [english, , french] = COURTS[rank] ?? (["1", "A"].includes(rank) ? ["ace", "", "as"] : [rank, "", rank]);
  return say(`${english} of ${suit[0]}`, `${french} de ${suit[1]}`);
}

/**
 * @param {keyof typeof SHAPES} name
 * @param {[number, number, number]} place Its centre and its scale.
 * @param {string} [style]
 */
const shape = (name, [x, y, scale], style) =>
  svg("path", {
    d: SHAPES[name],
    transform: `translate(${x} ${y}) scale(${scale})`,
    class: style,
    "fill-rule": "evenodd",
  });

/** @param {string} text */
const index = (text) =>
  svg(
    "text",
    { x: 12, y: 19, class: "index", textLength: text.length > 1 ? 19 : null, lengthAdjust: "spacingAndGlyphs" },
    text,
  );

const frame = () => svg("rect", { x: 24.5, y: 6, width: 34, height: 84, rx: 3, class: "frame" });

/** @param {string} card */
function trump(card) {
  const mark = OUDLERS.includes(card)
    ? shape("star", [12, 33, 0.85], "gold")
    : svg("circle", { cx: 12, cy: 33, r: 4.5, class: "ring" });
  if (card === "EX") return [shape("star", [12, 13, 0.95]), mark, frame(), shape("lute", [41.5, 52, 1.9], "gold")];
  const number = svg("text", { x: 41.5, y: 56, class: "numeral" }, card.slice(1));
  const ornaments = [20, 76].map((y) => shape("star", [41.5, y, 0.7], "gold"));
  return [index(card.slice(1)), mark, frame(), number, ...ornaments];
}

/**
 * @param {"S" | "H" | "D" | "C"} suit
 * @param {string} rank
 */
function plain(suit, rank) {
  const court = COURTS[rank];
  const corner = [index(court ? say(rank, court[1]) : rank), shape(suit, [12, 33, 0.85])];
  if (court) return [...corner, frame(), shape(court[0], [41.5, 34, 1.3], "gold"), shape(suit, [41.5, 66, 1.15])];
  const [pairs = [], singles = []] = PIPS[rank === "A" ? 0 : Number(rank) - 1] ?? [];
  const pip = (/** @type {number} */ x, /** @type {number} */ y) =>
    shape(suit, [x, 48 + 33 * y, pairs.length + singles.length === 1 ? 1.6 : 0.62]);
  return [...corner, ...pairs.flatMap((y) => [pip(32, y), pip(52, y)]), ...singles.map((y) => pip(42, y))];
}

/** @param {string} card */
function face(card) {
  const suit = card.charAt(0);
  const isPlain = suit === "S" || suit === "H" || suit === "D" || suit === "C";
  const paper = svg("rect", { x: 0.5, y: 0.5, width: 63, height: 95, rx: 5.5, class: "paper" });
  const style = isPlain ? `suit-${suit}` : "suit-T";
  return svg(
    "svg",
    { viewBox: "0 0 64 96", class: style, "aria-hidden": true },
    paper,
    isPlain ? plain(suit, card.slice(1)) : trump(card),
  );
}

/**
 * @param {string} card
 * @param {string | false} [style]
 */
export const picture = (card, style) =>
  h(
    "span",
    { class: classes("card", style), role: "img", "aria-label": cardName(card), "data-card": card },
    face(card),
  );

/**
 * @param {string} card
 * @param {Attributes} attributes
 */
export const cardButton = (card, attributes) =>
  h(
    "button",
    { type: "button", class: "card", "aria-label": cardName(card), "data-card": card, "data-key": card, ...attributes },
    face(card),
  );

/**
 * Cards that overlap as much as they must, on as many lines as they need. Tab stops at one, and the arrows go on.
 * @param {HTMLElement[]} cards
 * @param {string} label
 * @param {string} [style]
 */
export function fan(cards, label, style) {
  const onkeydown = (/** @type {Event} */ event) => {
    const step = event instanceof KeyboardEvent && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    cards.at((cards.findIndex((card) => card === event.target) + step) % cards.length)?.focus();
  };
  const stop = cards.find((card) => card.matches(".legal")) ?? cards[0];
  for (const card of cards) if (card instanceof HTMLButtonElement && card !== stop) card.tabIndex = -1;
  const line = h("div", { role: "group", "aria-label": label, onkeydown }, cards);
  return h("div", { class: classes("fan", style), style: `--count: ${cards.length}` }, line);
}
