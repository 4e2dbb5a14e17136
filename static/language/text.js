// Messages are written in English. A page in another language first loads its catalogue, which
// scorekeeper/web/assets.py makes from the .po files.

/** @typedef {Record<string, string | number>} Values */

/** @param {string} message @returns {any} Its translation, or its singular and plural. */
const lookUp = (message) => Reflect.get(globalThis, "messages")?.[message];

/** @param {string} text @param {Values} values */
const filledIn = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_placeholder, name) => String(values[name]));

/** @param {string} message @param {Values} [values] */
export const _ = (message, values = {}) => filledIn(lookUp(message) ?? message, values);

/** @param {string} one @param {string} many @param {number} num @param {Values} [values] */
export function ngettext(one, many, num, values) {
  const [singular, plural] = lookUp(one) ?? [one, many];
  return filledIn(num === 1 ? singular : plural, { num, ...values });
}

/** For a word that is translated in more than one way. @param {string} context @param {string} message @returns {string} */
export const pgettext = (context, message) => lookUp(`${context}|${message}`) ?? message;

/** For dates. */
export const LOCALE = _("en-GB");

/** With a true minus sign. @param {number} number */
export const signed = (number) => String(number).replace("-", "−");

/** @param {string} text */
export const capitalised = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);

/** As in "Kari, Per and Ola". @param {string[]} words */
export function listed(words) {
  if (words.length < 2) return words[0] ?? "";
  const [some, last] = [words.slice(0, -1).join(", "), words[words.length - 1]];
  return _("%(some)s and %(last)s", { some, last });
}
