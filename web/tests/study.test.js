import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CORNER, cells, oudler, serve, visit } from "./harness.js";

const server = await serve();
const SHEET = readFileSync(join(import.meta.dirname, "../../records/tests/club.txt"), "utf8");
const HAND = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2";
const CHIEN = "DK HC T13 S8 D5 C2";
const analyze = (args, input) => JSON.parse(oudler(["analyze", "--json", ...args], input));
const address = (screen, params) => `${server.url}#/${screen}?${new URLSearchParams(params)}`;

/** Checks the table on the page against some ratings of `analyze --json`. */
async function assertRatings(page, ratings) {
  const rows = page.locator(".ratings").first().locator("tr[data-action]");
  await rows.first().waitFor();
  assert.deepEqual(
    await rows.evaluateAll((rows) => rows.map((row) => row.dataset.action)),
    ratings.map(({ action }) => action),
  );
  for (const [row, [, score]] of (await cells(rows)).entries()) {
    const [[mean, margin], expected] = [score.split(" ± ").map(Number), ratings[row].score];
    assert.ok(
      Math.abs(mean - expected.mean) < 0.0501 && Math.abs(margin - expected.high + expected.mean) < 0.0501,
      score,
    );
  }
}

test("a hand is typed or clicked, rated as `analyze` rates it, and bookmarked", async (t) => {
  const page = await visit(t, address("hand", {}));
  await page.fill("[name=hand]", "Atouts: 21 19 17 15 12 9 6 4 1 / Cœur: R D 7 3 / Trèfle: R 10 9 5");
  await page.getByRole("button", { name: "Hand 17 / 18" }).waitFor();
  await page.click("button.primary");
  await page.getByRole("alert").getByText("has 17 cards, not 18").waitFor();
  await page.getByRole("button", { name: "2 of diamonds" }).click(CORNER);
  await page.fill("[name=after]", "je passe");
  await page.click("button.primary");
  const { actions } = analyze(["--hand", HAND, "--after", "pass"]);
  await assertRatings(page, actions);
  await assertRatings(await visit(t, page.url()), actions);
});

test("what is typed outlasts a slip, another game and another language", async (t) => {
  const page = await visit(t, address("hand", {}));
  await Promise.all([page.waitForResponse(/cards/), page.fill("[name=hand]", "HK X9")]);
  await page.getByRole("button", { name: "5 of spades" }).click(CORNER);
  await page.getByRole("alert").getByText("`X9` is not a card").waitFor();
  await page.selectOption("[name=game]", "tarot5");
  await page.getByRole("button", { name: /Hand \d+ . 15/ }).waitFor();
  await page.getByRole("button", { name: "Français" }).click();
  await page.getByRole("button", { name: "Analyser" }).waitFor();
  assert.equal(await page.inputValue("[name=hand]"), "HK X9");
});

test("the judging of a review can be cancelled by a slow click, and goes on with other settings", async (t) => {
  const page = await visit(t, address("review", { text: SHEET, worlds: 2000, bot: "rule" }));
  await page.getByRole("region", { name: "Costliest" }).getByRole("button", { name: "Cancel" }).click({ delay: 300 });
  await page.getByRole("button", { name: "Go on judging" }).waitFor();
  await page.click("summary");
  await page.fill("[name=worlds]", "8");
  await page.getByRole("button", { name: "Apply" }).click();
  await page.locator(".costs[data-done]").waitFor({ state: "attached" });
  assert.match(await page.locator(".near .plate").textContent(), /Chloé/);
});

test("a chien gives the best discards, under the scoring and the seed that are asked for", async (t) => {
  const page = await visit(t, address("hand", { hand: HAND, worlds: 40, seed: 5, scoring: "base = 25" }));
  await page.getByRole("button", { name: "Chien 0 / 6" }).click();
  for (const card of CHIEN.split(" ")) await page.locator(`[data-card=${card}]`).click(CORNER);
  await page.click("button.primary");
  await assertRatings(
    page,
    analyze(["--hand", HAND, "--chien", CHIEN, "--worlds", "40", "--seed", "5"]).plans.slice(0, 8),
  );
});

