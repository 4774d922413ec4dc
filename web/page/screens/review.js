// Review: one deal, step by step, with what each action cost.

import { ask } from "../api.js";
import { board, facts, scoreSheet } from "../board.js";
import { button, classes, fill, grid, h, panel, refresh } from "../dom.js";
import { coloured, findingsPanels } from "../findings.js";
import { field, form, methodFields, more, select } from "../forms.js";
import { plot } from "../plot.js";
import { amend, current, go, link } from "../route.js";
import { stepper } from "../stepper.js";
import { interval, say, seatName } from "../words.js";
import { Work, pause } from "../work.js";

/** @import { Findings, Turn, Verdict, Visit } from "../types.js" */

/** The costly decisions that are listed. */
const COSTLIEST = 10;
/** The milliseconds for which a position must stay before it is analysed. */
const DWELL = 150;

/** @param {object} record */
function download(record) {
  const href = `data:application/json,${encodeURIComponent(`${JSON.stringify(record)}\n`)}`;
  return h("a", { class: "button", href, download: "deal.json" }, say("Download the record", "Télécharger la donne"));
}

/** @param {Visit} visit */
export async function review({ root, params, setup, signal }) {
  const { text, bot, worlds, seed, scoring } = params;
  const question = { text, bot, worlds, seed, scoring };
  const tell = (/** @type {string | undefined} */ seat) =>
    ask("scenes", { ...question, seat: seat ? Number(seat) : null }, signal);
  let story = await tell(params.seat);
  const [cloth, verdict, curve, costs, analysis, side] = [
    h("div"),
    h("p", { role: "status", class: "verdict" }),
    h("div"),
    h("div"),
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
  ];
  const [judging, analysing, length] = [new Work(signal), new Work(signal), story.scenes.length - 1];
  /** @type {Map<number, Verdict>} */
  const verdicts = new Map();
  /** @type {Map<string, Findings>} */
  const analyses = new Map();
  let at = 0;
  let focus = story.seat ?? story.known.find((seat) => `${seat}` === params.from) ?? story.scenes.at(-1)?.declarer ?? 0;

  const isShown = (/** @type {Turn} */ turn) => story.seat === null || story.seat === turn.seat;
  const nextTurn = () => story.turns.find((turn) => turn.at <= at && at < turn.at + turn.length && isShown(turn));

  /** The seat that is plotted comes first. */
  async function judge() {
    await judging.run(say("Judging each action", "Examen de chaque coup"), async (signal, progress) => {
      const turns = story.turns.filter(isShown).sort((a, b) => Number(b.seat === focus) - Number(a.seat === focus));
      for (const [done, { at }] of turns.entries()) {
        progress(done / turns.length);
        verdicts.set(at, verdicts.get(at) ?? (await ask("decision", { ...question, at }, signal)));
        drawVerdicts();
      }
    });
    drawVerdicts();
  }

  function drawVerdicts() {
    const judged = story.turns.filter(isShown).flatMap((turn) => {
      const found = verdicts.get(turn.at);
      return found ? [{ ...turn, ...found }] : [];
    });
    const points = judged
      .filter(({ seat }) => seat === focus)
      .map(({ at, expected, cost }) => ({ at, score: expected, isCostly: cost !== null }));
    const end = story.scores?.[focus];
    if (end !== undefined) points.push({ at: length, score: { mean: end, low: null, high: null }, isCostly: false });
    const label = say(`Expected score of seat ${focus}`, `Score espéré du joueur ${focus}`);
    refresh(curve, panel(label, plot(points, { label, at, length, go: steps.go })));

    const costly = judged
      .filter(({ cost }) => cost)
      .sort((a, b) => (b.cost?.mean ?? 0) - (a.cost?.mean ?? 0))
      .slice(0, COSTLIEST);
    const row = (/** @type {typeof judged[0]} */ { at, seat, label, better, cost }) => [
      button(`${at} · ${story.names[seat] ?? seatName(seat)}`, () => steps.go(at), { class: "link" }),
      coloured(label),
      coloured(better ?? ""),
      cost && interval(cost).slice(1),
    ];
    const header = ["Action", ...say(["Played", "Better", "Cost"], ["Joué", "Mieux", "Coût"])];
    const isDone = judged.length === story.turns.filter(isShown).length;
    const table = grid(header, costly.map(row), (row) => ({
      class: classes(costly[row]?.at === at && "current"),
      "data-at": costly[row]?.at,
    }));
    const none =
      isDone &&
      h("p", { class: "aside" }, say("No decision was clearly costly.", "Aucune décision n'a nettement coûté."));
    const resume = !isDone && button(say("Go on judging", "Poursuivre l'examen"), judge, { class: "resume" });
    refresh(costs, resume, h("div", { class: "costs", "data-done": isDone }, costly.length ? table : none));

    const turn = nextTurn();
    const found = turn && verdicts.get(turn.at);
    const cost = found?.cost && interval(found.cost).slice(1);
    const outcome = cost
      ? say(`. It costs ${cost} against `, `. Cela coûte ${cost} face à `)
      : found
        ? say(". It has no clear cost", ". Pas de coût net")
        : "";
    refresh(
      verdict,
      turn && [
        say(`Next, seat ${turn.seat}: `, `Ensuite, le joueur ${turn.seat} : `),
        coloured(turn.label),
        outcome,
        found?.better && coloured(found.better),
        ".",
      ],
    );
  }

  function drawScene() {
    const scene = story.scenes[at];
    if (!scene) return;
    const marked = nextTurn()
      ?.action.split(" ")
      .map((action) => action.replace(/^(discard|show):/, ""));
    fill(cloth, board(scene, { bottom: focus, marked, names: story.names }));
    fill(side, scoreSheet(scene), facts(scene));
    drawVerdicts();
    fill(analysis);
    analysing.cancel();
    if (scene.to_move === null) return;
    const seat = story.seat ?? scene.to_move;
    const [key, played] = [`${at} ${seat}`, story.turns.find((turn) => turn.at === at)?.action ?? ""];
    void analysing.run(say("Analysing", "Analyse"), async (signal) => {
      if (!analyses.has(key)) await pause(DWELL, signal);
      const found = analyses.get(key) ?? (await ask("position", { ...question, at, seat }, signal));
      analyses.set(key, found);
      fill(analysis, findingsPanels(found, played));
    });
  }

  const steps = stepper(length, (now) => ((at = now), drawScene()), signal);
  /** @type {[number, string][]} */
  const seats = story.known.map((seat) => [seat, story.names[seat] ?? seatName(seat)]);
  const from = select("from", seats, focus);
  const isOpen = h("input", { type: "checkbox", name: "open", checked: story.seat === null, disabled: !story.record });
  const look = () =>
    analysing.run(say("Opening", "Ouverture"), async () => {
      const seat = isOpen.checked ? undefined : from.value;
      [story, focus] = [await tell(seat), Number(from.value)];
      amend({ seat, from: focus });
      drawScene();
      void judge();
    });
  [from, isOpen].forEach((control) => control.addEventListener("change", look));
  const toolbar = h(
    "div",
    { class: "toolbar" },
    field(say("From", "Depuis"), from),
    field(say("All hands open", "Cartes sur table"), isOpen),
    story.record && download(story.record),
    params.table &&
      h("a", { href: link("play", { table: params.table }) }, say("Back to the table", "Retour à la table")),
  );
  const settings = form(
    ({ bot, worlds, seed, scoring }) => go("review", { ...current().params, bot, worlds, seed, scoring }),
    more(
      false,
      methodFields(setup, params, story.scenes[0]?.game.startsWith("tarot") ?? true),
      h("button", {}, say("Apply", "Appliquer")),
    ),
  );
  fill(
    root,
    h(
      "div",
      { class: "split" },
      h(
        "div",
        { class: "stack" },
        toolbar,
        steps.element,
        verdict,
        cloth,
        h(
          "div",
          { class: "columns" },
          curve,
          panel(say("Costliest decisions", "Décisions les plus coûteuses"), judging.element, costs),
        ),
        settings,
      ),
      h("div", { class: "stack" }, analysing.element, analysis, side),
    ),
  );
  steps.go(Number(params.at));
  await judge();
}
