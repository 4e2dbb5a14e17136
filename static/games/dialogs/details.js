// A game's date, place and note.

/** @import { Action, Dialog, DialogView, Game, Phone } from "../types.js" */
import { dayOf } from "../../language/days.js";
import { _ } from "../../language/text.js";
import { element } from "../../web/markup.js";
import { keeping } from "../../web/records.js";
import { closeDialog, demand, openDialog } from "../actions.js";
import { button } from "../markup/controls.js";
import { field, form, tidy } from "../markup/fields.js";
import { href } from "../routes.js";
import { give, undoable } from "../sync/commands.js";
import { boundTo } from "./typing.js";

const FAR_AHEAD_MS = 7 * 86_400_000;
const [FIRST_DAY, LAST_DAY] = ["1900-01-01", "2199-12-31"];
const [MAX_PLACE_LENGTH, MAX_NOTE_LENGTH] = [80, 500];

/** `seen` is what the dialog opened with, so that another phone's change is not overwritten unseen. @param {Game} game */
export function openDetails({ state: { played_on, date_precision, place, note } }) {
  const day = date_precision === "day" ? played_on : "";
  return openDialog({ kind: "details", day, place, note, seen: { played_on, place, note } });
}

/** @param {Game} game @param {Dialog} dialog @returns {Record<string, string>} */
function changesIn({ state }, { day, place, note, seen }) {
  const lines = note
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((/** @type {string} */ line) => tidy(line, MAX_NOTE_LENGTH));
  const typed = {
    played_on: day || seen.played_on,
    place: tidy(place, MAX_PLACE_LENGTH),
    note: lines.join("\n").trim(),
  };
  const changes = keeping(typed, (value, name) => value !== seen[name]);
  return day && state.date_precision !== "day" ? { ...changes, date_precision: "day" } : changes;
}

/** @param {Game} game @param {Dialog} dialog */
function saveDetails(game, dialog) {
  const changes = changesIn(game, dialog);
  const command = { kind: "describe", details: changes, replaces: dialog.seen };
  return Object.keys(changes).length
    ? undoable(game.id, _("Date, place or note changed"), give(game.id, command))
    : closeDialog;
}

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView} */
export function details(phone, game, dialog) {
  /** @type {Action} */
  const save = (now) => {
    const isSound = dialog.day
      ? dialog.day.length === 10 && dialog.day >= FIRST_DAY && dialog.day <= LAST_DAY
      : game.state.date_precision !== "day";
    demand(isSound, _("Give a date between 1900 and 2199"));
    const isFarAhead = Date.parse(changesIn(game, dialog).played_on) - Date.now() > FAR_AHEAD_MS;
    return (isFarAhead ? openDialog({ ...dialog, kind: "futureDate" }) : saveDetails(game, dialog))(
      now,
    );
  };
  const totals = { href: href(phone, `/games/${game.id}/totals`) };
  return {
    heading: _("Date, place and note"),
    content: [
      form(
        save,
        _("Save"),
        field(_("Date"), "day", {
          ...boundTo(dialog, "day"),
          type: "date",
          min: FIRST_DAY,
          max: LAST_DAY,
        }),
        field(_("Place"), "place", { ...boundTo(dialog, "place"), maxlength: MAX_PLACE_LENGTH }),
        field(_("Note"), "note", {
          ...boundTo(dialog, "note"),
          tag: "textarea",
          rows: 3,
          maxlength: MAX_NOTE_LENGTH,
        }),
      ),
      game.state.stated_totals &&
        !phone.edition.isPocket &&
        element("a.button", totals, _("Correct the totals")),
    ],
  };
}

/** @param {Phone} _phone @param {Game} game @param {Dialog} dialog @returns {DialogView} */
export const futureDate = (_phone, game, dialog) => ({
  heading: _("%(day)s is in the future. Is that right?", {
    day: dayOf({ played_on: dialog.day, date_precision: "day" }),
  }),
  content: [
    button(".primary", openDialog({ ...dialog, kind: "details" }), _("Choose again")),
    button("", saveDetails(game, dialog), _("Yes, save it")),
  ],
});
