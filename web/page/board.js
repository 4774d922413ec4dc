// A scene on the cloth: the seats around it, and in the middle the trick, the rows or the chien.

import { cardButton, fan, picture } from "./cards.js";
import { classes, grid, h, panel } from "./dom.js";
import { say, seatName } from "./words.js";

/** @import { Scene, Trick } from "./types.js" */

/**
 * @typedef {object} Outlook
 * @property {number} bottom The seat that is nearest.
 * @property {(string | null | undefined)[]} [names] Who has each seat.
 * @property {(action: string) => unknown} [play] Takes a card of the nearest hand that is clicked.
 * @property {Node} [prompt] What stands above that hand.
 * @property {string[]} [marked] The cards that are picked out.
 */

/** Tarot goes round against the clock, and Barbu with it. @param {Scene} scene */
const direction = (scene) => (scene.game.startsWith("tarot") ? 1 : -1);

/**
 * @param {Scene} scene
 * @param {Outlook} outlook
 */
export function board(scene, outlook) {
  const count = scene.held.length;
  const others = scene.held
    .slice(1)
    .map((_, place) => (outlook.bottom + count - direction(scene) * (place + 1)) % count);
  const isOpen = others.some((other) => scene.hands[other]);
  return h(
    "div",
    {
      class: classes("cloth", isOpen && "open"),
      "data-ply": scene.ply,
      "data-phase": scene.phase ?? "over",
      "data-seats": count,
    },
    scene.situation[0] && h("p", { class: "contract" }, scene.situation[0]),
    others.map((other, place) => seat(scene, other, outlook, `place-${place + 1}`)),
    h("div", { class: "middle" }, middle(scene, outlook.bottom)),
    seat(scene, outlook.bottom, outlook, "near"),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Outlook} outlook
 * @param {string} place
 */
function seat(scene, seat, { bottom, names, play, prompt, marked = [] }, place) {
  const [hand, held, won, isNear] = [scene.hands[seat], scene.held[seat] ?? 0, scene.won[seat] ?? 0, seat === bottom];
  const hasBegun = scene.last_trick || scene.rows?.length;
  const role = scene.game.startsWith("tarot") ? say("taker", "preneur") : say("declarer", "déclarant");
  const plate = h(
    "div",
    { class: "plate" },
    h("b", {}, seatName(seat)),
    names?.[seat] && h("span", { class: "who" }, names[seat]),
    seat === scene.declarer && scene.game !== "barbu" && h("span", { class: "badge" }, role),
    seat === scene.dealer && !hasBegun && h("span", { class: "note" }, say("dealer", "donneur")),
    won > 0 && h("span", { class: "note" }, `${won} ${say("trick", "pli")}${won > 1 ? "s" : ""}`),
  );
  const legal = new Set(scene.legal.map((choice) => choice.card));
  const isPicking = hand?.some((card) => legal.has(card)) && scene.phase !== "call";
  const card = (/** @type {string} */ card) => {
    const style = classes(
      marked.includes(card) && "marked",
      play && isPicking && (legal.has(card) ? "legal" : "barred"),
    );
    if (!play || !isNear) return picture(card, style);
    return cardButton(card, {
      class: classes("card", style),
      "aria-disabled": !isPicking || !legal.has(card),
      // The fan closes up under a double click, whose second half would take another card.
      onclick: (event) => event instanceof UIEvent && event.detail < 2 && play(card),
    });
  };
  const poignee = scene.shown[seat]?.length ? fan(scene.shown[seat].map(card), "Poignée") : null;
  const cards = hand
    ? fan(hand.map(card), say(`Hand of seat ${seat}`, `Main du joueur ${seat}`))
    : (poignee ?? backs(held));
  const bubble = scene.said[seat] && h("div", { class: "bubble" }, scene.said[seat]);
  const style = classes("seat", place, seat === scene.to_move && "to-move");
  return h(
    "div",
    { class: style, "data-seat": seat },
    isNear ? [prompt, cards, h("div", { class: "line" }, plate, bubble)] : [plate, cards, bubble],
  );
}

/** @param {number} count */
const backs = (count) =>
  h(
    "div",
    { class: "backs", role: "img", "aria-label": say(`${count} cards`, `${count} cartes`) },
    Array.from({ length: count }, () => h("i")),
  );

/**
 * @param {Scene} scene
 * @param {number} bottom
 */
function middle(scene, bottom) {
  if (scene.rows?.length)
    return h(
      "div",
      { class: "rows" },
      scene.rows.map((row) =>
        fan(
          row.map((card) => picture(card)),
          say("Row", "Rangée"),
        ),
      ),
    );
  if (!scene.trick)
    return (
      scene.chien.length > 0 &&
      h(
        "div",
        { class: "chien" },
        fan(
          scene.chien.map((card) => picture(card)),
          "Chien",
        ),
        "Chien",
      )
    );
  const { cards, winner } = scene.trick;
  const laid = cards.map(({ seat, card }) => {
    const angle = (2 * Math.PI * direction(scene) * (seat - bottom)) / scene.held.length;
    const style = `--x: ${Math.sin(angle).toFixed(3)}; --y: ${Math.cos(angle).toFixed(3)}`;
    const newest = seat === scene.last?.seat && card === cards.at(-1)?.card;
    return h(
      "div",
      { class: classes("laid", newest && "newest"), style, role: "group", "aria-label": seatName(seat) },
      picture(card, seat === winner && "marked"),
    );
  });
  return h("div", { class: "trick", role: "group", "aria-label": say("Trick", "Pli") }, laid);
}

/** @param {Trick} trick */
function lastTrick({ cards, winner, worth }) {
  const laid = cards.map(({ seat, card }) => h("div", {}, picture(card, seat === winner && "marked"), seat));
  const outcome = say(`Seat ${winner} took it. Points: ${worth}`, `Le joueur ${winner} l'a pris. Points : ${worth}`);
  return panel(
    say("Last trick", "Dernier pli"),
    h("div", { class: "last-trick" }, laid),
    h("p", { class: "aside" }, outcome),
  );
}

/** The score line by line, once the deal is over. @param {Scene} scene */
export function scoreSheet({ sheet }) {
  const part = (/** @type {string[][]} */ [first = [], ...rest]) => {
    if (first.length === 1) return h("p", {}, first);
    return first[0] ? grid([], [first, ...rest]) : grid(first, rest, () => ({ class: "scores" }));
  };
  return sheet && panel(say("Score of the deal", "Marque de la donne"), h("div", { class: "sheet" }, sheet.map(part)));
}

/** What has been settled and said, and the last trick. @param {Scene} scene */
export function facts(scene) {
  const talk = scene.talk.map(({ seat, text }) => h("li", {}, h("b", {}, seatName(seat)), " ", text));
  const lines = [scene.heading, ...scene.situation].map((line) => h("p", { class: "lines" }, line.trim()));
  return [
    scene.last_trick && lastTrick(scene.last_trick),
    panel(say("This deal", "La donne"), lines, h("ul", { class: "talk" }, talk)),
  ];
}
