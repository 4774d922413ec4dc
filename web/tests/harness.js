// A server in a scratch folder, and a browser. `OUDLER` and `CHROMIUM` name other programs than the usual ones.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const OUDLER = resolve(process.env.OUDLER ?? join(import.meta.dirname, "../../target/debug/oudler"));
export const folder = mkdtempSync(join(tmpdir(), "oudler-"));
const children = [];
let browser;

after(async () => {
  children.forEach((child) => child.kill());
  await browser?.close();
  rmSync(folder, { recursive: true, maxRetries: 5 });
});

export const oudler = (args, input) =>
  execFileSync(OUDLER, args, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });

export function start(args) {
  const child = spawn(OUDLER, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  children.push(child);
  return child;
}

export async function serve(...args) {
  const child = start(["web", "--port", "0", ...args]);
  const [url] = await once(createInterface(child.stdout), "line");
  const ask = async (name, question, signal) => {
    const response = await fetch(`${url}api/${name}`, { method: "POST", body: JSON.stringify(question), signal });
    return { status: response.status, body: await response.json() };
  };
  return { url, ask, stop: () => (child.kill("SIGKILL"), once(child, "exit")) };
}

/** A page in which the bots do not wait, and whose test fails if a script does. */
export async function visit(test, url, options = {}) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"];
  browser ??= await chromium.launch({ executablePath, args });
  const context = await browser.newContext({ locale: "en", reducedMotion: "reduce", ...options });
  const [page, errors] = [await context.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  test.after(() => context.close().then(() => assert.deepEqual(errors, [])));
  await page.addInitScript(() => localStorage.setItem("pace", "0"));
  await page.goto(url);
  return page;
}

/** The texts of the cells of some rows. */
export const cells = (rows) =>
  rows.evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

/** A card of a fan shows only its left edge. */
export const CORNER = { position: { x: 8, y: 20 } };
