// What every screen of a game has: its title bar, and the sheet with what can be tapped on it.

/** @import { Row } from "../../rules/types.js" */
/** @import { Action, Game, Phone, Screen } from "../types.js" */
/** @import { SheetOptions } from "./score-sheet.js" */
import { _ } from "../../language/text.js";
import { rulesLine, rulesName } from "../../language/words.js";
import { element } from "../../web/markup.js";
import { inOrder, openDialog } from "../actions.js";
import { isTyping, pointAt } from "../entry/drafts.js";
import { icon } from "../markup/controls.js";
import { gameRoute, show } from "../routes.js";
import { isAtCupTable, mayScore } from "../sync/access.js";
import { changeToUndo } from "../sync/commands.js";
import { isSendingDelayed } from "../sync/status.js";
import { canBeOpened, isLastRound, roundsOnOffer, shownRow } from "./in-view.js";
import { scoreSheet } from "./score-sheet.js";

/** @param {Game} game @param {Row} row @returns {Action} */
export function openRound(game, row) {
  const comesByItself = row === game.sheet.next && roundsOnOffer(game).length < 2;
  return show(gameRoute(game.id, comesByItself ? undefined : row.id));
}

/** @param {Phone} phone @param {Game} game @returns {SheetOptions} */
function forKeepers(phone, game) {
  return {
    onName: (player) => openDialog({ kind: "person", player, round: shownRow(phone, game)?.id }),
    onAdjustment: (adjustment) => openDialog({ kind: "adjustment", adjustment }),
    onCell: (row, player) =>
      canBeOpened(game, row)
        ? inOrder(openRound(game, row), pointAt(game, row, { marked: player, asking: null }))
        : undefined,
    flagOf(row) {
      if (row.entry && isTyping(phone, game, row)) return ["pen", _("The correction is not saved")];
      const waits = game.waiting.some(({ command }) => command.round === row.id);
      return row.entry && waits && isSendingDelayed(phone)
        ? ["phone", _("On this phone only")]
        : undefined;
    },
  };
}

/** @param {Phone} phone @param {Game} game @param {SheetOptions} [options] */
export function gameSheet(phone, game, options = {}) {
  const isOpen = !game.state.deleted && !game.state.given_up;
  const taps = mayScore(phone, game) && isOpen ? forKeepers(phone, game) : {};
  const needs = isOpen && isLastRound(game) ? phone.parts.needs.needsInWords(game.sheet) : {};
  return scoreSheet(phone, game, { ...taps, needs, ...options });
}

/** @param {Phone} phone @param {Game} game @returns {Omit<Screen, "content">} */
export function gameBar(phone, game) {
  const { state, sheet, cup } = game;
  const change = changeToUndo(phone, game);
  const isCorrecting = sheet.scored.some((row) => isTyping(phone, game, row));
  const options = rulesLine(state.rules).replace(`${rulesName(state.rules)} · `, "");
  const about = cup ? _("%(cup)s, table %(table)s", { cup: cup.name, table: cup.table }) : options;
  const hasGroupPage = !isAtCupTable(phone, game) || phone.groups[game.group].last_rules;
  const undo =
    change &&
    element(
      "button#undo-change",
      { onclick: change.undo, "aria-label": _("Undo the last change") },
      icon("undo"),
      element("span", {}, _("Undo")),
    );
  const menu = element(
    "button#menu.icon-button",
    { onclick: openDialog({ kind: "menu" }), "aria-label": _("Menu"), "aria-haspopup": "dialog" },
    icon("dots"),
  );
  return {
    title: rulesName(state.rules),
    subtitle: change?.said ?? (about === rulesName(state.rules) ? "" : about),
    warning: isCorrecting ? _("The correction is not saved") : undefined,
    back: hasGroupPage ? `/groups/${game.group}` : cup?.url.slice(phone.edition.root.length),
    actions: [undo, menu],
  };
}
