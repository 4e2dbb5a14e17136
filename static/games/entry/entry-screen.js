// The screen for entering a round: the sheet, and under it the panel of that kind of round.

/** @import { Command, Counted, Row } from "../../rules/types.js" */
/** @import { Child } from "../../web/markup.js" */
/** @import { TypedCell } from "../screens/score-sheet.js" */
/** @import { Action, Draft, Game, Person, Phone, Screen } from "../types.js" */
import { _ } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { agree, same } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { inOrder } from "../actions.js";
import { button, spoken } from "../markup/controls.js";
import { gameRoute, show } from "../routes.js";
import { briefing } from "../screens/briefing.js";
import { gameBar, gameSheet } from "../screens/game-frame.js";
import { shownGame, shownRow } from "../screens/in-view.js";
import { give, undoable } from "../sync/commands.js";
import { inSeatOrder } from "../sync/seen-game.js";
import {
  changeTyping,
  draftOf,
  dropDraft,
  edit,
  isForAnotherTable,
  pointAt,
  tableOf,
  takeLastTapBack,
  typingOf,
} from "./drafts.js";

/**
 * @typedef {object} Turn What a panel works with.
 * @property {Phone} phone
 * @property {Game} game
 * @property {Row} row
 * @property {Person[]} players Those who play the round, in the order of the seats.
 * @property {Draft} draft
 * @property {(changes: Partial<Draft>, undoneBy?: Command) => Action} edit
 * @property {(changes: Partial<Draft>) => Action} pointAt
 * @property {(entry: Counted) => Action} save
 */

/**
 * @typedef {object} Panel
 * @property {string} [question]
 * @property {string} [note]
 * @property {string} [spoken] Said after the note, to screen readers only.
 * @property {boolean} [isWrong] The note then says what is.
 * @property {boolean} [hidesBriefing] Once the cards are played, it has done its job.
 * @property {boolean} [showsTally] Only then does Undo take back a pass.
 * @property {Child[]} [extras] Small buttons under the note.
 * @property {Child[]} keys
 * @property {Record<string, TypedCell>} cells The round's row on the sheet.
 * @property {string | null} [marked]
 * @property {(player: string) => Action} [onCell] If a tap on the row does more than mark.
 * @property {{action?: Action, label?: string, readOut?: string, untilReady?: Action}} main
 *   The main button. It says "Save" unless it has a label, and has no action until it can be used.
 */

/** @param {Game} game @param {Row} row */
const backToThePlay = (game, row) => inOrder(dropDraft(game, row), show(gameRoute(game.id)));

/** @param {Phone} phone @param {Game} game @param {Row} row @param {Counted} entry @returns {Action} */
function save(phone, game, row, entry) {
  const saved = row.entry && "counts" in row.entry ? row.entry : null;
  const isAsSaved =
    saved &&
    agree(entry, saved) &&
    entry.starter === saved.starter &&
    entry.uncounted === saved.uncounted &&
    same(entry.worked_out, saved.worked_out);
  if (isAsSaved) return backToThePlay(game, row);
  const { replaces } = typingOf(phone, game, row);
  const enter = give(game.id, { kind: "enter", round: row.id, entry, replaces });
  const round = roundName(row.deal.round);
  const said = row.entry
    ? _("%(round)s is corrected", { round })
    : _("%(round)s is on the sheet", { round });
  return undoable(game.id, said, inOrder(enter, backToThePlay(game, row)));
}

/** In place of the briefing, for a round that has been played. @param {Game} game @param {Row} row */
function correctionBar(game, row) {
  const round = roundName(row.deal.round);
  const clear = give(game.id, { kind: "clear", round: row.id, replaces: row.entry });
  const cleared = game.state.ended
    ? _("%(round)s cleared, and the game goes on", { round })
    : _("%(round)s cleared", { round });
  return element(
    "section.correcting",
    {},
    element("h2", { tabindex: -1 }, _("Correcting %(round)s", { round })),
    button(".small", undoable(game.id, cleared, inOrder(clear, dropDraft(game, row))), _("Clear")),
    button(".small", backToThePlay(game, row), _("Cancel")),
  );
}

