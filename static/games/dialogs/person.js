// All that concerns one person in a game.

/** @import { Row } from "../../rules/types.js" */
/** @import { Action, Dialog, DialogView, Game, Person, Phone } from "../types.js" */
import { _ } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { couldDeal } from "../../rules/rearranging.js";
import { element } from "../../web/markup.js";
import { closeDialog, demand, inOrder, openDialog, runErrand } from "../actions.js";
import { field, form } from "../markup/fields.js";
import { actionRow, menuList } from "../markup/lists.js";

import { isKeeper } from "../sync/access.js";
import { give, undoable } from "../sync/commands.js";
import { playersOf } from "../sync/holdings.js";
import { cleanName, nameKey, renameHere } from "../sync/names.js";
import { isOver } from "../sync/seen-game.js";
import { comeOrGo } from "./coming-and-going.js";
import { setDealer } from "./dealer.js";
import { seatOneMore } from "./newcomers.js";
import { boundTo } from "./typing.js";

/** @param {Game} game @param {Row} row @param {Person} person */
function sittingRow({ id, state }, row, { id: player, name }) {
  const values = { name, round: roundName(row.deal.round) };
  const sit = (/** @type {string} */ kind) => give(id, { kind, round: row.id, player });
  if (state.rounds[row.id].absent.includes(player)) {
    const said = _("%(name)s plays %(round)s after all", values);
    return actionRow(
      "cards",
      _("Plays %(round)s after all", values),
      undoable(id, said, sit("sit_in")),
    );
  }
  const said = _("%(name)s sits out %(round)s", values);
  return (
    row.players.includes(player) &&
    actionRow(
      "eye",
      _("Sits out %(round)s", values),
      undoable(id, said, sit("sit_out")),
      _("Gets a stand-in score"),
    )
  );
}

/** @param {Game} game @param {Person} person */
function leavingRow(game, person) {
  const { id, name } = person;
  if (game.state.left.includes(id)) {
    return actionRow(
      "plus",
      _("Comes back"),
      seatOneMore(game, person, null, _("%(name)s came back", { name })),
    );
  }
  const said = _("%(name)s has left", { name });
  const leave = comeOrGo({
    game: game.id,
    command: { kind: "leave", player: id },
    player: person,
    said,
  });
  return actionRow(
    "leave",
    _("Leaves the game"),
    leave,
    _("Keeps their rounds, gets no place, and may come back"),
  );
}

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function person(phone, game, { player, round: tappedIn }) {
  const who = game.people[player];
  if (!who) return undefined;
  const row = game.sheet.rows.find(({ id }) => id === tappedIn);
  const [mayChange, isHere] = [isKeeper(phone, game), !game.state.left.includes(player)];
  const mayDeal = row && row.dealer !== player && couldDeal(game.state, row.id).includes(player);
  const rows = [
    row && !row.entry && isHere && sittingRow(game, row, who),
    mayChange && !isOver(game) && leavingRow(game, who),
    mayChange &&
      isHere &&
      actionRow(
        "people",
        _("Is replaced"),
        openDialog({ kind: "replace", player }),
        _("Someone else takes over the seat and its points"),
      ),
    actionRow(
      "plus",
      _("Penalty or bonus"),
      openDialog({ kind: "adjust", player, isPenalty: true }),
    ),
    mayDeal &&
      actionRow(
        "cards",
        _("Deals %(round)s", { round: roundName(row.deal.round) }),
        setDealer(game, row, player),
      ),
    game.sheet.scored.length > 0 &&
      actionRow(
        "history",
        _("Dealt an earlier round"),
        openDialog({ kind: "dealtAnother", player }),
      ),
    mayChange &&
      actionRow("pen", _("Rename"), openDialog({ kind: "rename", player, name: who.name })),
  ];
  return { heading: who.name, content: [menuList(rows)], leave: _("Close") };
}

/** @param {Game} game @param {string} id @param {string} typed @returns {Action} */
const saveName = (game, id, typed) => (phone) => {
  const [name, group] = [cleanName(typed), phone.groups[game.group]];
  const isTaken = [...game.players, ...playersOf(phone, group)].some(
    (each) => each.id !== id && nameKey(each.name) === nameKey(name),
  );
  demand(
    !isTaken,
    _("Someone else is called %(name)s. To give them this seat, choose “Is replaced”", { name }),
  );
  const done = inOrder(renameHere(id, name), closeDialog);
  if (phone.edition.isPocket) return done(phone);
  /** @type {Action} */
  const onAnswer = (later, answer) => {
    demand(answer, _("A name can only be changed while there is contact with the server"));
    demand(answer.status === 200, answer.body.detail);
    return later.dialog?.kind === "rename" ? done(later) : renameHere(id, name)(later);
  };
  const path = `/api/groups/${group.id}/players/${id}`;
  return runErrand({ kind: "request", method: "PATCH", path, body: { name }, done: onAnswer })(
    phone,
  );
};

/** @param {Phone} _phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function rename(_phone, game, dialog) {
  const who = game.people[dialog.player];
  const typing = { ...boundTo(dialog, "name"), autocapitalize: "words" };
  return (
    who && {
      heading: _("Rename %(name)s", { name: who.name }),
      content: [
        element("p.hint", {}, _("The name changes in all their games.")),
        form(saveName(game, who.id, dialog.name), _("Save"), field(_("Name"), "name", typing)),
      ],
    }
  );
}
