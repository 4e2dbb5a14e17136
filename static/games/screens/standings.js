// With no server to ask: what the games on this phone add up to.

/** @import { Action, Phone, Screen } from "../types.js" */
import { _, pgettext } from "../../language/text.js";
import { without } from "../../rules/state.js";
import { localStandings } from "../../stats/local-view.js";
import { element } from "../../web/markup.js";
import { openDialog } from "../actions.js";
import { button } from "../markup/controls.js";
import { placesBar } from "../markup/lists.js";
import { href } from "../routes.js";
import { finishedGames, gamesOf } from "../sync/holdings.js";

/** @param {string} id @returns {Action} */
const chooseForDuel = (id) => (phone) => ({
  ...phone,
  duel: phone.duel.includes(id) ? without(phone.duel, [id]) : [...phone.duel.slice(-1), id],
});

/** @param {Phone} phone @returns {Screen} */
export function screen(phone) {
  const { group = "" } = phone.route;
  const games = gamesOf(phone, group);
  const finished = finishedGames(phone, group);
  const isPartial = !phone.edition.isPocket;
  const whole = { href: href(phone, `/groups/${group}/standings`) };
  return {
    title: pgettext("place", "Standings"),
    content: [
      isPartial && element("p.notice", {}, _("This counts only the games that are on this phone.")),
      isPartial &&
        phone.isInContact &&
        element("a.button.primary", whole, _("See the whole table")),
      element("div.stack", {}, localStandings(finished, phone.duel, chooseForDuel)),
      games.length > 0 && button("", openDialog({ kind: "pastGames" }), _("Past games")),
    ],
    places: placesBar(phone),
  };
}
