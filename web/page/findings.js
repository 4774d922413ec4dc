// An analysis as tables.

import { classes, grid, h, panel } from "./dom.js";
import { interval, percent, say, seatName, signedTenths } from "./words.js";

/** @import { Findings, Labels, Rating, Whereabouts } from "./types.js" */

/** The plans that are listed. */
const PLANS = 8;

/** A label, with its red suits in red. @param {string} label */
export const coloured = (label) =>
  h(
    "span",
    {},
    label.split(/([♥♦]\w*)/).map((part, place) => (place % 2 ? h("span", { class: "red" }, part) : part)),
  );

/**
 * Each rating's interval as a bar, on a scale that they share.
 * @param {Rating[]} ratings
 */
function ranges(ratings) {
  const ends = ratings.map(({ score, usual = 0 }) =>
    [score.low ?? score.mean, score.high ?? score.mean].map((end) => end - usual),
  );
  const [least, most] = [Math.min(...ends.flat()), Math.max(...ends.flat())];
  const share = (/** @type {number} */ points) => `${(100 * points) / (most - least || 1)}%`;
  return ends.map(([low = 0, high = 0]) =>
    h("span", { class: "range" }, h("i", { style: `left: ${share(low - least)}; width: ${share(high - low)}` })),
  );
}

/**
 * The columns of `oudler analyze`, as far as they say something.
 * @param {Rating[]} ratings
 * @param {Labels} labels
 * @param {string} [played]
 */
export function ratingTable(ratings, labels, played) {
  /** @type {[string, (rating: Rating) => string | false | undefined][]} */
  const all = [
    ["Score", ({ score }) => interval(score)],
    [say("Usual", "Habituel"), ({ usual }) => usual !== undefined && signedTenths(usual)],
    [say("Against the best", "Face au meilleur"), ({ loss }) => loss && loss.mean > 0 && interval(loss, -1)],
    [say("Made", "Réussi"), ({ made }) => made !== undefined && percent(made)],
    [say("Outbid", "Surenchéri"), ({ taken }) => taken !== undefined && taken < 1 && percent(1 - taken)],
  ];
  const [columns, bars] = [all.filter(([, cell]) => ratings.some(cell)), ranges(ratings)];
  const rows = ratings.map((rating, row) => [
    coloured(labels[rating.action] ?? rating.action),
    ...columns.map(([, cell]) => cell(rating)),
    bars[row],
  ]);
  const mark = (/** @type {number} */ row) => {
    const action = ratings[row]?.action;
    return { class: classes(action === played && "current"), "aria-current": action === played, "data-action": action };
  };
  return h(
    "div",
    { class: "ratings" },
    grid([say("Action", "Choix"), ...columns.map(([name]) => name), ""], rows, mark),
  );
}

/**
 * @param {Whereabouts[]} cards
 * @param {Labels} labels
 */
function whereabouts(cards, labels) {
  const anyAside = cards.some((card) => card.aside > 0);
  const cell = (/** @type {number} */ share) =>
    h("span", { class: "chance", style: `--share: ${share}` }, share > 0 ? percent(share) : "-");
  const rows = cards.map(({ card, seats, aside }) => [
    coloured(labels[card] ?? card),
    ...[...seats, ...(anyAside ? [aside] : [])].map(cell),
  ]);
  const header = [
    "",
    ...(cards[0]?.seats ?? []).map((_, seat) => seatName(seat)),
    ...(anyAside ? [say("Face down", "Chien ou écart")] : []),
  ];
  return h("div", { class: "whereabouts" }, grid(header, rows));
}

/**
 * @param {Findings} findings
 * @param {string} [played] The action that was taken.
 */
export function findingsPanels({ analysis: { seat, actions, plans, cards }, labels, opening, closing }, played) {
  const worth = panel(
    say(`The choices of seat ${seat}`, `Les choix du joueur ${seat}`),
    played === undefined && h("p", { class: "lines" }, opening),
    actions.length > 0 && ratingTable(actions, labels, played),
    plans.length > 0 && ratingTable(plans.slice(0, PLANS), labels, played),
    h("p", { class: "aside" }, closing),
  );
  const beliefs = say(`Where seat ${seat} believes the key cards lie`, `Où le joueur ${seat} situe les cartes clés`);
  return [actions.length + plans.length > 0 && worth, cards.length > 0 && panel(beliefs, whereabouts(cards, labels))];
}