test("long work shows that it goes on, blocks no click, and can be cancelled", async (t) => {
  const page = await visit(t, address("hand", { hand: HAND, chien: CHIEN, worlds: 20000 }));
  await page.getByRole("progressbar").waitFor();
  await page.fill("[name=hand]", "T21");
  await page.getByRole("button", { name: "Hand 1 / 18" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.equal(await page.locator("progress, .ratings").count(), 0);
});

test("a pasted sheet is reviewed as `analyze` reviews it, stepped through and downloaded", async (t) => {
  const page = await visit(t, address("review", {}));
  await page.fill("[name=text]", SHEET.replace("6. DC 5C", "6. DC 4C"));
  await page.click("button.primary");
  await page.getByRole("alert").getByText("by seat 3 (David) in trick 6").waitFor();
  await page.fill("[name=text]", SHEET);
  await page.click("summary");
  await page.fill("[name=worlds]", "48");
  await page.click("button.primary");
  await page.locator(".costs[data-done]").waitFor();
  const { mistakes } = analyze(["-", "--review", "--worlds", "48"], SHEET);
  const listed = (await cells(page.locator(".costs tbody tr"))).map(([at, , , cost]) => [
    parseInt(at),
    parseFloat(cost),
  ]);
  assert.ok(listed.length > 2);
  assert.deepEqual(
    listed.map(([at]) => at),
    mistakes.slice(0, 10).map(({ at }) => at),
  );
  listed.forEach(([, cost], row) => assert.ok(Math.abs(cost - mistakes[row].cost.mean) < 0.0501));
  assert.equal(await page.locator(".plot circle").count(), 21);

  for (const key of ["End", "Home", ...Array(13).fill("ArrowRight"), "ArrowLeft"]) await page.keyboard.press(key);
  const position = analyze(["-", "--at", "12", "--worlds", "48"], SHEET);
  await assertRatings(page, position.actions);
  const [, ...chances] = (await cells(page.locator(".whereabouts tbody tr")))[0];
  position.cards[0].seats.forEach((share, seat) =>
    assert.ok(Math.abs((parseInt(chances[seat]) || 0) - 100 * share) < 1),
  );
  await page.waitForURL(/at=12/);
  await page.reload();
  await page.locator('[data-ply="13"]').waitFor();
  assert.equal(await page.locator(".seat .card").count(), 70);
  await page.uncheck("[name=open]");
  await page.locator(".backs").nth(2).waitFor();
  assert.equal(await page.locator(".seat .card").count(), 18);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the record").click()]);
  assert.deepEqual(JSON.parse(oudler(["replay", "--json", await download.path()])).scores, [-40, -40, 120, -40]);
});

test("a file of several deals lists each, however it was saved, and its names stay text", async (t) => {
  const page = await visit(t, address("review", {}));
  const markup = "<img src=x onerror=alert(1)>";
  const account = {
    game: "barbu",
    contract: "salad",
    dealer: 3,
    hands: ["S7 S9 SQ SA HJ D8 DQ CA", null, null, null],
    actions: "S7 S8",
  };
  const file = `\ufeffDonne 1\n${SHEET}\n${JSON.stringify({ ...account, name: markup, dealer: 9 })}\n${JSON.stringify(account)}`;
  await page.setInputFiles("[type=file]", {
    name: "club.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(file.replaceAll("\n", "\r\n"), "utf16le"),
  });
  await page.getByRole("alert").getByText(markup).waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  await page.getByRole("link", { name: "Deal 3" }).click();
  await page.locator(".backs").nth(2).waitFor();
  assert.deepEqual([await page.locator(".seat .card").count(), await page.isDisabled("[name=open]")], [8, true]);
  await page.goBack();
  await page.getByRole("link", { name: "Deal 1" }).waitFor();
});