/** @param {Phone} phone @param {Game} game @param {Row} row @param {Panel} panel */
function heading(phone, game, row, panel) {
  if (row.entry) return correctionBar(game, row);
  if (panel.hidesBriefing) return element("h2.spoken", { tabindex: -1 }, roundName(row.deal.round));
  const isAside = phone.route.round && (row !== game.sheet.next || game.state.rules.dealer_chooses);
  return briefing(game, row, isAside && button(".small", show(gameRoute(game.id)), _("Cancel")));
}

/** Each keeps its place, also while it cannot be used. @param {Phone} phone @param {Game} game @param {Row} row @param {Panel} panel */
function mainButtons(phone, game, row, { main, showsTally }) {
  const { label = _("Save"), readOut, untilReady } = main;
  const action = isForAnotherTable(phone, game, row) ? undefined : main.action;
  const { trail } = typingOf(phone, game, row);
  const { undoneBy } = trail[trail.length - 1];
  const undoCommand = undoneBy ? [give(game.id, undoneBy)] : [];
  const canUndo = trail.length > 1 && (showsTally || !undoneBy);
  const undo = canUndo ? inOrder(takeLastTapBack(game, row), ...undoCommand) : undefined;
  return element(
    "div.main-buttons",
    {},
    element(
      "button#undo.button",
      { "aria-disabled": !undo, "data-repeats": "undo", onclick: undo },
      _("Undo"),
    ),
    element(
      "button#save.button.primary",
      {
        "aria-disabled": !action,
        "aria-describedby": readOut && "read-out",
        onclick: action ?? untilReady,
      },
      readOut && element("span#read-out", { "aria-hidden": true }, `${readOut} `),
      element("b", {}, label),
    ),
  );
}

/** If the round has changed under the typing. @param {Phone} phone @param {Game} game @param {Row} row */
function changeNotice(phone, game, row) {
  if (!agree(typingOf(phone, game, row).replaces, row.entry)) {
    const said = _("Another phone has changed this round. Tap to see its numbers instead");
    return element("button#theirs.notice", { onclick: backToThePlay(game, row) }, said);
  }
  const accept = changeTyping(game, row, { table: tableOf(row) });
  const said = _("The table has changed. Check, then tap here");
  return (
    isForAnotherTable(phone, game, row) &&
    element("button#new-table.notice", { onclick: accept }, said)
  );
}

/** @param {(turn: Turn) => Panel} panelOf @returns {(phone: Phone) => Screen} */
export const entryScreen = (panelOf) => (phone) => {
  const game = /** @type {Game} */ (shownGame(phone));
  const row = /** @type {Row} */ (shownRow(phone, game));
  const panel = panelOf({
    phone,
    game,
    row,
    players: inSeatOrder(game, row.players),
    draft: draftOf(phone, game, row),
    edit: (changes, undoneBy) => edit(game, row, changes, undoneBy),
    pointAt: (changes) => pointAt(game, row, changes),
    save: (entry) => save(phone, game, row, entry),
  });
  const { question, note, isWrong, extras = [], keys, cells, marked, onCell } = panel;
  const entry = element(
    "div#entry",
    { tabindex: -1 },
    changeNotice(phone, game, row),
    element(
      "div.asking",
      { role: "status" },
      question && element("p.question", {}, question),
      element("p.note", { class: isWrong && "wrong" }, note),
      spoken(panel.spoken ?? ""),
    ),
    extras.some(Boolean) && element("div.extras", {}, extras),
    element("div.keys", {}, keys),
    mainButtons(phone, game, row, panel),
  );
  return {
    ...gameBar(phone, game),
    kind: "at-the-table",
    content: [
      gameSheet(phone, game, { inPlay: row, typed: cells, marked, onCellInPlay: onCell }),
      heading(phone, game, row, panel),
      entry,
    ],
  };
};
