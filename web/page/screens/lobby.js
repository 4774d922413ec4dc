// Play, before a table is chosen: a new one, or one that was left.

import { ask } from "../api.js";
import { button, fill, h, panel } from "../dom.js";
import { field, form, gameField, gameNamed, input, more, rulesField, scoringField, select, values } from "../forms.js";
import { go, link } from "../route.js";
import { gameName, say, seatName, signed } from "../words.js";
import { Work } from "../work.js";

/** @import { Summary, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function lobby({ root, setup, signal }) {
  const [work, fields, saved] = [new Work(signal), h("div"), h("div")];
  const seating = form(sit, fields, h("button", { class: "primary" }, say("Deal", "Distribuer")), work.element);

  /** @param {Record<string, string>} given */
  function drawFields(given) {
    const game = gameNamed(setup, given.game);
    const seats = Array.from({ length: game.seats }, (_, seat) => seat);
    const seat = Math.min(Number(given.seat ?? 0), game.seats - 1);
    const onchange = () => drawFields(values(seating));
    const bot = (/** @type {number} */ other) =>
      field(
        seatName(other),
        select(
          `bot${other}`,
          game.bots.map((name) => [name, name]),
          given[`bot${other}`] ?? "best",
        ),
      );
    fill(
      fields,
      h(
        "div",
        { class: "fields" },
        gameField(setup, game.name, onchange),
        field(
          say("Your seat", "Votre place"),
          select(
            "seat",
            seats.map((seat) => [seat, seatName(seat)]),
            seat,
            { onchange },
          ),
        ),
      ),
      h("div", { class: "fields" }, seats.filter((other) => other !== seat).map(bot)),
      more(
        Boolean(given.scoring ?? given.seed ?? given.rules),
        game.chien > 0 && rulesField(given.rules),
        field(
          say("Seed", "Graine"),
          input("seed", given.seed, { inputmode: "numeric", placeholder: say("new cards", "au hasard") }),
        ),
        scoringField(given.scoring),
      ),
    );
  }

  /** @param {Record<string, string>} given */
  function sit(given) {
    const [{ seats }, seat] = [gameNamed(setup, given.game), Number(given.seat)];
    const bots = Array.from({ length: seats - 1 }, (_, steps) => given[`bot${(seat + steps + 1) % seats}`]);
    localStorage.setItem("seating", JSON.stringify({ ...given, seed: undefined }));
    return work.run(say("Dealing", "Distribution"), async (signal) =>
      go("play", await ask("sit", { ...given, seat, bots }, signal)),
    );
  }

  /** @param {Summary} summary */
  function entry({ table, game, seat, bots, deal, deals, totals, is_over, error }) {
    const leave = async () => {
      if (!confirm(say(`Delete table ${table} and its deals?`, `Supprimer la table ${table} et ses donnes ?`))) return;
      await work.run(say("Deleting", "Suppression"), (signal) => ask("leave", { table }, signal).then(drawSaved));
    };
    const remove = button(say("Delete", "Supprimer"), leave, {
      class: "quiet",
      "aria-label": `${say("Delete table", "Supprimer la table")} ${table}`,
    });
    if (error) return h("li", {}, h("span", {}, error), remove);
    const stage = is_over ? say("over", "finie") : say(`deal ${deal} of ${deals}`, `donne ${deal} sur ${deals}`);
    const facts = [stage, signed(totals[seat] ?? 0), [...new Set(bots.filter(Boolean))].join(", ")].join(" · ");
    return h(
      "li",
      {},
      h(
        "a",
        { href: link("play", { table }) },
        h("b", {}, `Table ${table} · ${gameName(game)}`),
        h("span", { class: "aside" }, facts),
      ),
      remove,
    );
  }

  async function drawSaved() {
    const tables = await ask("tables", {}, signal);
    fill(
      saved,
      tables.length > 0 && panel(say("Your tables", "Vos tables"), h("ul", { class: "list" }, tables.map(entry))),
    );
  }

  drawFields({
    ...JSON.parse(localStorage.getItem("seating") ?? "{}"),
    ...(setup.scoring && { scoring: setup.scoring }),
  });
  fill(root, h("div", { class: "narrow" }, panel(say("A new table", "Une nouvelle table"), seating), saved));
  await drawSaved();
}
