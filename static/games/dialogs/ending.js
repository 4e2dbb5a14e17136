// Ending a game early, giving it up, or deleting it. Each says what it does before it is tapped.

/** @import { DialogView, Game, Phone } from "../types.js" */
import { _, listed, ngettext } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { isEmpty } from "../../rules/state.js";
import { inOrder } from "../actions.js";
import { isTyping } from "../entry/drafts.js";
import { actionRow, menuList } from "../markup/lists.js";
import { gameRoute, show } from "../routes.js";
import { isKeeper } from "../sync/access.js";
import { give, undoable } from "../sync/commands.js";

/** @param {Phone} phone @param {Game} game */
function whatEndingDoes(phone, game) {
  const { rows, scored } = game.sheet;
  const counts = ngettext(
    "The one round that is saved gives the winner.",
    "The %(num)s rounds that are saved give the winner.",
    scored.length,
  );
  const halfTyped = rows.filter(
    (row) => !row.entry && (isTyping(phone, game, row) || game.state.rounds[row.id].marks),
  );
  const rounds = listed(halfTyped.map(({ deal }) => roundName(deal.round)));
  return rounds
    ? `${counts} ${_("%(rounds)s is not saved, and does not count.", { rounds })}`
    : counts;
}

/** @param {Phone} phone @param {Game} game @returns {DialogView} */
export function ending(phone, game) {
  const { id, state, sheet } = game;
  /** @param {string} kind @param {string} said */
  const doing = (kind, said) =>
    undoable(id, said, inOrder(give(id, { kind }), show(gameRoute(id))));
  const isInPlay = !sheet.finished && !state.given_up;
  const rows = [
    state.ended && actionRow("cards", _("Play on"), doing("resume", _("The game goes on"))),
    isInPlay &&
      !isEmpty(state) &&
      actionRow(
        "crown",
        _("End here"),
        doing("end", _("Game ended early")),
        whatEndingDoes(phone, game),
      ),
    isInPlay &&
      isKeeper(phone, game) &&
      actionRow(
        "leave",
        _("Give up the game"),
        doing("give_up", _("Given up")),
        _("It stays in the history, with no winner."),
      ),
    isKeeper(phone, game) &&
      actionRow(
        "bin",
        _("Delete the game"),
        doing("delete", _("Deleted")),
        _("It counts nowhere, and can be restored."),
      ),
  ];
  return {
    heading: isInPlay ? _("End the game") : _("What becomes of the game?"),
    content: [menuList(rows)],
  };
}
