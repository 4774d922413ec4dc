// Review, before a deal is chosen: a file or some pasted text.

import { ask } from "../api.js";
import { fill, h, panel } from "../dom.js";
import { field, form, methodFields, more, values } from "../forms.js";
import { go, link } from "../route.js";
import { say } from "../words.js";
import { Work, problem } from "../work.js";

/** @import { Visit } from "../types.js" */

const example = () =>
  say(
    "Players: Anne, Bruno, Chloe, David\nDealer: David\nTaker: Chloe, garde\nChien: T19 T11 S5 S3 DC C1\n1. S2 S8 S5 SK\n2. …",
    "Joueurs : Anne, Bruno, Chloé, David\nDonneur : David\nPreneur : Chloé, garde\nChien : A19 A11 5P 3P CK 1T\n1. 2P 8P 5P RP\n2. …",
  );

/** @param {Visit} visit */
export function open({ root, setup, signal }) {
  const [work, deals] = [new Work(signal), h("div")];
  const text = h(
    "textarea",
    { name: "text", rows: 12, spellcheck: "false", placeholder: example() },
    sessionStorage.getItem("text"),
  );
  signal.addEventListener("abort", () => sessionStorage.setItem("text", text.value));

  /** @param {Record<string, string>} given @param {Blob} [file] @param {boolean} [isReturn] */
  function read(given, file, isReturn) {
    fill(deals);
    return work.run(say("Reading", "Lecture"), async (signal) => {
      if (file) text.value = await ask("text", file, signal);
      const entries = await ask("records", { ...given, text: text.value }, signal);
      const [only] = entries.length === 1 ? entries : [];
      if (only && isReturn) return;
      if (only?.error) throw new Error(only.error);
      if (only) return go("review", { ...given, text: only.text });
      const entry = (/** @type {typeof entries[0]} */ { title, text, error }, /** @type {number} */ place) =>
        h(
          "li",
          {},
          error
            ? problem(error)
            : h(
                "a",
                { href: link("review", { ...given, text }) },
                h("b", {}, `${say("Deal", "Donne")} ${place + 1}`),
                h("span", { class: "aside" }, title),
              ),
        );
      fill(
        deals,
        panel(say("The deals of the file", "Les donnes du fichier"), h("ul", { class: "list" }, entries.map(entry))),
      );
    });
  }

  const chooser = h("input", { type: "file" });
  chooser.addEventListener("change", () => read(values(source), chooser.files?.[0]));
  const source = form(
    read,
    field(say("Choose a file", "Choisissez un fichier"), chooser),
    field(say("Or paste a record or a score sheet", "Ou collez une donne ou une feuille de marque"), text),
    more(Boolean(setup.scoring), methodFields(setup, { scoring: setup.scoring }, true)),
    h("button", { class: "primary" }, say("Open", "Ouvrir")),
  );
  fill(
    root,
    h("div", { class: "narrow" }, panel(say("Review a deal", "Revoir une donne"), source), work.element, deals),
  );
  if (text.value) void read(values(source), undefined, true);
}
