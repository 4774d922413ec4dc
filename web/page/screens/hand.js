// Hand: what to do with some cards.

import { ask } from "../api.js";
import { cardButton, fan } from "../cards.js";
import { button, classes, fill, h, panel } from "../dom.js";
import { findingsPanels } from "../findings.js";
import { field, form, gameField, gameNamed, input, methodFields, more, rulesField, select, values } from "../forms.js";
import { go, link } from "../route.js";
import { say } from "../words.js";
import { Work, problem } from "../work.js";

/** @import { Game, Visit } from "../types.js" */

/**
 * A field for some cards, which are typed or picked from the deck.
 * @typedef {{ name: string, label: string, size: number, text: HTMLInputElement, cards: string[], fault?: unknown }} Pile
 */

/**
 * The deck, in which a click adds a card to the pile that was last used, or takes it out of any.
 * @param {Game} game
 * @param {Pile[]} piles
 * @param {AbortSignal} signal
 */
function picker(game, piles, signal) {
  const [element, deck] = [h("div", { class: "picker" }), game.deck.flat()];
  const complaint = h("div");
  let [active] = piles;

  /** @param {string} card */
  function toggle(card) {
    const holder = piles.find((pile) => pile.cards.includes(card));
    const pile = holder ?? active;
    if (!pile) return;
    if (pile.fault) return fill(complaint, problem(pile.fault));
    const held = deck.filter((other) => pile.cards.includes(other.card) !== (other.card === card));
    [pile.cards, pile.text.value] = [held.map(({ card }) => card), held.map(({ face }) => face).join(" ")];
    pile.text.dispatchEvent(new Event("change", { bubbles: true }));
    draw();
  }

  /** Half a card, as it is being typed, leaves the deck as it was. @param {Pile} pile */
  async function read(pile) {
    const text = pile.text.value;
    const reading = await ask("cards", { game: game.name, text }, signal).then(
      (cards) => ({ cards, fault: undefined }),
      (fault) => ({ fault }),
    );
    if (text === pile.text.value) Object.assign(pile, reading);
    fill(complaint);
    draw();
  }

  /** @param {Pile} pile */
  function activate(pile) {
    active = pile;
    draw();
  }

  function draw() {
    const tab = (/** @type {Pile} */ pile) =>
      button(`${pile.label} ${pile.cards.length} / ${pile.size}`, () => activate(pile), {
        class: `in-${pile.name}`,
        "data-key": `to-${pile.name}`,
        "aria-pressed": pile === active,
      });
    const card = (/** @type {{ card: string }} */ { card }) => {
      const holder = piles.find((pile) => pile.cards.includes(card));
      return cardButton(card, {
        class: classes("card", holder && `in-${holder.name}`),
        "aria-pressed": Boolean(holder),
        "aria-description": holder?.label,
        onclick: () => toggle(card),
      });
    };
    fill(
      element,
      h("div", { class: "toolbar" }, piles.map(tab)),
      game.deck.map((suit) => fan(suit.map(card), say("Deck", "Cartes"))),
      complaint,
    );
  }

  for (const pile of piles) {
    pile.text.addEventListener("input", () => read(pile));
    pile.text.addEventListener("focus", () => activate(pile));
    if (pile.text.value) void read(pile);
  }
  draw();
  return element;
}

/** @param {Visit} visit */
export async function hand({ root, params, setup, signal }) {
  const [game, work, answer] = [gameNamed(setup, params.game), new Work(signal), h("div", { class: "stack" })];
  const isTarot = game.chien > 0;
  /** @returns {Pile} */
  const pile = (
    /** @type {string} */ name,
    /** @type {string} */ label,
    /** @type {number} */ size,
    placeholder = "",
  ) => ({ name, label, size, cards: [], text: input(name, params[name], { placeholder }) });
  const example = isTarot
    ? say("T 21 17 9 1 ♠ K Q 7 ♥ …", "A 21 17 9 1 / Pique R D 7 / Cœur …")
    : say("♠ A K 9 ♥ J 8 …", "Pique As R 9 / Cœur V 8 …");
  const piles = [
    pile("hand", say("Hand", "Main"), game.hand, example),
    ...(isTarot ? [pile("chien", "Chien", game.chien)] : []),
  ];

  /** @param {Record<string, string>} question */
  function analyse(question) {
    history.replaceState(null, "", link("hand", question));
    fill(answer);
    return work.run(say("Analysing", "Analyse"), async (signal) => {
      fill(answer, findingsPanels(await ask("hand", question, signal)));
      answer.scrollIntoView({ block: "nearest" });
    });
  }

  /** @type {[string, string][]} */
  const contracts = isTarot
    ? [
        ["", "garde"],
        ["petite", "petite"],
      ]
    : [["", say("any", "tous")], ...game.contracts];
  const contract = field(
    isTarot ? say("Contract, with a chien", "Contrat, avec un chien") : say("Contract", "Contrat"),
    select("contract", contracts, params.contract),
  );
  const given = params.hand ? params : { scoring: setup.scoring, ...params };
  const question = form(
    analyse,
    h(
      "div",
      { class: "fields" },
      gameField(setup, game.name, () => go("hand", { ...values(question), contract: "", draft: 1 })),
      !isTarot && contract,
    ),
    picker(game, piles, signal),
    piles.map(({ label, text }) => field(label, text)),
    field(
      say("What was said and played before", "Ce qui a été dit et joué avant"),
      input("after", params.after, { placeholder: isTarot ? say("pass petite", "passe petite") : "" }),
    ),
    more(
      Boolean(given.scoring),
      isTarot && [contract, rulesField(params.rules)],
      game.seats === 5 && field(say("Called card", "Carte appelée"), input("call", params.call)),
      methodFields(setup, given, isTarot),
    ),
    h("button", { class: "primary" }, say("Analyse", "Analyser")),
  );
  fill(
    root,
    h(
      "div",
      { class: "split even" },
      panel(say("A hand", "Une main"), question),
      h("div", { class: "stack" }, work.element, answer),
    ),
  );
  // A draft is kept in the address, so that it outlasts a reload or a change of language.
  question.addEventListener("change", (event) => {
    if (event.target instanceof Element && event.target.matches("[name=game]")) return;
    history.replaceState(null, "", link("hand", { ...values(question), draft: 1 }));
    work.cancel();
    fill(answer);
  });
  if (params.hand && !params.draft) await analyse(values(question));
}
