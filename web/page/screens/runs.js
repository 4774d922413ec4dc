// Runs: the report of a stored run, which follows the run while it goes on.

import { ask } from "../api.js";
import { fill, h, panel, refresh } from "../dom.js";
import { field, select } from "../forms.js";
import { amend, link } from "../route.js";
import { interval, say, seatName, signed } from "../words.js";
import { Work, pause, problem } from "../work.js";

/** @import { Pair, Visit } from "../types.js" */

/** The least milliseconds between two looks at a run. */
const REFRESH = 2000;

/**
 * Shows the body of a report's page, in which the server has escaped every name. What was unfolded stays so.
 * @param {HTMLElement} report
 * @param {string} page
 */
function showReport(report, page) {
  const unfolded = [...report.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  const [title, ...parts] = new DOMParser().parseFromString(page, "text/html").body.children;
  fill(report, h("h2", {}, title?.textContent), parts);
  for (const details of report.querySelectorAll("details"))
    details.open = unfolded.includes(details.querySelector("summary")?.textContent ?? "");
}

/** @param {Visit} visit */
export async function runs({ root, params, setup, signal }) {
  if (setup.runs.length === 0) {
    const advice = say(
      "Name the folders of stored runs when you start the server:",
      "Nommez les dossiers des tournois en lançant le serveur :",
    );
    const commands = "oudler tournament tarot4 net rule --out my-run\noudler web my-run";
    return fill(
      root,
      h("div", { class: "narrow" }, panel(say("No runs", "Aucun tournoi"), h("p", {}, advice), h("pre", {}, commands))),
    );
  }
  const [run, work] = [Number(params.run ?? 0), new Work(signal)];
  const [status, swings, report] = [
    h("p", { role: "status", class: "aside" }),
    h("div"),
    h("section", { class: "panel report", lang: "en" }),
  ];
  let chosen = Number(params.pair ?? 0);

  /** @param {Pair[]} pairs */
  function drawSwings(pairs) {
    const pair = pairs[chosen] ?? pairs[0];
    if (!pair) return;
    const { a, b } = pair;
    const choice = select(
      "pair",
      pairs.map(({ a, b }, place) => [place, `${a} – ${b}`]),
      chosen,
    );
    choice.addEventListener("change", () => {
      chosen = Number(choice.value);
      amend({ pair: chosen });
      drawSwings(pairs);
    });
    const swing = (/** @type {Pair["swings"][0]} */ { deal, seat, points }) =>
      h(
        "li",
        {},
        h(
          "a",
          { href: link("runs", { run, pair: chosen, a, b, deal, seat }) },
          h("b", {}, `${say("Deal", "Donne")} ${deal} · ${seatName(seat)}`),
          h("span", { class: "aside" }, `${signed(points)} ${say("for", "pour")} ${a}`),
        ),
      );
    const edge =
      pair.edge.mean !== null &&
      h(
        "p",
        {},
        say(`The edge of ${a} is ${interval(pair.edge)}.`, `L'avantage de ${a} est de ${interval(pair.edge)}.`),
      );
    fill(
      swings,
      panel(
        say("Largest swings", "Plus grands écarts"),
        field(say("Pair", "Paire"), choice),
        edge,
        h("ul", { class: "list" }, pair.swings.map(swing)),
      ),
    );
  }

  let shown = "";
  /** @param {AbortSignal} signal */
  async function look(signal) {
    const { results, page } = await ask("report", { run }, signal);
    const deals = results.deals.toLocaleString(say("en", "fr"));
    refresh(
      status,
      results.complete
        ? say(`Complete, with ${deals} deals.`, `Terminé, avec ${deals} donnes.`)
        : say(`Live: ${deals} deals so far.`, `En cours : ${deals} donnes.`),
    );
    if (page === shown) return;
    shown = page;
    showReport(report, page);
    drawSwings(results.pairs);
  }

  const tabs = setup.runs.map((name, place) =>
    h("a", { class: "button", href: link("runs", { run: place }), "aria-current": place === run }, name),
  );
  fill(
    root,
    h(
      "div",
      { class: "stack" },
      h("div", { class: "toolbar" }, tabs, status),
      work.element,
      h("div", { class: "split runs" }, report, swings),
    ),
  );
  let start = Date.now();
  await work.run(say("Reading the run", "Lecture du tournoi"), look);
  // A complete run may be extended. A large one is slow to count, and is left most of the time to play in.
  while (shown) {
    await pause(Math.max(REFRESH, 10 * (Date.now() - start)), signal);
    start = Date.now();
    if (!document.hidden) await look(signal).catch((error) => fill(status, problem(error).textContent));
  }
}
