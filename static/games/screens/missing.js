// A group or a game that the phone does not hold, or not yet.

/** @import { Phone, Screen } from "../types.js" */
import { _ } from "../../language/text.js";
import { element } from "../../web/markup.js";
import { saveUnsentButton } from "./copies.js";

/** @param {Phone} phone @returns {Screen} */
export function screen(phone) {
  const { route, trouble, isInContact, edition } = phone;
  const isOutOfReach = (!isInContact || edition.isPocket) && !trouble;
  return {
    title: "5-kamp",
    back: route.game && "/",
    content: [
      isOutOfReach && element("p.lead", {}, _("This is not on this phone yet.")),
      route.group && saveUnsentButton(phone, { id: route.group }),
    ],
  };
}
