// The one dialog. `phone.dialog` names its kind, and holds what has been typed in it. It is drawn
// from the game as it is now, so it never acts on an old copy.

/** @import { Dialog, DialogView, Game, Phone } from "../types.js" */
import { reasonInWords } from "../../language/reasons.js";
import { _ } from "../../language/text.js";
import { Refused } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { closeDialog, runErrand } from "../actions.js";
import { button } from "../markup/controls.js";
import { shownGame } from "../screens/in-view.js";
import { adjust, adjustment } from "./adjustments.js";
import { chooseRules, prices, rematchRules } from "./choosing-rules.js";
import { beforeOrAfter } from "./coming-and-going.js";
import { dealerDoesNotFit, dealtAnother } from "./dealer.js";
import { details, futureDate } from "./details.js";
import { ending } from "./ending.js";
import { menu, moreAboutTheGame } from "./menu.js";
import { middleOfTable } from "./middle-of-table.js";
import { join, replace } from "./newcomers.js";
import { person, rename } from "./person.js";
import { copyRead, pastGames } from "./pocket.js";
import { refused, throwAway } from "./refused.js";
import { roundRules } from "./round-rules.js";
import { preview, seatsAndRules } from "./seats-and-rules.js";
import { share } from "./share.js";

/** About the game in view. Each gives nothing if what it was about has gone. @type {Record<string, (phone: Phone, game: Game, dialog: Dialog) => DialogView | undefined>} */
const ABOUT_THE_GAME = {
  menu,
  moreAboutTheGame,
  person,
  rename,
  join,
  replace,
  beforeOrAfter,
  adjust,
  adjustment,
  dealtAnother,
  dealerDoesNotFit,
  seatsAndRules,
  preview,
  details,
  futureDate,
  ending,
  roundRules,
  middleOfTable,
  share,
};

/** @type {Record<string, (phone: Phone, dialog: Dialog) => DialogView | undefined>} */
const ANYWHERE = {
  chooseRules,
  prices,
  rematchRules,
  refused,
  throwAway,
  pastGames,
  copyRead,
  complaint: (_phone, { reason }) => ({ heading: inWords(reason), content: [], leave: _("Close") }),
  noContact: (_phone, { path }) => ({
    heading: _("No contact with the server"),
    content: [
      element(
        "p",
        {},
        _(
          "That page needs the server. If you leave this one, it may not open again until there is contact.",
        ),
      ),
      button("", runErrand({ kind: "leave", path }), _("Try all the same")),
    ],
    leave: _("Stay here"),
  }),
};

/** @param {Error} reason */
const inWords = (reason) => (reason instanceof Refused ? reasonInWords(reason) : reason.message);

/** @param {Phone} phone @param {Dialog} dialog @returns {DialogView} */
function contentOf(phone, dialog) {
  const game = shownGame(phone);
  const found =
    ANYWHERE[dialog.kind]?.(phone, dialog) ??
    (game && ABOUT_THE_GAME[dialog.kind]?.(phone, game, dialog));
  return (
    found ?? { heading: _("Another phone has just changed this"), content: [], leave: _("Close") }
  );
}

/** @param {Phone} phone @param {Dialog} dialog */
export function dialogView(phone, dialog) {
  const { heading, content, leave = _("Cancel"), kind } = contentOf(phone, dialog);
  return element(
    "dialog",
    { class: kind, "aria-labelledby": "asked", "data-kind": dialog.kind },
    element(
      // Another kind gets fresh elements, so that no field keeps what was typed in the last.
      `div#dialog-${dialog.kind}.dialog-body`,
      {},
      element("h2#asked", { tabindex: -1 }, heading),
      dialog.complaint &&
        element("p#complaint.notice.bad", { role: "alert" }, inWords(dialog.complaint)),
      ...content,
      leave && button(".quiet", closeDialog, leave),
    ),
  );
}
