import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { folder, oudler, serve } from "./harness.js";

const server = await serve();
const HAND = "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2";
const seating = (bot) => ({ game: "barbu", seat: 0, bots: [bot, "rule", "rule"] });

async function assertRefused(name, question, status, reason) {
  const answer = await server.ask(name, question);
  assert.equal(answer.status, status, JSON.stringify(answer.body));
  assert.match(answer.body.error, reason);
}

async function statusOf(path, headers, method = "GET") {
  const { hostname, port } = new URL(server.url);
  const [response] = await once(request({ hostname, port, path, method, headers }).end(), "response");
  return response.resume().statusCode;
}

test("it listens on loopback, and refuses a foreign Host or Origin", async () => {
  const { host, port } = new URL(server.url);
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  for (const [path, method] of [
    ["/", "GET"],
    ["/api/tables", "POST"],
  ]) {
    for (const own of [host, `localhost:${port}`])
      assert.equal(await statusOf(path, { host: own, origin: `http://${own}` }, method), 200);
    for (const host of ["example.test", `localhost.example.test:${port}`, "localhost:x@example.test"])
      assert.equal(await statusOf(path, { host }, method), 403);
    for (const origin of ["http://example.test", "null", "http://127.0.0.1:1"])
      assert.equal(await statusOf(path, { origin }, method), 403);
  }
});

test("nothing from the browser starts a program or names a file", async () => {
  for (const bot of ["cmd:touch started", "@bot.toml", "net:weights=net.safetensors", "pimc:worlds=1000000", "mix"]) {
    await assertRefused("sit", seating(bot), 400, /unknown bot/);
    await assertRefused("hand", { game: "tarot4", hand: HAND, bot }, 400, /unknown model/);
  }
  assert.ok(!existsSync(join(folder, "started")));
  await assertRefused("table", { table: "../1" }, 400, /expected u32/);
  await assertRefused("report", { run: 0 }, 400, /no such run/);
  for (const path of ["/../Cargo.toml", "/oudler-tables/1.jsonl", "/api/tables"])
    assert.equal(await statusOf(path), 404);
});

test("bodies, worlds and deals have limits", async () => {
  await assertRefused("records", { text: " ".repeat(1 << 20) }, 413, /at most 1 MiB/);
  await assertRefused("hand", { game: "tarot4", hand: HAND, worlds: "20001" }, 400, /from 1 to 20000 worlds/);
  await assertRefused("records", { text: "{}\n".repeat(501) }, 400, /at most 500 deals/);
});

test("a question out of place is refused with its cause", async () => {
  const { table } = (await server.ask("sit", seating("rule"))).body;
  await assertRefused("sit", { ...seating("rule"), seat: 4 }, 400, /no seat 4/);
  await assertRefused("sit", { ...seating("rule"), bots: [] }, 400, /needs 3 bots/);
  await assertRefused("table", { table: 999 }, 404, /no table 999/);
  await assertRefused("bot", { table, moment: [0, "0"] }, 409, /moved on/);
  await assertRefused("table", { table, step: { play: "S7" } }, 400, /turn/);
  await assertRefused("table", { table, step: "next" }, 400, /not over/);
  const text =
    '{"game": "barbu", "contract": "salad", "dealer": 3, "hands": ["S7 S9 SQ SA HJ D8 DQ CA", null, null, null], "actions": "S7"}';
  await assertRefused("position", { text, at: 2 }, 400, /only 1 actions/);
  await assertRefused("position", { text, at: 1 }, 400, /the hand of seat 1/);
  await assertRefused("decision", { text, at: 1 }, 400, /no action follows/);
  await assertRefused("scenes", { text, seat: 7 }, 400, /no seat 7/);
});

test("at most 100 tables are kept", async () => {
  while ((await server.ask("sit", seating("rule"))).status === 200);
  assert.equal(readdirSync(join(folder, "oudler-tables")).length, 100);
  await assertRefused("sit", seating("rule"), 409, /100 tables/);
  await server.ask("leave", { table: 3 });
  assert.equal((await server.ask("sit", seating("rule"))).body.table, 101);
});

test("at most 8 long jobs run at once, and one that is cancelled makes room", { timeout: 60_000 }, async () => {
  const cancel = new AbortController();
  const long = { game: "tarot4", hand: HAND, chien: "DK HC T13 S8 D5 C2", worlds: "20000" };
  const refusal = await Promise.any(Array.from({ length: 9 }, () => server.ask("hand", long, cancel.signal)));
  assert.deepEqual([refusal.status, (await server.ask("setup", {})).status], [429, 200]);
  cancel.abort();
  while ((await server.ask("hand", { game: "tarot4", hand: HAND, worlds: "1" })).status === 429) await setTimeout(100);
});

test("an outside bot is stopped when the page hangs up", { timeout: 60_000 }, async () => {
  const slow = await serve(
    "--bot",
    "slow=cmd:sh -c 'echo $$ > pid; exec sleep 600'",
    "--bot-timeout",
    "600",
    "--save",
    "slow",
  );
  const [{ table }, cancel] = [(await slow.ask("sit", seating("slow"))).body, new AbortController()];
  const step = slow.ask("bot", { table }, cancel.signal);
  const pid = () => existsSync(join(folder, "pid")) && Number(readFileSync(join(folder, "pid"), "utf8"));
  while (!pid()) await setTimeout(50);
  cancel.abort();
  await assert.rejects(step);
  await assert.rejects(async () => {
    while (process.kill(pid(), 0)) await setTimeout(50);
  }, /ESRCH/);
});

test("a port in use, a missing run and a wrong bot are each named", () => {
  assert.throws(
    () => oudler(["web", "--port", new URL(server.url).port]),
    /port \d+ is in use: name another with --port/,
  );
  assert.throws(() => oudler(["web", "nowhere"]), /nowhere/);
  assert.throws(() => oudler(["web", "--bot", "rul"]), /did you mean `rule`/);
});

test("the binary has every file of the page, and they are under 500 KB", async () => {
  const page = join(import.meta.dirname, "../page");
  let size = 0;
  for (const file of readdirSync(page, { recursive: true }).filter((file) => /\.(js|css|html|svg)$/.test(file))) {
    const text = await (await fetch(server.url + file)).text();
    assert.equal(text, readFileSync(join(page, file), "utf8"), file);
    size += Buffer.byteLength(text);
  }
  assert.ok(size > 10_000 && size < 500_000, `${size}`);
});
