// The two languages, and how figures are written.

/** @import { Estimate } from "./types.js" */

export const lang = () => document.documentElement.lang;

/**
 * @template T
 * @param {T} english
 * @param {T} french
 */
export const say = (english, french) => (lang() === "fr" ? french : english);

/** @param {number} seat */
export const seatName = (seat) => say(`Seat ${seat}`, `Joueur ${seat}`);

/** @param {string} game */
export function gameName(game) {
  if (game.startsWith("tarot")) return say(`Tarot for ${game.slice(5)}`, `Tarot à ${game.slice(5)}`);
  return game === "barbu" ? "Barbu" : say("Classic Barbu", "Barbu classique");
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : `${points}`);

/** A tie goes to the even digit, as it does on the command line. */
const rounding = (/** @type {number} */ digits) =>
  new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: false,
    roundingMode: "halfEven",
  });
const [WHOLE, TENTHS] = [rounding(0), rounding(1)];
const tenths = (/** @type {number} */ number) =>
  Number.isInteger(4 * number) ? TENTHS.format(number) : number.toFixed(1);

/** @param {number} points */
export const signedTenths = (points) => (points >= 0 ? "+" : "") + tenths(points);

/**
 * @param {Estimate} estimate
 * @param {1 | -1} sign
 */
export function interval({ mean, low, high }, sign = 1) {
  const margin = low === null || high === null ? "" : ` ± ${tenths(Math.max(high - mean, mean - low))}`;
  return signedTenths(sign * mean) + margin;
}

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.01) return "<1%";
  return share > 0.99 && share < 1 ? ">99%" : `${WHOLE.format(100 * share)}%`;
}
