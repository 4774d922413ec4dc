// Addresses. All that a screen shows follows from the part after the `#`, so any position can be bookmarked.

/** @typedef {Record<string, string | number | null | undefined>} Params Empty ones are left out. */

/**
 * @param {string} screen
 * @param {Params} params
 */
export function link(screen, params = {}) {
  const given = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#/${screen}${query && "?"}${query}`;
}

export function current() {
  const [screen = "", query] = location.hash.slice(2).split("?");
  return { screen, params: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * @param {string} screen
 * @param {Params} params
 */
export function go(screen, params) {
  location.hash = link(screen, params);
}

/**
 * Changes the address to suit what is already shown.
 * @param {Params} changes
 */
export function amend(changes) {
  const { screen, params } = current();
  history.replaceState(null, "", link(screen, { ...params, ...changes }));
}
