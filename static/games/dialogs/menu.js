// A game's menu. What concerns one person is behind their name on the sheet.

/** @import { Action, DialogView, Game, Phone } from "../types.js" */
import { _ } from "../../language/text.js";
import { isEmpty } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { openDialog, runErrand } from "../actions.js";
import { actionRow, languageRow, linkRow, menuList } from "../markup/lists.js";
import { href } from "../routes.js";
import { isAtCupTable, isKeeper, mayScore } from "../sync/access.js";
import { give, undoable } from "../sync/commands.js";
import { isOver } from "../sync/seen-game.js";
import { openDetails } from "./details.js";
import { openSeatsAndRules } from "./seats-and-rules.js";

/** @param {Phone} phone @param {Game} game */
function endingRow(phone, game) {
  const { state, id } = game;
  if (state.deleted || !mayScore(phone, game)) return null;
  const open = openDialog({ kind: "ending" });
  if (isKeeper(phone, game)) {
    if (state.ended) return actionRow("leave", _("Play on, or delete"), open);
    return actionRow("leave", isOver(game) ? _("Delete the game") : _("End the game"), open);
  }
  if (state.ended)
    return actionRow(
      "cards",
      _("Play on"),
      undoable(id, _("The game goes on"), give(id, { kind: "resume" })),
    );
  return !isOver(game) && !isEmpty(state) && actionRow("leave", _("End the game"), open);
}

/** @param {Phone} phone @param {Game} game @returns {DialogView} */
export function menu(phone, game) {
  const mayChange = isKeeper(phone, game) && !game.state.deleted;
  const mayInvite = !phone.edition.isPocket && !isAtCupTable(phone, game);
  const rows = [
    mayChange &&
      !isOver(game) &&
      actionRow("plus", _("Someone joins"), openDialog({ kind: "join" })),
    mayChange && actionRow("people", _("Seats and rules"), openSeatsAndRules(game)),
    mayInvite &&
      linkRow("share", _("Invite others"), href(phone, `/groups/${game.group}/share`), {
        hint: _("So that they can follow on their own phones"),
      }),
    endingRow(phone, game),
    actionRow(
      "dots",
      _("More"),
      openDialog({ kind: "moreAboutTheGame" }),
      mayChange ? _("Date and note, rule book, log, screen") : _("Rule book, screen and language"),
    ),
  ];
  const hint = _(
    "Tap a name on the sheet if someone sits out, leaves, deals or gets a penalty. Tap a number to correct it.",
  );
  return {
    heading: _("Menu"),
    content: [menuList(rows), mayScore(phone, game) && element("p.hint", {}, hint)],
    leave: _("Close"),
  };
}

/** @type {Action} */
function toggleAwakeVideo(phone) {
  const isOn = !phone.awakeVideo.isOn;
  return runErrand({ kind: "useVideo", isOn })({
    ...phone,
    awakeVideo: { ...phone.awakeVideo, isOn },
  });
}

/** @param {Phone} phone @param {Game} game @returns {DialogView} */
export function moreAboutTheGame(phone, game) {
  const { isNeeded, isOn } = phone.awakeVideo;
  const hasServer = !phone.edition.isPocket;
  const isInGroup = hasServer && !isAtCupTable(phone, game);
  const awake = isOn ? _("Let the screen go off") : _("Try to keep the screen on");
  const rows = [
    isKeeper(phone, game) &&
      !game.state.deleted &&
      actionRow("pen", _("Date, place and note"), openDetails(game)),
    hasServer && linkRow("book", _("All the rules"), href(phone, `/games/${game.id}/rules`)),
    isInGroup && linkRow("history", _("Log of changes"), href(phone, `/games/${game.id}/log`)),
    isInGroup &&
      linkRow("screen", _("Board for a big screen"), href(phone, `/groups/${game.group}/board`)),
    isNeeded && actionRow("eye", awake, toggleAwakeVideo),
    languageRow(phone, `/games/${game.id}`),
  ];
  return { heading: _("More"), content: [menuList(rows)], leave: _("Close") };
}
