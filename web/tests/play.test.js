import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CORNER, OUDLER, cells, folder, oudler, serve, visit } from "./harness.js";

const server = await serve("--bot", `outsider=cmd:${OUDLER} serve rule`, "--bot", "broken=cmd:false");
const CHOICE = ".prompt [data-action], .card.legal";
const saved = (page) => join(folder, "oudler-tables", `${page.url().split("=").at(-1)}.jsonl`);
const ply = (page) => page.locator(".cloth").getAttribute("data-ply");

async function sit(t, game, { seed = "1", seat = "1", bot = "rule", scoring = "", url = server.url, ...options } = {}) {
  const page = await visit(t, url, options);
  await page.selectOption("[name=game]", game);
  await page.selectOption("[name=seat]", seat);
  for (const select of await page.locator("[name^=bot]").all()) await select.selectOption(bot);
  await page.click("summary");
  await page.fill("[name=seed]", seed);
  await page.fill("[name=scoring]", scoring);
  await page.click("button.primary");
  return page;
}

/** Makes one choice, the first of `wanted` that is offered or else any. It gives the phase, or "over". */
async function choose(page, wanted = []) {
  await page.locator(`${CHOICE}, [data-phase=over]`).first().waitFor();
  const [phase, before] = await page.locator(".cloth").evaluate(({ dataset }) => [dataset.phase, dataset.ply]);
  if (phase === "over") return phase;
  const offered = await page.locator("[data-action]").evaluateAll((all) => all.map((it) => it.dataset.action));
  const action = wanted.find((action) => offered.includes(action));
  await page
    .locator(action ? `[data-action="${action}"]` : CHOICE)
    .first()
    .click(CORNER);
  await page.locator(`.cloth:not([data-ply="${before}"])`).waitFor();
  return phase;
}

const DEALS = [
  ["tarot3", { seed: "20" }, ["garde", "poignee:simple"], ["bid", "discard", "chelem", "play", "show"]],
  ["tarot4", { scoring: "base = 7", bot: "best" }, ["garde-contre", "chelem"], ["bid", "chelem", "play"]],
  [
    "tarot5",
    { seed: "13", viewport: { width: 375, height: 700 } },
    ["garde"],
    ["bid", "call", "discard", "chelem", "play"],
  ],
  ["barbu", { bot: "outsider" }, [], ["play"]],
  ["barbu-classic", {}, ["contract:dominoes"], ["contract", "rank", "redouble", "play"]],
  ["barbu-classic", { seat: "0" }, [], ["double", "redouble", "play"]],
];

for (const [game, table, wanted, expected] of DEALS) {
  test(`a deal of ${game} is played by clicks, and its record has the score on the screen`, async (t) => {
    const [page, phases] = [await sit(t, game, table), new Set()];
    for (let phase; (phase = await choose(page, wanted)) !== "over";) phases.add(phase);
    assert.deepEqual([...phases], expected);
    const { scores } = JSON.parse(oudler(["replay", "--json", saved(page)]));
    for (const row of [".sheet tr.scores", "tr.total"]) {
      assert.deepEqual((await cells(page.locator(row))).at(-1).slice(1).map(Number), scores);
    }
    assert.equal(readFileSync(saved(page), "utf8").includes('"base":7'), Boolean(table.scoring));
    await page.getByRole("button", { name: "Next deal" }).click();
    await page.getByRole("heading", { name: /^Deal 2 of/ }).waitFor();
    await page.getByRole("button", { name: "Deal 1" }).click();
    await page.getByRole("button", { name: "End" }).click();
    assert.deepEqual((await cells(page.locator(".sheet tr.scores"))).at(-1).slice(1).map(Number), scores);
  });
}

test("a reload and a restart lose nothing", async (t) => {
  const first = await serve("--save", "other");
  const page = await sit(t, "barbu", { url: first.url });
  await choose(page);
  await choose(page);
  await page.locator(CHOICE).first().waitFor();
  const before = await page.locator(".cloth").innerHTML();
  await page.reload();
  assert.equal(await page.locator(".cloth").innerHTML(), before);
  await first.stop();
  await page.locator(CHOICE).first().click(CORNER);
  await page.getByRole("alert").getByText("does not answer").waitFor();
  await page.goto((await serve("--save", "other")).url);
  await page.getByRole("link", { name: /Table 1 · Barbu/ }).click();
  assert.equal(await page.locator(".cloth").innerHTML(), before);
});

test("an illegal card gives its reason, in either language", async (t) => {
  const page = await sit(t, "barbu", { seat: "2" });
  await page
    .locator(".card.barred")
    .first()
    .click({ ...CORNER, force: true });
  await page.getByRole("alert").getByText("must follow the suit led").waitFor();
  await page.getByRole("button", { name: "Français" }).click();
  await page.getByText("Jouez une carte").first().waitFor();
  await page
    .locator(".card.barred")
    .first()
    .click({ ...CORNER, force: true });
  await page.getByRole("alert").getByText("Il faut fournir").waitFor();
  assert.equal(await ply(page), "1");
});

