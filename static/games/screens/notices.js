// What stands above any screen when something is not as expected.

/** @import { Phone, Trouble } from "../types.js" */
import { _, listed } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { element } from "../../web/markup.js";
import { openDialog } from "../actions.js";
import { roundsWithLatePasses } from "../entry/late-passes.js";
import { href } from "../routes.js";
import { firstStuck } from "../sync/outbox.js";
import { lookAtReplaced, replacedRounds } from "../sync/replaced.js";
import { shownGroupId } from "./in-view.js";

/** @param {Phone} phone @param {Trouble} trouble */
function troubleNotice(phone, { detail, status }) {
  const group = shownGroupId(phone);
  const link = (/** @type {string} */ path, /** @type {string} */ label) =>
    element("a.button", { href: href(phone, path) }, label);
  const isShutOut = status === 401 && group && group in phone.groups;
  return element(
    "div#trouble.notice.bad.stack",
    { role: "alert" },
    detail,
    element(
      "div.row",
      {},
      isShutOut
        ? [
            link("/join", _("Paste the new link")),
            link(`/groups/${group}/leave`, _("Leave the group")),
          ]
        : link("/groups", _("Your groups")),
    ),
  );
}

/** @param {Phone} phone */
const replacedNotices = (phone) =>
  replacedRounds(phone, shownGroupId(phone)).map(({ game, rows }) => {
    const rounds = listed(rows.map(({ deal }) => roundName(deal.round)));
    const said =
      game.id === phone.route.game
        ? _("Another phone has changed what you entered in %(rounds)s. Tap when you have seen it", {
            rounds,
          })
        : _(
            "Another phone has changed what you entered in %(rounds)s in an earlier game. Tap to see it",
            { rounds },
          );
    return element("button.notice", { onclick: lookAtReplaced(game.id) }, said);
  });

/** @param {Phone} phone */
const lateNotices = (phone) =>
  roundsWithLatePasses(phone, shownGroupId(phone)).map(({ row, open }) =>
    element(
      "button.notice",
      { onclick: open },
      _("Another phone saved %(round)s, perhaps without the passes tapped here. Tap to check it", {
        round: roundName(row.deal.round),
      }),
    ),
  );

/** @param {Phone} phone */
export function notices(phone) {
  const { trouble, route, unstored, flashes } = phone;
  const stuck = firstStuck(phone);
  const isAboutThis = trouble && [route.game, shownGroupId(phone)].includes(trouble.of);
  const shown = [
    ...flashes.map((said) => element("p.notice.flash", { role: "status" }, said)),
    isAboutThis && troubleNotice(phone, trouble),
    stuck &&
      element(
        "button#refused.notice.bad",
        { onclick: openDialog({ kind: "refused", game: stuck.game }) },
        _("Something could not be saved. Tap to choose what to do"),
      ),
    unstored.length > 0 &&
      element(
        "p#no-storage.notice",
        { role: "status" },
        _(
          "This phone’s storage is full or blocked. Rounds are saved online, but a reload loses anything unsent.",
        ),
      ),
    ...replacedNotices(phone),
    ...lateNotices(phone),
  ].filter(Boolean);
  return shown.length > 0 && element("div.notices", {}, shown);
}
