// Runs: the two tables of one deal, side by side from the action at which they part.

import { ask } from "../api.js";
import { board } from "../board.js";
import { button, fill, h } from "../dom.js";
import { coloured } from "../findings.js";
import { link } from "../route.js";
import { stepper } from "../stepper.js";
import { say, signed } from "../words.js";
import { Work } from "../work.js";

/** @import { Visit } from "../types.js" */

/** @param {Visit} visit */
export async function swing({ root, params, signal }) {
  const [run, deal, seat, bots] = [Number(params.run), Number(params.deal), Number(params.seat), [params.a, params.b]];
  const work = new Work(signal);
  const back = h(
    "a",
    { class: "button", href: link("runs", { run, pair: params.pair }) },
    say("Back to the run", "Retour au tournoi"),
  );
  fill(root, h("div", { class: "toolbar" }, back, work.element));
  await work.run(say("Finding the deal", "Recherche de la donne"), async (job) => {
    const { shared_actions: parting, records } = await ask("compare", { run, bots, deal, seat }, job);
    const texts = records.map((record) => JSON.stringify(record));
    const stories = await Promise.all(texts.map((text) => ask("scenes", { text }, job)));
    const tables = h("div", { class: "split even" });

    /** @param {number} at */
    function draw(at) {
      const sides = stories.map(({ scenes, scores }, side) => {
        const [scene, next] = [scenes[at] ?? scenes.at(-1), scenes[at + 1]?.last];
        if (!scene) return null;
        const names = scene.held.map((_, other) => bots[other === seat ? side : 1 - side]);
        const marked = scene.hands.flatMap(
          (hand, seat) => hand?.filter((card) => scenes[at + 1]?.hands[seat]?.includes(card) === false) ?? [],
        );
        const title = say(`${bots[side]} in seat ${seat}`, `${bots[side]} comme joueur ${seat}`);
        const review = h("a", { href: link("review", { text: texts[side], at, from: seat }) }, say("Review", "Revoir"));
        const coming = next && [
          say(`Next, seat ${next.seat}: `, `Ensuite, le joueur ${next.seat} : `),
          coloured(next.text),
        ];
        return h(
          "section",
          { class: "stack", "aria-label": title },
          h("div", { class: "toolbar" }, h("h2", {}, title), h("b", {}, signed(scores?.[seat] ?? 0)), review),
          h("p", { class: "verdict" }, coming),
          board(scene, { bottom: seat, names, marked }),
        );
      });
      fill(tables, sides);
    }

    const steps = stepper(Math.max(...stories.map(({ scenes }) => scenes.length - 1)), draw, signal);
    const parted = button(
      say(`Deal ${deal}: they part at action ${parting}`, `Donne ${deal} : les tables divergent au coup ${parting}`),
      () => steps.go(parting),
      { class: "link" },
    );
    fill(root, h("div", { class: "stack" }, h("div", { class: "toolbar" }, back, parted), steps.element, tables));
    steps.go(Number(params.at ?? parting));
  });
}
