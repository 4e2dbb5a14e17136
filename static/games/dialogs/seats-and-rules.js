// Other seats, another first dealer or other rules for a game, with a look at the new sheet first.

/** @import { Command } from "../../rules/types.js" */
/** @import { Action, Dialog, DialogView, Game, Phone, Table } from "../types.js" */
import { reasonInWords } from "../../language/reasons.js";
import { _, signed } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { apply } from "../../rules/apply.js";
import { attempt, isEmpty, keyed, Refused, same, without } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { closeDialog, demand, inOrder, openDialog } from "../actions.js";
import { begunRows } from "../entry/drafts.js";
import { button } from "../markup/controls.js";
import { form } from "../markup/fields.js";
import { scoreSheet } from "../screens/score-sheet.js";
import { changeForm, rulesButton, seatsField, tableOf } from "../screens/table-form.js";
import { give, undoable } from "../sync/commands.js";
import { atTheTable } from "../sync/seen-game.js";
import { withEveryPrice } from "../sync/starting.js";

/** All that the form can change, to tell if another phone has done so meanwhile. @param {Game} game */
const layoutOf = ({ state: { seats, left, rules }, sheet }) => ({
  seats,
  left,
  rules,
  dealer: sheet.dealt[0].dealer,
});

/** @param {Game} game */
export function openSeatsAndRules(game) {
  const { state, players } = game;
  const seen = layoutOf(game);
  const seats = players.map((player) => ({
    name: player.name,
    player,
    hasLeft: state.left.includes(player.id),
  }));
  const table = { seats, dealer: state.seats.indexOf(seen.dealer), rules: state.rules };
  return inOrder(changeForm(table, {}), openDialog({ kind: "seatsAndRules", seen }));
}

/** The command, the game after it, and the rounds that it would clear. @param {Phone} phone @param {Game} game @param {Table} wish @param {boolean} unchecked */
function trial(phone, game, { players, dealer, rules }, unchecked) {
  const { state, sheet } = game;
  const seats = players.map(({ id }) => id);
  // Only what differs, so that another phone's change to the rest stands.
  const asked = {
    kind: "rearrange",
    ...(!same(seats, state.seats) && { seats }),
    ...(!same(rules, state.rules) && { rules }),
    ...(dealer !== sheet.dealt[0].dealer && { first_dealer: dealer }),
    unchecked,
    begun: begunRows(phone, game).map(({ id }) => id),
    replaces: { seats: state.seats, rules: state.rules },
  };
  const first = attempt(() => apply(state, asked));
  const lost = (first instanceof Refused && first.lost) || {};
  /** @type {Command} */
  const command = { ...asked, clears: keyed(Object.keys(lost), (id) => state.rounds[id].entry) };
  return { command, lost, after: apply(state, command) };
}

/** @param {Game} game @param {Command} command @param {Table} wish */
const change = (game, command, wish) =>
  undoable(game.id, _("Seats or rules changed"), give(game.id, command, wish.players));

/** @param {Game} game @param {Table} wish @param {Dialog} dialog @returns {Action} */
const changeOrPreview = (game, wish, dialog) => (phone) => {
  const { command, after } = trial(phone, game, wish, false);
  if (same(after, game.state)) return closeDialog(phone);
  if (isEmpty(game.state)) return change(game, command, wish)(phone);
  return openDialog({ kind: "preview", seen: dialog.seen, wish, unchecked: false })(phone);
};

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function seatsAndRules(phone, game, dialog) {
  const [table, group] = [phone.tableForm, phone.groups[game.group]];
  if (!table || !same(dialog.seen, layoutOf(game))) return undefined;
  const isFixed = !isEmpty(game.state);
  /** @type {Action} */
  const submit = (now) => {
    const wish = tableOf(now, group, table);
    const seats = wish.players.map(({ id }) => id);
    demand(
      !isFixed || same([...seats].sort(), [...game.state.seats].sort()),
      reasonInWords(new Refused("has_rounds")),
    );
    const atTable = without(seats, game.state.left).length;
    const goOn = (/** @type {Table["rules"]} */ rules) =>
      changeOrPreview(game, { ...wish, rules }, dialog);
    return (
      isFixed && wish.rules === game.state.rules
        ? goOn(wish.rules)
        : withEveryPrice(wish.rules, atTable, goOn)
    )(now);
  };
  return {
    heading: _("Seats and rules"),
    content: [
      form(
        submit,
        isFixed ? _("Show the new totals") : _("Save"),
        seatsField(phone, group, table, isFixed),
        rulesButton(table, { kind: "seatsAndRules", seen: dialog.seen }),
      ),
    ],
  };
}

/** @param {Game} game @param {Record<string, Refused | null>} lost */
const clearedRounds = ({ sheet, people }, lost) =>
  sheet.rows
    .filter(({ id }) => id in lost)
    .map(({ id, deal, players, points }) => {
      const cause = lost[id];
      return element(
        "p",
        {},
        element("b", {}, `${roundName(deal.round)}: `),
        `${cause ? reasonInWords(cause) : _("The new rules have no place for this round")}. `,
        players.map((each) => `${people[each].name} ${signed(points?.[each] ?? 0)}`).join(", "),
      );
    });

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function preview(phone, game, dialog) {
  const { wish, unchecked, seen } = dialog;
  const tried = same(seen, layoutOf(game)) && attempt(() => trial(phone, game, wish, unchecked));
  if (!tried || tried instanceof Refused) return undefined;
  const { command, after, lost } = tried;
  const cleared = clearedRounds(game, lost);
  const canKeep = Object.values(lost).some((cause) => cause && cause.message !== "impossible");
  const inDialog = {
    ...phone,
    moment: {},
    measures: { ...phone.measures, sheetWidth: Math.min(phone.measures.sheetWidth - 24, 440) },
  };
  return {
    heading: _("Is this right?"),
    content: [
      element("p", {}, _("Nothing has changed yet. This is how the sheet will look.")),
      scoreSheet(inDialog, atTheTable(after, wish.players), { totalsBefore: game.sheet.totals }),
      cleared.length
        ? [element("h3.danger", {}, _("Will be cleared")), ...cleared]
        : element("p", {}, _("Everything that is entered is kept.")),
      canKeep &&
        button(
          "",
          openDialog({ ...dialog, unchecked: true }),
          _("Keep what does not add up, as unchecked"),
        ),
      button(
        ".primary.big",
        change(game, command, wish),
        cleared.length ? _("Clear that, and change the game") : _("Change the game"),
      ),
      button("", openDialog({ kind: "seatsAndRules", seen }), _("Choose again")),
    ],
  };
}
