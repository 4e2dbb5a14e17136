// A game in a list. templates/games/cards.html draws the same for the server's pages.

/** @import { Child } from "../../web/markup.js" */
/** @import { Game, Phone } from "../types.js" */
import { dayOf } from "../../language/days.js";
import { _, signed } from "../../language/text.js";
import { rulesName } from "../../language/words.js";
import { element } from "../../web/markup.js";
import { href } from "../routes.js";
import { isSendingDelayed } from "../sync/status.js";
import { icon, spoken } from "./controls.js";

/** @param {Game} game */
function progress({ state, sheet }) {
  if (state.deleted) return _("Deleted");
  if (state.given_up) return _("Given up");
  const [number, rounds] = [sheet.scored.length + 1, sheet.rows.length];
  return sheet.next && _("Round %(number)s of %(rounds)s", { number, rounds });
}

/** @param {Game} game @param {string} id */
function score({ state, sheet, people }, id) {
  const [hasWon, hasLeft] = [sheet.finished && sheet.places[id] === 1, state.left.includes(id)];
  return element(
    "span",
    { class: [hasWon && "won", hasLeft && "left"] },
    element("span.player", {}, element("bdi", {}, people[id].label)),
    hasLeft && element("small", {}, _("left the game")),
    element("b", {}, signed(sheet.totals[id]), hasWon && [icon("crown"), spoken(_("won"))]),
  );
}

/** @param {Phone} phone @param {Game} game @param {Child} [last] */
export function gameCard(phone, game, last) {
  const { id, state, waiting, cup } = game;
  const isOnlyHere = waiting.length > 0 && isSendingDelayed(phone);
  return element(
    "a.game-card",
    { href: href(phone, `/games/${id}`) },
    element(
      "span.about",
      {},
      element("span", {}, dayOf(state)),
      element(
        "span",
        {},
        cup
          ? _("%(cup)s, table %(table)s", { cup: cup.name, table: cup.table })
          : rulesName(state.rules),
      ),
      isOnlyHere && element("span", {}, icon("phone"), _("On this phone only")),
      element("b", {}, progress(game)),
    ),
    element(
      "span.scores",
      { "data-seats": state.seats.length },
      state.seats.map((seat) => score(game, seat)),
    ),
    last,
  );
}
