// Play, at a table.

import { ask } from "../api.js";
import { board, facts, scoreSheet } from "../board.js";
import { cardName } from "../cards.js";
import { button, classes, fill, grid, h, onKeys, panel } from "../dom.js";
import { coloured, ratingTable } from "../findings.js";
import { field, select } from "../forms.js";
import { go, link } from "../route.js";
import { say, seatName, signed } from "../words.js";
import { Work, pause, problem } from "../work.js";

/** @import { Answers, Scene, Visit } from "../types.js" */

/** The milliseconds before a bot acts. A finished trick stays for twice as long. */
const pace = () => Number(localStorage.getItem("pace") ?? 600);

/** @param {Scene} scene */
function question({ phase, rows }) {
  /** @type {Record<string, string>} */
  const questions = {
    bid: say("Your bid", "À vous de parler"),
    call: say("Call a partner", "Appelez un partenaire"),
    discard: say("Discard a card", "Écartez une carte"),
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

/** @param {Visit} visit */
export async function play({ root, params, signal }) {
  const table = Number(params.table);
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
  const moment = () => ({ table, at: [state.deal, state.scene.ply] });

  /** Takes the person's step, and then lets the bots play until it is the person's turn again. @param {string | object} step */
  async function take(step) {
    if (isSending) return;
    turn.abort();
    turn = new AbortController();
    const own = AbortSignal.any([turn.signal, signal]);
    try {
      isSending = true;
      const answer = ask("table", { table, at: step === "undo" ? undefined : moment().at, step }, own);
      update(await answer.finally(() => (isSending = false)));
      while (state.scene.to_move !== null && !isMine()) {
        const isTrickOver = state.scene.trick && state.scene.trick.winner !== null;
        const [next] = await Promise.all([
          ask("table", { ...moment(), step: "bot" }, own),
          pause(pace() * (isTrickOver ? 2 : 1), own),
        ]);
        update(next);
      }
    } catch (error) {
      if (own.aborted) return;
      const now = await ask("table", { table }, own).catch(() => state);
      if (now.deal !== state.deal || now.scene.ply !== state.scene.ply) return take("look");
      fill(notice, problem(error), !isMine() && button(say("Try again", "Réessayer"), () => take("look")));
    }
  }

  /** @param {typeof state} next */
  function update(next) {
    [state, hint] = [next, undefined];
    hinting.cancel();
    fill(notice);
    const { last, trick, to_move } = state.scene;
    const card = trick?.cards.at(-1);
    const said =
      last &&
      `${seatName(last.seat)}: ${state.scene.phase === "play" && card?.seat === last.seat ? cardName(card.card) : last.text}.`;
    news.textContent = [
      said,
      isMine() && question(state.scene),
      to_move === null && say("The deal is over.", "La donne est finie."),
    ]
      .filter(Boolean)
      .join(" ");
    draw();
  }

  function advise() {
    if (!isMine()) return;
    void hinting.run(say("Thinking", "Réflexion"), async (signal) => {
      hint = await ask("hint", moment(), signal);
      draw();
    });
  }

  const undo = () => state.can_undo && take("undo");

  /** @param {number} deal */
  async function review(deal) {
    await hinting.run(say("Opening", "Ouverture"), async (signal) => {
      go("review", { text: JSON.stringify(await ask("record", { table, at: [deal, 0] }, signal)), from: state.seat });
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
        // The question has said the verb.
        coloured(/^(contract|trump|rank|call):/.test(action) ? label.replace(/^\S+ /, "") : label),
      );
    return [h("b", {}, question(scene)), ...choices.map(choice)];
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
    const onCard = (/** @type {string} */ card) =>
      isMine() ? take({ play: card }) : fill(notice, problem(say("it is not your turn", "ce n'est pas votre tour")));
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
    if (document.activeElement === document.body && usesKeys) {
      cloth
        .querySelector(/** @type {"button"} */ (".prompt :is(button, a), .card.legal"))
        ?.focus({ preventScroll: true });
    }
  }

  let usesKeys = false;
  document.addEventListener("keydown", () => (usesKeys = true), { signal });
  document.addEventListener("pointerdown", () => (usesKeys = false), { signal });
  onKeys({ h: advise, u: undo }, signal);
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
