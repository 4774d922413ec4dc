// Play, at a table.

import { ask } from "../api.js";
import { board, facts, scoreSheet } from "../board.js";
import { cardName } from "../cards.js";
import { button, classes, fill, grid, h, onKeys, panel } from "../dom.js";
import { coloured, ratingTable } from "../findings.js";
import { field, gameNamed, select } from "../forms.js";
import { go, link } from "../route.js";
import { say, seatName, signed } from "../words.js";
import { Work, pause, problem } from "../work.js";

/** @import { Answers, Scene, Visit } from "../types.js" */

/** The milliseconds before a bot acts. A finished trick stays for twice as long. */
const pace = () => Number(localStorage.getItem("pace") ?? 600);

/** @param {Scene} scene @param {number} dealt The size of a hand. */
function question({ phase, rows, held, to_move }, dealt) {
  const extra = (held[to_move ?? 0] ?? 0) - dealt;
  /** @type {Record<string, string>} */
  const questions = {
    bid: say("Your bid", "À vous de parler"),
    call: say("Call a partner", "Appelez un partenaire"),
    discard: say(`Discard a card: ${extra} to go`, `Écartez une carte : encore ${extra}`),
    chelem: say("Announce a chelem?", "Annoncer un chelem ?"),
    show: say("Show a trump of your poignée", "Montrez un atout de la poignée"),
    contract: say("Choose the contract", "Choisissez le contrat"),
    trump: say("Choose the trumps", "Choisissez l'atout"),
    rank: say("Choose the starting rank", "Choisissez le rang de départ"),
    double: say("Any doubles?", "Contrer ?"),
    redouble: say("Any redoubles?", "Surcontrer ?"),
  };
  return (
    questions[phase ?? ""] ?? (rows ? say("Lay a card", "Posez une carte") : say("Play a card", "Jouez une carte"))
  );
}

/** What has just happened, for a screen reader. @param {Scene} scene */
function latest({ last, trick, phase }) {
  const card = trick?.cards.at(-1);
  const isCard = card && card.seat === last?.seat && (phase ?? "play") === "play";
  const winner = isCard && trick?.winner;
  return [
    last && `${seatName(last.seat)}, ${isCard ? cardName(card.card) : last.text}.`,
    typeof winner === "number" && say(`Seat ${winner} takes the trick.`, `Le joueur ${winner} prend le pli.`),
  ];
}

/** Where the keys go at the person's turn. A key that is pressed once too often must announce nothing. */
const RESTS = [".card.legal", "[data-action=no-chelem]", "[data-action=done]", ".prompt :is(button, a)"];

