// Every way to pass a result on.

/** @import { Action, Dialog, DialogView, Game, Phone } from "../types.js" */
import { dayOf } from "../../language/days.js";
import { _ } from "../../language/text.js";
import { bgStatsLink } from "../../sharing/bg-stats.js";
import { resultAsPicture, resultAsText } from "../../sharing/result.js";
import { element } from "../../web/markup.js";
import { closeDialog, inOrder, runErrand } from "../actions.js";
import { actionRow, linkRow, menuList } from "../markup/lists.js";
import { href } from "../routes.js";
import { isKeeper } from "../sync/access.js";
import { changeDialog } from "./typing.js";

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function share(phone, game, { textWas }) {
  if (!game.sheet.finished) return undefined;
  const text = resultAsText(game);
  /** @type {Action} */
  const done = (later, outcome) => changeDialog({ textWas: outcome })(later);
  const picture = {
    kind: "sharePicture",
    name: `5-kamp ${dayOf(game.state)}.png`,
    picture: resultAsPicture(game),
  };
  const ended_at = phone.wrote[game.id]?.ended_at ?? game.ended_at;
  const isOnServer = !phone.edition.isPocket && !game.waiting.length;
  const rows = [
    actionRow("screen", _("Share a picture"), runErrand(picture)),
    actionRow("pen", _("Share as text"), runErrand({ kind: "shareText", text, done })),
    isKeeper(phone, game) &&
      isOnServer &&
      linkRow("link", _("Read-only link"), href(phone, `/games/${game.id}/link`)),
    // Their format wants a day, and none is made up for it.
    game.state.date_precision === "day" &&
      linkRow("chart", _("Log in BG Stats"), bgStatsLink({ ...game, ended_at }), {
        target: "_blank",
        rel: "noreferrer",
      }),
    actionRow("sheet", _("Print"), inOrder(closeDialog, runErrand({ kind: "print" }))),
  ];
  return {
    heading: _("Share the result"),
    content: [
      menuList(rows),
      element(
        "p",
        { role: "status", class: textWas === "copied" ? "notice" : "spoken" },
        textWas === "copied" && _("The text is copied. Paste it where you like"),
      ),
      textWas === "refused" &&
        element("textarea", {
          readonly: true,
          rows: 8,
          "aria-label": _("Share as text"),
          value: text,
        }),
    ],
    leave: _("Close"),
  };
}