test("the keys give a hint, play a card and take it back", async (t) => {
  const page = await sit(t, "barbu");
  await page.locator(CHOICE).first().waitFor();
  await page.keyboard.press("h");
  const advised = await page.locator(".ratings tr[data-action]").first().getAttribute("data-action");
  assert.equal(await page.locator(".near .marked").getAttribute("data-card"), advised);
  await page.keyboard.press("ArrowRight");
  const card = await page.locator(".near .card").nth(1).getAttribute("data-card");
  await page.keyboard.press("Enter");
  await page.locator(`.last-trick [data-card=${card}]`).waitFor();
  await page.keyboard.press("u");
  await page.locator(`[data-ply="0"] .near [data-card=${card}]`).waitFor();
  assert.match(await page.locator(".near .card").first().getAttribute("aria-label"), /^\w+ of (spades|hearts)$/);
});

test("a key or a click too many announces and discards nothing", async (t) => {
  const page = await sit(t, "tarot3", { seed: "20" });
  await choose(page, ["garde"]);
  await page
    .locator(".card.legal")
    .first()
    .dblclick({ ...CORNER, delay: 100 });
  await page.getByText("5 to go").first().waitFor();
  await page.locator(".card.legal").first().focus();
  for (let before = Number(await ply(page)); before < 10; before++) {
    await page.keyboard.press("Enter");
    await page.locator(`[data-ply="${before + 1}"]`).waitFor();
  }
  assert.equal(JSON.parse(readFileSync(saved(page), "utf8")).actions[9], "no-chelem");
});

test("a stale page changes nothing, and catches up", async (t) => {
  const page = await sit(t, "barbu");
  await choose(page);
  await page.locator(CHOICE).first().waitFor();
  const other = await visit(t, page.url());
  await choose(other);
  await other.locator(CHOICE).first().waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("alert").getByText("has moved on").waitFor();
  assert.equal(await ply(page), await ply(other));
});

test("no answer has a card that the seat may not see, or the seed", async () => {
  let secrets = 0;
  for (const [game, seats, seed] of [
    ["tarot3", 3, 987001],
    ["tarot4", 4, 987002],
    ["tarot5", 5, 987003],
    ["barbu-classic", 4, 987004],
  ]) {
    const { table } = (
      await server.ask("sit", { game, seed: `${seed}`, seat: 0, bots: Array(seats - 1).fill("random") })
    ).body;
    const file = () => JSON.parse(readFileSync(join(folder, "oudler-tables", `${table}.jsonl`), "utf8"));
    for (let { body } = await server.ask("table", { table }); body.scene.to_move !== null;) {
      const [{ hands, chien = [], actions }, isMine] = [file(), body.scene.to_move === 0];
      const others = [await server.ask("tables", {}), await server.ask("record", { table, deal: 1 })];
      if (isMine && body.scene.ply < 12) others.push(await server.ask("hint", { table }));
      const bids = actions.slice(0, seats).filter((bid) => bid !== "pass");
      const isChienShown = actions.length >= seats && ["petite", "garde"].includes(bids.at(-1));
      const open = actions
        .filter((action) => !/^discard:[SHDC]/.test(action))
        .map((action) => action.split(":").at(-1));
      const hidden = [...hands.slice(1).flat(), ...(isChienShown ? [] : chien)].filter((card) => !open.includes(card));
      const text = JSON.stringify([body, others]).replaceAll(/call.{1,2}[SHDC♠♥♦♣]K|"card":"[SHDC]K"/g, (call) =>
        body.scene.phase === "call" ? "" : call,
      );
      const sign = (card) => ({ S: "♠", H: "♥", D: "♦", C: "♣" })[card[0]] ?? card[0];
      for (const card of hidden) assert.doesNotMatch(text, new RegExp(`(\\b${card}|${sign(card)}${card.slice(1)})\\b`));
      assert.ok(!text.includes(`${seed}`));
      secrets += hidden.length;
      ({ body } = await server.ask(isMine ? "table" : "bot", {
        table,
        step: { play: body.scene.legal[0]?.action ?? "" },
      }));
    }
  }
  assert.ok(secrets > 5000);
});

test("a bot that fails, a bad seed, a bad scoring and a damaged file are each named", async (t) => {
  const page = await sit(t, "tarot4", { seat: "0", bot: "broken" });
  await page.getByRole("alert").getByText("The bot in seat 1").waitFor();
  writeFileSync(saved(page), "{");
  await page.reload();
  await page
    .getByRole("alert")
    .getByText(/table \d+ is damaged/)
    .waitFor();
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByText(/table \d+ is damaged/).waitFor();
  page.once("dialog", (dialog) => dialog.accept());
  await page
    .getByRole("button", { name: /Delete table/ })
    .first()
    .click();
  await page.getByText(/table \d+ is damaged/).waitFor({ state: "detached" });
  await (await sit(t, "tarot4", { seed: "x" })).getByRole("alert").getByText("whole number").waitFor();
  await (
    await sit(t, "tarot4", { scoring: "[tarot]\nbse = 3" })
  )
    .getByRole("alert")
    .getByText(/line 2.*`base`/)
    .waitFor();
});
