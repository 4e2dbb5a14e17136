// Rows to tap, and the bottom bar.

/** @import { Child } from "../../web/markup.js" */
/** @import { Action, Phone } from "../types.js" */
import { _, pgettext } from "../../language/text.js";
import { element } from "../../web/markup.js";
import { href } from "../routes.js";
import { icon } from "./controls.js";

/** @param {Child[]} rows */
export const menuList = (rows) =>
  element(
    "ul.menu-list",
    {},
    rows.filter(Boolean).map((row) => element("li", {}, row)),
  );

/** @param {string} symbol @param {string} label @param {string} [hint] */
const rowContent = (symbol, label, hint) => [
  icon(symbol),
  element("span", {}, label, hint && element("small", {}, hint)),
];

/** @param {string} symbol @param {string} label @param {Action} onclick @param {string} [hint] */
export const actionRow = (symbol, label, onclick, hint) =>
  element("button", { type: "button", onclick }, rowContent(symbol, label, hint));

/** @param {string} symbol @param {string} label @param {string} address @param {Record<string, string>} [attributes] A `hint` among them stands under the label. */
export const linkRow = (symbol, label, address, { hint, ...attributes } = {}) =>
  element("a", { href: address, ...attributes }, rowContent(symbol, label, hint), icon("next"));

/** The other language, by its own name for itself. @param {Phone} phone @param {string} path */
export function languageRow(phone, path) {
  const [code, name] = phone.edition.language === "nb" ? ["en", "English"] : ["nb", "Norsk"];
  const address = phone.edition.isPocket
    ? `${code}.html#${path}`
    : href(phone, `${path}?lang=${code}`);
  return linkRow("globe", name, address, { lang: code, hreflang: code });
}

/** As in templates/web/base.html. @param {Phone} phone */
export function placesBar(phone) {
  const places = [
    ["home", "", "cards", pgettext("place", "Games")],
    ["standings", "/standings", "cup", pgettext("place", "Standings")],
    ["more", "/more", "dots", pgettext("place", "More")],
  ];
  const links = places.map(([place, path, symbol, label]) =>
    element(
      "a",
      {
        href: href(phone, `/groups/${phone.route.group}${path}`),
        "aria-current": place === phone.route.screen ? "page" : undefined,
      },
      icon(symbol),
      element("span", {}, label),
    ),
  );
  return element("nav.places", { "aria-label": _("The group") }, links);
}
