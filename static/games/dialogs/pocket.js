// The games on this phone, and what came of reading a saved copy.

/** @import { Dialog, DialogView, Phone, StoredGame } from "../types.js" */
import { dayOf } from "../../language/days.js";
import { _, ngettext, signed } from "../../language/text.js";
import { sheetOf } from "../../rules/sheet.js";
import { element } from "../../web/markup.js";
import { inOrder } from "../actions.js";
import { button } from "../markup/controls.js";
import { gameCard } from "../markup/game-card.js";
import { gamesOf } from "../sync/holdings.js";
import { takeFromFile } from "../sync/reading-copies.js";
import { changeDialog } from "./typing.js";

const GAMES_AT_A_TIME = 50;

/** @param {Phone} phone @param {Dialog} dialog @returns {DialogView} */
export function pastGames(phone, { shown = GAMES_AT_A_TIME }) {
  const games = gamesOf(phone, phone.route.group ?? "");
  return {
    heading: _("Past games"),
    content: [
      games.slice(0, shown).map((game) => gameCard(phone, game)),
      games.length > shown &&
        button("", changeDialog({ shown: shown + GAMES_AT_A_TIME }), _("Older games")),
    ],
    leave: _("Close"),
  };
}

/** @param {StoredGame} game */
function inOneLine({ state, players }) {
  const { totals, scored } = sheetOf(state);
  const scores = players.map(({ id, name }) => `${name} ${signed(totals[id])}`).join(", ");
  const rounds = ngettext("%(num)s round", "%(num)s rounds", scored.length);
  return [dayOf(state), rounds, scores, state.deleted && _("Deleted"), state.place, state.note]
    .filter(Boolean)
    .join(" · ");
}

/** A game that differs, with nothing to tell which copy is the later, is asked about. @param {Phone} phone @param {Dialog} dialog @returns {DialogView} */
export function copyRead(phone, { added, updated, unclear: [first, ...others] }) {
  if (!first) {
    return {
      heading: ngettext("%(num)s game was added", "%(num)s games were added", added),
      content: [
        updated > 0 &&
          element(
            "p",
            {},
            ngettext(
              "%(num)s game was brought up to date",
              "%(num)s games were brought up to date",
              updated,
            ),
          ),
      ],
      leave: _("Close"),
    };
  }
  const takeIt = inOrder(
    takeFromFile([first]),
    changeDialog({ unclear: others, updated: updated + 1 }),
  );
  return {
    heading: _("The file has another version of a game"),
    content: [
      element(
        "p",
        {},
        element("b", {}, `${_("On this phone")}: `),
        inOneLine(phone.games[first.id]),
      ),
      element("p", {}, element("b", {}, `${_("In the file")}: `), inOneLine(first)),
      button("", changeDialog({ unclear: others }), _("Keep the one on this phone")),
      button("", takeIt, _("Use the one in the file")),
    ],
    leave: _("Decide later"),
  };
}