/** @param {Visit} visit */
export async function play({ root, params, setup, signal }) {
  const table = Number(params.table) || 0;
  const [cloth, side, notice, hinting] = [
    h("div"),
    h("div", { class: "stack" }),
    h("div", { class: "notice" }),
    new Work(signal),
  ];
  const [advice, news] = [h("div"), h("p", { class: "unseen", role: "status" })];
  let state = await ask("table", { table }, signal);
  let turn = new AbortController();
  /** @type {Answers["hint"] | undefined} */
  let hint;
  let isSending = false;

  const isMine = () => state.scene.to_move === state.seat;
  const moment = () => ({ table, moment: state.moment });
  const asked = () => question(state.scene, gameNamed(setup, state.game).hand);

  /** Takes the person's step, and then lets the bots play until it is the person's turn again. @param {string | object} step */
  async function take(step) {
    if (isSending) return;
    turn.abort();
    turn = new AbortController();
    const own = AbortSignal.any([turn.signal, signal]);
    try {
      isSending = true;
      const answer = ask("table", { ...moment(), step }, own);
      update(await answer.finally(() => (isSending = false)));
      while (state.scene.to_move !== null && !isMine()) {
        const isTrickOver = state.scene.trick && state.scene.trick.winner !== null;
        const [next] = await Promise.all([ask("bot", moment(), own), pause(pace() * (isTrickOver ? 2 : 1), own)]);
        update(next);
      }
    } catch (error) {
      if (own.aborted) return;
      const now = await ask("table", { table }, own).catch(() => state);
      if (`${now.moment}` !== `${state.moment}`) await take("look");
      fill(notice, problem(error), !isMine() && button(say("Try again", "Réessayer"), () => take("look")));
    }
  }

  /** @param {typeof state} next */
  function update(next) {
    [state, hint] = [next, undefined];
    hinting.cancel();
    fill(notice);
    draw();
    const heading = cloth.querySelector(".prompt > b")?.textContent;
    news.textContent = [...latest(state.scene), heading].filter(Boolean).join(" ");
  }

  function advise() {
    if (!isMine()) return;
    void hinting.run(say("Thinking", "Réflexion"), async (signal) => {
      hint = await ask("hint", moment(), signal);
      draw();
      const best = hint.ratings[0]?.action ?? "";
      news.textContent = `${say("Hint", "Conseil")}, ${state.scene.hands[state.seat]?.includes(best) ? cardName(best) : hint.labels[best]}.`;
    });
  }

  const undo = () => state.can_undo && take("undo");

  /** @param {number} deal */
  async function review(deal) {
    await hinting.run(say("Opening", "Ouverture"), async (signal) => {
      go("review", { text: JSON.stringify(await ask("record", { table, deal }, signal)), from: state.seat, table });
    });
  }

  function prompt() {
    const { scene, seat, is_over, deal } = state;
    if (scene.to_move === null) {
      const onward = is_over
        ? h("a", { href: link("play"), class: "button primary" }, say("New game", "Nouvelle partie"))
        : button(say("Next deal", "Donne suivante"), () => take("next"), { class: "primary" });
      const points = signed(state.played.at(-1)?.scores[seat] ?? 0);
      return [
        h("b", {}, say(`You score ${points}`, `Vous marquez ${points}`)),
        onward,
        button(say("Review", "Revoir"), () => review(deal)),
      ];
    }
    if (!isMine()) return [h("span", {}, say(`Seat ${scene.to_move} is to move`, `Au joueur ${scene.to_move}`))];
    const choices = scene.legal.filter(({ card }) => !card || scene.phase === "call");
    const choice = (/** @type {Scene["legal"][0]} */ { action, label }) =>
      h(
        "button",
        {
          type: "button",
          class: classes(hint?.ratings[0]?.action === action && "marked"),
          "data-action": action,
          "data-key": action,
          onclick: () => take({ play: action }),
        },
        coloured(label),
      );
    return [h("b", {}, asked()), ...choices.map(choice)];
  }

  function totals() {
    const name = (/** @type {number} */ deal, /** @type {string} */ title) =>
      button(say(`Deal ${deal}`, `Donne ${deal}`), () => review(deal), { class: "link", title });
    const rows = state.played.map(({ title, scores }, place) => [name(place + 1, title), ...scores.map(signed)]);
    const header = [
      say("Seat", "Joueur"),
      ...state.totals.map((_, seat) => (seat === state.seat ? say("You", "Vous") : `${seat}`)),
    ];
    const table = grid(header, [...rows, ["Total", ...state.totals.map(signed)]], (row) => ({
      class: classes(row === rows.length && "total"),
    }));
    return panel(say(`Deal ${state.deal} of ${state.deals}`, `Donne ${state.deal} sur ${state.deals}`), table);
  }

  function draw() {
    const { scene, seat, bots } = state;
    const advised = hint?.ratings[0]?.action.split(" ").map((action) => action.split(":").at(-1) ?? "");
    const onCard = (/** @type {string} */ card) => {
      if (!isMine()) return fill(notice, problem(say("it is not your turn", "ce n'est pas votre tour")));
      return scene.phase === "call" ? fill(notice, problem(asked())) : take({ play: card });
    };
    const names = bots.map((bot) => bot ?? say("you", "vous"));
    fill(
      cloth,
      board(scene, {
        bottom: seat,
        names,
        play: onCard,
        marked: advised,
        prompt: h("div", { class: "prompt" }, prompt(), notice),
      }),
    );
    fill(advice, hint && panel(say("Hint", "Conseil"), ratingTable(hint.ratings, hint.labels)));
    fill(side, scoreSheet(scene), totals(), facts(scene));
    [tools.hint.disabled, tools.undo.disabled] = [!isMine(), !state.can_undo];
    if (usesKeys) rest();
  }

  function rest() {
    const control = RESTS.map((selector) => cloth.querySelector(selector)).find(Boolean);
    if (document.activeElement === document.body && control instanceof HTMLElement)
      control.focus({ preventScroll: true });
  }

  let usesKeys = false;
  document.addEventListener("keydown", () => (usesKeys = true), { signal });
  document.addEventListener("pointerdown", () => (usesKeys = false), { signal });
  onKeys({ h: advise, u: undo, ArrowLeft: rest, ArrowRight: rest }, signal);
  const tools = {
    hint: button(say("Hint", "Conseil"), advise, { "aria-keyshortcuts": "h" }),
    undo: button(say("Undo", "Reprendre"), undo, { "aria-keyshortcuts": "u" }),
  };
  const paces = select(
    "pace",
    [
      [1100, say("Slow", "Lent")],
      [600, "Normal"],
      [250, say("Fast", "Rapide")],
      [0, say("Instant", "Immédiat")],
    ],
    pace(),
  );
  paces.addEventListener("change", () => localStorage.setItem("pace", paces.value));
  const toolbar = h("div", { class: "toolbar" }, tools.hint, tools.undo, field(say("Pace", "Rythme"), paces));
  fill(
    root,
    h("div", { class: "split" }, cloth, h("div", { class: "stack" }, toolbar, hinting.element, advice, side)),
    news,
  );
  await take("look");
}
