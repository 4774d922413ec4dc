// The frame of the page, and which screen an address shows.

import { ask } from "./api.js";
import { button, fill, h } from "./dom.js";
import { current, link } from "./route.js";
import { hand } from "./screens/hand.js";
import { lobby } from "./screens/lobby.js";
import { open } from "./screens/open.js";
import { play } from "./screens/play.js";
import { review } from "./screens/review.js";
import { runs } from "./screens/runs.js";
import { swing } from "./screens/swing.js";
import { lang, say } from "./words.js";
import { problem } from "./work.js";

const page = document.documentElement;
let visit = new AbortController();

/** @param {"lang" | "theme"} name @param {string} value */
function prefer(name, value) {
  localStorage.setItem(name, value);
  if (name === "lang") void show();
  else page.dataset.theme = value;
}

/** @param {string} screen */
function header(screen) {
  const tabs = {
    play: say("Play", "Jouer"),
    hand: say("Hand", "Main"),
    review: say("Review", "Revue"),
    runs: say("Runs", "Tournois"),
  };
  const tab = (/** @type {[string, string]} */ [name, label]) =>
    h("a", { href: link(name), "aria-current": name === screen ? "page" : null }, label);
  const isDark = () =>
    (page.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
  document.title = `${Object.entries(tabs).find(([name]) => name === screen)?.[1]} · Oudler`;
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "Oudler")),
    h("nav", {}, Object.entries(tabs).map(tab)),
    button(say("FR", "EN"), () => prefer("lang", say("fr", "en")), {
      class: "quiet",
      "data-key": "lang",
      "aria-label": say("Français", "English"),
    }),
    button("◐", () => prefer("theme", isDark() ? "light" : "dark"), {
      class: "quiet",
      "aria-label": say("Light or dark", "Clair ou sombre"),
    }),
  );
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const [{ screen, params }, { signal }, root] = [current(), visit, h("main")];
  const screens = {
    play: params.table ? play : lobby,
    hand,
    review: params.text ? review : open,
    runs: params.deal ? swing : runs,
  };
  const [name, draw] = Object.entries(screens).find(([name]) => name === screen) ?? ["play", lobby];
  const speak = (/** @type {string | null} */ usual) =>
    (localStorage.getItem("lang") ?? usual ?? navigator.language).startsWith("fr") ? "fr" : "en";
  try {
    let setup = await ask("setup", {}, signal);
    if (lang() !== speak(setup.lang)) {
      page.lang = speak(setup.lang);
      setup = await ask("setup", {}, signal);
    }
    // A screen that is drawn at once is drawn first, so that the focus can stay where it was.
    const drawn = draw({ root, params, setup, signal });
    fill(document.body, header(name), root);
    await drawn;
  } catch (error) {
    if (!signal.aborted) fill(document.body, header(name), h("main", {}, problem(error)));
  }
}

const theme = localStorage.getItem("theme");
if (theme) page.dataset.theme = theme;
addEventListener("hashchange", show);
await show();
