// With no server to ask: the phone's copies, its other groups, and the language.

/** @import { Phone, Screen } from "../types.js" */
import { _, pgettext } from "../../language/text.js";
import { element } from "../../web/markup.js";
import { actionRow, languageRow, linkRow, menuList, placesBar } from "../markup/lists.js";
import { href } from "../routes.js";
import { onlyHere } from "../sync/holdings.js";
import { readCopyRow, saveAsFile } from "./copies.js";

/** @param {Phone} phone @param {string} group */
const inThePocket = (phone, group) => [
  element(
    "p",
    {},
    _(
      "Your games are on this phone and nowhere else. Save a copy now and then: a new phone, or any 5-kamp server, can read it.",
    ),
  ),
  menuList([
    onlyHere(phone, group).length > 0 &&
      actionRow("share-out", _("Save a copy"), saveAsFile(group)),
    readCopyRow(),
    languageRow(phone, `/groups/${group}/more`),
  ]),
];

/** @param {Phone} phone @param {string} group */
function withNoContact(phone, group) {
  const others = Object.values(phone.groups).filter(({ id }) => id !== group);
  const rows = [
    phone.isInContact && linkRow("dots", _("All the rest"), href(phone, `/groups/${group}/more`)),
    onlyHere(phone, group).length > 0 &&
      actionRow("share-out", _("Save the unsent games as a file"), saveAsFile(group)),
    ...others.map(({ id, name }) => linkRow("people", name, href(phone, `/groups/${id}`))),
  ];
  return [
    !phone.isInContact &&
      element("p.notice", {}, _("Invitations, rules and settings need contact with the server.")),
    rows.some(Boolean) && menuList(rows),
  ];
}

/** @param {Phone} phone @returns {Screen} */
export const screen = (phone) => ({
  title: pgettext("place", "More"),
  content: (phone.edition.isPocket ? inThePocket : withNoContact)(phone, phone.route.group ?? ""),
  places: placesBar(phone),
});
