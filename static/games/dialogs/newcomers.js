// Someone joins, or takes over a seat.

/** @import { Action, Dialog, DialogView, Game, Phone, Player } from "../types.js" */
import { _ } from "../../language/text.js";
import { present } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { demand } from "../actions.js";
import { field, form, segments } from "../markup/fields.js";
import { nameChip } from "../screens/table-form.js";
import { give, undoable } from "../sync/commands.js";
import { playersOf } from "../sync/holdings.js";
import { nameKey, playerCalled } from "../sync/names.js";
import { inSeatOrder } from "../sync/seen-game.js";
import { comeOrGo } from "./coming-and-going.js";
import { boundTo, changeDialog } from "./typing.js";

const CHIPS_SHOWN = 8;

/** With one tap for those who are known and not in the game. @param {Phone} phone @param {Game} game @param {Dialog} dialog @param {string} label */
function nameField(phone, game, dialog, label) {
  const others = playersOf(phone, phone.groups[game.group]).filter(({ id }) => !game.people[id]);
  const chips = others
    .slice(0, CHIPS_SHOWN)
    .map(({ name, colour }) =>
      nameChip(name, colour, changeDialog({ name }), nameKey(name) === nameKey(dialog.name ?? "")),
    );
  return [
    field(label, "name", { ...boundTo(dialog, "name"), autocapitalize: "words" }),
    chips.length > 0 && element("div.known", {}, chips),
  ];
}

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog */
function playerNamed(phone, game, { name = "" }) {
  const player = playerCalled(name, [
    ...game.players,
    ...playersOf(phone, phone.groups[game.group]),
  ]);
  demand(
    !present(game.state).includes(player.id),
    _("%(name)s is at the table already", { name: player.name }),
  );
  return player;
}

/** @param {Game} game @param {Player} player @param {string | null} before Whose seat comes next. @param {string} said */
export const seatOneMore = (game, player, before, said) =>
  comeOrGo({ game: game.id, command: { kind: "join", player: player.id, before }, player, said });

/** @param {Game} game */
function standInNote({ state }) {
  if (state.rules.absent_score === "zero")
    return _("They get 0 for each round that they have missed.");
  if (state.rules.absent_score)
    return _("They get the worst score of each round that they have missed.");
  return _("They get the others’ average for each round that they have missed.");
}

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView} */
export function join(phone, game, dialog) {
  const { seats } = game.state;
  const here = inSeatOrder(game, present(game.state));
  const after = (here.find(({ id }) => id === dialog.after) ?? here[here.length - 1]).id;
  /** @type {Action} */
  const seat = (now) => {
    const player = playerNamed(now, game, dialog);
    const said = _("%(name)s joined", { name: player.name });
    return seatOneMore(game, player, seats[seats.indexOf(after) + 1] ?? null, said)(now);
  };
  const neighbours = here.map(({ id, label }) => /** @type {[string, string]} */ ([id, label]));
  return {
    heading: _("Someone joins"),
    content: [
      form(
        seat,
        _("Join now"),
        nameField(phone, game, dialog, _("Name")),
        segments(_("Sits to the left of"), neighbours, after, (id) => changeDialog({ after: id })),
        game.sheet.scored.length > 0 && element("p.hint", {}, standInNote(game)),
      ),
    ],
  };
}

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function replace(phone, game, dialog) {
  const old = game.people[dialog.player];
  if (!old) return undefined;
  /** @type {Action} */
  const handOver = (now) => {
    const heir = playerNamed(now, game, dialog);
    demand(
      !game.people[heir.id],
      _("%(name)s has a column already. Tap the name, and “Comes back”", { name: heir.name }),
    );
    const said = _("%(new)s takes over from %(old)s", { new: heir.name, old: old.name });
    const command = { kind: "rearrange", takeovers: { [old.id]: heir.id } };
    return undoable(game.id, said, give(game.id, command, [heir]))(now);
  };
  return {
    heading: _("Who takes over from %(name)s?", { name: old.name }),
    content: [
      element("p.hint", {}, _("They get the seat’s points, and its turn to deal.")),
      form(handOver, _("Take over the seat"), nameField(phone, game, dialog, _("Name"))),
    ],
  };
}
