// Someone joins or leaves. If a round is begun, the table says whether that is before or after it.

/** @import { Command, Row } from "../../rules/types.js" */
/** @import { Action, Dialog, DialogView, Game, Phone, Player } from "../types.js" */
import { _, listed } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { present, same } from "../../rules/state.js";
import { demand, inOrder, openDialog } from "../actions.js";
import { begunRows } from "../entry/drafts.js";
import { actionRow, menuList } from "../markup/lists.js";
import { give, undoable } from "../sync/commands.js";
import { seenGame } from "../sync/seen-game.js";
import { withEveryPrice } from "../sync/starting.js";

/** @typedef {{game: string, command: Command, player: Player, said: string}} Move A `join` or a `leave`. */

/** @param {Row[]} rows */
const namesOf = (rows) => listed(rows.map(({ deal }) => roundName(deal.round)));

/** @param {Phone} phone @param {Move} move */
const gameOf = (phone, move) => /** @type {Game} */ (seenGame(phone, move.game));

/** @param {Move} move @returns {Action} */
const carryOut = (move) => (phone) => {
  const { id, state } = gameOf(phone, move);
  const command = give(id, move.command, [move.player]);
  if (move.command.kind === "leave") return undoable(id, move.said, command)(phone);
  return withEveryPrice(state.rules, present(state).length + 1, (rules) => (later) => {
    // Another phone may have changed the rules while the prices were typed.
    if (!same(gameOf(later, move).state.rules, state.rules)) return carryOut(move)(later);
    const reprice = give(id, { kind: "rearrange", rules, replaces: { rules: state.rules } });
    return undoable(
      id,
      move.said,
      rules === state.rules ? command : inOrder(reprice, command),
    )(later);
  })(phone);
};

/** @param {Move} move @returns {Action} */
export const comeOrGo = (move) => (phone) =>
  begunRows(phone, gameOf(phone, move)).length
    ? openDialog({ kind: "beforeOrAfter", move })(phone)
    : carryOut(move)(phone);

/** @param {Move} move @param {Row[]} rows @param {boolean} after_begun @returns {Action} */
const answer = (move, rows, after_begun) => (phone) => {
  const command = { ...move.command, begun: rows.map(({ id }) => id), after_begun };
  const moved = carryOut({ ...move, command })(phone);
  // A fourth at the table may make the dealer sit out, also in a round that is begun.
  const { dealt } = gameOf(moved, move).sheet;
  const isKept = (/** @type {Row} */ row) =>
    same(dealt.find(({ id }) => id === row.id)?.players, row.players);
  demand(!after_begun || rows.every(isKept), _("Save %(round)s first", { round: namesOf(rows) }));
  return moved;
};

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function beforeOrAfter(phone, game, { move }) {
  const rows = begunRows(phone, game);
  if (!rows.length) return undefined;
  const values = { name: move.player.name, round: namesOf(rows) };
  const isJoining = move.command.kind === "join";
  const isIn = _("%(name)s plays it", values);
  const isOut = _("%(name)s does not play it", values);
  return {
    heading: isJoining
      ? _("%(round)s is begun. When does %(name)s join?", values)
      : _("%(round)s is begun. When does %(name)s leave?", values),
    content: [
      menuList([
        actionRow(
          "next",
          _("After %(round)s", values),
          answer(move, rows, true),
          isJoining ? isOut : isIn,
        ),
        actionRow(
          "history",
          _("Before %(round)s", values),
          answer(move, rows, false),
          isJoining ? isIn : isOut,
        ),
      ]),
    ],
  };
}
