// The fields that several screens have.

import { h } from "./dom.js";
import { gameName, say } from "./words.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Setup } from "./types.js" */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {string} name
 * @param {[string | number, string][]} options Each value with its label.
 * @param {string | number | null | undefined} chosen
 * @param {Attributes} attributes
 */
export function select(name, options, chosen, attributes = {}) {
  const option = (/** @type {[string | number, string]} */ [value, label]) =>
    h("option", { value, selected: `${value}` === `${chosen}` }, label);
  return h("select", { name, "data-key": name, ...attributes }, options.map(option));
}

/**
 * @param {string} name
 * @param {string | undefined} value
 * @param {Attributes} attributes
 */
export const input = (name, value, attributes = {}) =>
  h("input", {
    name,
    value,
    "data-key": name,
    autocomplete: "off",
    spellcheck: "false",
    autocapitalize: "off",
    ...attributes,
  });

/** The fields that are not empty. @param {HTMLFormElement} form */
export const values = (form) =>
  Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, `${value}`]).filter(([, value]) => value?.trim()),
  );

/**
 * @param {(fields: Record<string, string>) => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const element = h("form", {}, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(values(element));
  });
  return element;
}

/**
 * @param {Setup} setup
 * @param {string | undefined} name
 */
export function gameNamed({ games }, name) {
  const game = games.find((game) => game.name === name) ?? games.find((game) => game.name === "tarot4");
  if (!game) throw new Error("the server has no games");
  return game;
}

/**
 * @param {Setup} setup
 * @param {string} chosen
 * @param {() => unknown} onchange
 */
export const gameField = ({ games }, chosen, onchange) =>
  field(
    say("Game", "Jeu"),
    select(
      "game",
      games.map(({ name }) => [name, gameName(name)]),
      chosen,
      { onchange },
    ),
  );

/** @param {string | undefined} chosen */
export const rulesField = (chosen) =>
  field(
    say("Rules", "Règles"),
    select(
      "rules",
      [
        ["", "FFT"],
        ["basic", say("Basic", "De base")],
      ],
      chosen,
    ),
  );

/** @param {string | undefined} text */
export function scoringField(text) {
  const placeholder = "[tarot]\nmultipliers = { garde = 4 }\nround-to = 5";
  const area = h("textarea", { name: "scoring", rows: 3, spellcheck: "false", placeholder }, text);
  return h("div", { class: "wide" }, field(say("House scoring", "Barème du club"), area));
}

/**
 * The flags of `oudler analyze`.
 * @param {Setup} setup
 * @param {Record<string, string>} given
 * @param {boolean} isTarot
 */
export function methodFields({ models, most_worlds }, given, isTarot) {
  /** @type {[string, string][]} */
  const bots = models.slice(0, isTarot ? undefined : -1).map((model, place) => [place ? model : "", model]);
  return [
    field(say("The seats play as", "Les joueurs jouent comme"), select("bot", bots, given.bot)),
    field(
      say("Worlds", "Répartitions"),
      input("worlds", given.worlds, { inputmode: "numeric", placeholder: `≤ ${most_worlds}` }),
    ),
    field(say("Seed", "Graine"), input("seed", given.seed, { inputmode: "numeric", placeholder: "1" })),
    scoringField(given.scoring),
  ];
}

/**
 * @param {boolean} open
 * @param {Child[]} fields
 */
export const more = (open, ...fields) =>
  h(
    "details",
    { open },
    h("summary", {}, say("More settings", "Autres réglages")),
    h("div", { class: "fields" }, ...fields),
  );
