// A game in play, for someone who only follows it.

/** @import { Game, Phone, Screen } from "../types.js" */
import { _ } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { element } from "../../web/markup.js";
import { briefing } from "./briefing.js";
import { gameBar, gameSheet } from "./game-frame.js";
import { isChoosing, shownGame, shownRow } from "./in-view.js";

/** @param {Phone} phone @returns {Screen} */
export function screen(phone) {
  const game = /** @type {Game} */ (shownGame(phone));
  const row = isChoosing(phone, game) ? undefined : shownRow(phone, game);
  const saved = game.sheet.rows.find(({ id }) => id === phone.moment.savedRound);
  const name = game.people[game.sheet.next?.dealer ?? ""]?.label;
  const news = saved && _("%(round)s is on the sheet", { round: roundName(saved.deal.round) });
  return {
    ...gameBar(phone, game),
    kind: "at-the-table",
    content: [
      gameSheet(phone, game, { inPlay: row }),
      row
        ? briefing(game, row)
        : element("h2.question", {}, _("%(name)s deals, and chooses", { name })),
      element("p.spoken", { role: "status" }, news),
      element(
        "p#following.note",
        {},
        _("You are following the game. Someone else keeps the score."),
      ),
    ],
  };
}
