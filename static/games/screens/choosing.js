// Rules in which the dealer chooses the round. Only saving one makes the choice final.

/** @import { Row } from "../../rules/types.js" */
/** @import { Game, Phone, Screen } from "../types.js" */
import { _ } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { element } from "../../web/markup.js";
import { roundFace } from "../markup/cards.js";
import { gameBar, gameSheet, openRound } from "./game-frame.js";
import { roundsOnOffer, shownGame } from "./in-view.js";

/** @param {Phone} phone @returns {Screen} */
export function screen(phone) {
  const game = /** @type {Game} */ (shownGame(phone));
  const next = /** @type {Row} */ (game.sheet.next);
  const offers = roundsOnOffer(game).map((row) =>
    element(
      "button.key",
      { onclick: openRound(game, row) },
      roundFace(row.deal),
      element("span", {}, roundName(row.deal.round)),
    ),
  );
  const name = game.people[next.dealer].label;
  return {
    ...gameBar(phone, game),
    kind: "at-the-table",
    content: [
      gameSheet(phone, game),
      element(
        "div#entry",
        {},
        element("h2.question", { tabindex: -1 }, _("%(name)s deals, and chooses", { name })),
        element("div.offers", {}, offers),
      ),
    ],
  };
}
