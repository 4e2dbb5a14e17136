// The pocket edition has one group, which no server knows, and a page for each language.

/** @import { Action, Group } from "../games/types.js" */
import { PRESETS } from "../rules/presets.js";

/** @type {Group} */
const POCKET = {
  id: "pocket",
  name: "5-kamp",
  is_keeper: true,
  is_named: true,
  last_rules: PRESETS[0],
};

/** @type {Action} */
export const withPocketGroup = (phone) => ({ ...phone, groups: { [POCKET.id]: POCKET } });

/** A static host may leave out the ending. @param {string} pathname */
const namesALanguage = (pathname) => /\/(nb|en)(\.html)?$/.test(pathname);

/** Remembers the language whose page was asked for by name. @param {string} pathname @returns {Action} */
export const withChosenLanguage = (pathname) => (phone) =>
  namesALanguage(pathname)
    ? { ...phone, settings: { ...phone.settings, language: phone.edition.language } }
    : phone;

/** The first page is in Norwegian, and passes on to the language last chosen, or else the browser's. @param {import("../games/types.js").Phone} phone */
export function passOnToLanguage({ settings, edition }) {
  const wanted = settings.language ?? (/^n[bno]\b/.test(navigator.language) ? "nb" : "en");
  if (wanted !== edition.language) location.replace(`${wanted}.html${location.hash}`);
}
