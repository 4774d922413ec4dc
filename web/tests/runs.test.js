import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { OUDLER, oudler, serve, start, visit } from "./harness.js";

const NAME = "<b>bold</b>";
oudler(["tournament", "tarot4", "rule", "random", "--deals", "40", "--out", "run"]);
const server = await serve("run");

test("a swing opens both tables at the action where they part", async (t) => {
  const page = await visit(t, `${server.url}#/runs`);
  await page.getByText("Complete, with 40 deals.").waitFor();
  await page.locator(".report figure svg").first().waitFor();
  await page.locator(".list a").first().click();
  const { shared_actions } = JSON.parse(oudler(["compare", "run", "--json"]));
  await page.locator(`.cloth[data-ply="${shared_actions}"]`).nth(1).waitFor();
  const [left, right] = await page.locator(".verdict").allTextContents();
  assert.notEqual(left, right);
  await page.keyboard.press("End");
  await page.locator("[data-phase=over]").nth(1).waitFor();
  await page.getByRole("main").getByRole("link", { name: "Review" }).first().click();
  await page.locator(".sheet").waitFor();
});

test("the report follows a run that goes on, and names stay text", async (t) => {
  oudler([
    "tournament",
    "barbu",
    "rule",
    `cmd:sh -c 'exec "$0" serve random # ${NAME}' ${OUDLER}`,
    "--deals",
    "8",
    "--out",
    "live",
  ]);
  const page = await visit(t, `${(await serve("run", "live")).url}#/runs?run=1`);
  await page.getByText("Complete, with 8 deals.").waitFor();
  const run = start(["resume", "live", "--deals", "8m", "--threads", "1"]);
  const first = await page.getByText(/Live: [\d,]{2,} deals/).textContent();
  await page
    .getByText(/Live: /)
    .filter({ hasNotText: first })
    .waitFor();
  run.kill();
  await once(run, "exit");
  assert.ok((await page.locator(".report").textContent()).includes(NAME));
  assert.equal(await page.locator("main b", { hasText: /^bold$/ }).count(), 0);
});

test("with no run it says how to name one", async (t) => {
  await (await visit(t, `${(await serve()).url}#/runs`)).getByText("oudler web my-run").waitFor();
});
