// Building elements. A string always becomes text, and never markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Replaces the children of `parent`. The focus stays on the element that has the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const active = document.activeElement;
  const key = active && parent.contains(active) && active.getAttribute("data-key");
  const leaves = children.flat(2).filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...leaves.map((child) => (child instanceof Node ? child : String(child))));
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Fills `parent` unless it would look the same, so that a click in it is not lost and a screen reader says nothing twice.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refresh(parent, ...children) {
  const draft = document.createElement("div");
  fill(draft, ...children);
  if (draft.innerHTML !== parent.innerHTML) fill(parent, [...draft.childNodes]);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event that its name ends in: `onclick`.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const panel = (title, ...children) =>
  h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);

/**
 * A table whose first column names its rows.
 * @param {Leaf[]} header
 * @param {Leaf[][]} rows
 * @param {(row: number) => Attributes} mark
 */
export function grid(header, rows, mark = () => ({})) {
  const line = (/** @type {Leaf[]} */ [name, ...cells], /** @type {number} */ row) =>
    h(
      "tr",
      mark(row),
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  const head =
    header.length > 0 &&
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        header.map((name) => h("th", { scope: "col" }, name)),
      ),
    );
  return h("div", { class: "scroll" }, h("table", {}, head, h("tbody", {}, rows.map(line))));
}

/**
 * Calls the action of each key that is pressed outside a field, until `signal` is aborted.
 * @param {Record<string, () => unknown>} actions
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const isTyped =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action || isTyped || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal });
}
