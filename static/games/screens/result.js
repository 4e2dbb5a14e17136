// A game that is over: the winner, the sheet, the next game, and one way to share it.

/** @import { Game, Phone, Screen } from "../types.js" */
import { dayOf } from "../../language/days.js";
import { _, listed } from "../../language/text.js";
import { whoWon } from "../../sharing/result.js";
import { chart } from "../../stats/chart.js";
import { localTonight } from "../../stats/local-view.js";
import { element } from "../../web/markup.js";
import { remembered } from "../../web/remembered.js";
import { openDialog } from "../actions.js";
import { button, icon } from "../markup/controls.js";
import { href } from "../routes.js";
import { isAtCupTable, isKeeper } from "../sync/access.js";
import { give } from "../sync/commands.js";
import { finishedGames, gamesOnShow } from "../sync/holdings.js";
import { nextTable, rematch } from "../sync/starting.js";
import { copyReminder } from "./copies.js";
import { gameBar, gameSheet } from "./game-frame.js";
import { fragmentPath, shownGame } from "./in-view.js";
import { newGameWith } from "./table-form.js";

const CONFETTI = 30;
const chartOf = remembered(chart);

const confetti = () =>
  element(
    "div.confetti",
    { "aria-hidden": true },
    Array.from({ length: CONFETTI }, (_piece, at) =>
      element("i", {
        "data-colour": at % 10,
        style: { "--across": (at * 37) % 100, "--late": (at * 7) % 10 },
      }),
    ),
  );

/** @param {Phone} phone @param {Game} game */
const winnerBanner = ({ moment }, game) =>
  element(
    "section#result",
    { class: moment.isWon && "just-won" },
    moment.isWon && confetti(),
    icon("crown"),
    element("h2", { tabindex: -1 }, whoWon(game)),
    element(
      "p",
      {},
      [dayOf(game.state), game.state.ended && _("Game ended early")].filter(Boolean).join(" · "),
    ),
  );

/** @param {Phone} phone @param {Game} game */
function nextButtons(phone, game) {
  const share = button("#share.big", openDialog({ kind: "share" }), icon("share-out"), _("Share"));
  if (game.cup) {
    return element(
      "div.next",
      {},
      element("a.button.primary.big", { href: game.cup.url }, _("To the cup")),
      share,
    );
  }
  if (!isKeeper(phone, game)) return element("div.next", {}, share);
  return element(
    "div.next",
    {},
    button("#rematch.primary.big", rematch(game), _("Rematch")),
    share,
    button(".quiet", newGameWith(game.group, nextTable(game)), _("Other players or rules")),
  );
}

/** Any other game is an offer to tap. @param {Phone} phone @param {Game} game */
function otherGames(phone, game) {
  if (isAtCupTable(phone, game)) return [];
  return gamesOnShow(phone, phone.groups[game.group])
    .onTable.filter(({ id }) => id !== game.id)
    .slice(0, 2)
    .map(({ id, players }) =>
      element(
        "a.button.other-game",
        { href: href(phone, `/games/${id}`) },
        _("On the table now: %(names)s", { names: listed(players.map(({ name }) => name)) }),
        icon("next"),
      ),
    );
}

/** A stranger's first game made a group unseen. @param {Phone} phone @param {string} group */
const keepThisBook = (phone, group) =>
  element(
    "section#keep.panel",
    {},
    element("h2", {}, _("Keep this score book")),
    element(
      "p",
      {},
      _(
        "Your games are saved in a group of your own. There is no account: the link is the only way back in, so keep it somewhere safe.",
      ),
    ),
    element(
      "a.button",
      { href: href(phone, `/groups/${group}/share/keeper`) },
      _("Keep the link, and invite the others"),
    ),
    element("a.button", { href: href(phone, `/groups/${group}/settings`) }, _("Name the group")),
  );

/** @param {Phone} phone @param {Game} game */
function putAwayBanner(phone, game) {
  const [said, kind, label] = game.state.deleted
    ? [_("This game has been deleted"), "restore", _("Restore the game")]
    : [_("This game was given up"), "resume", _("Play on")];
  return element(
    "section#result",
    {},
    element("h2", { tabindex: -1 }, said),
    isKeeper(phone, game) && button(".primary.big", give(game.id, { kind }), label),
  );
}

/** @param {Phone} phone @param {Game} game */
function afterword(phone, game) {
  const { state, sheet } = game;
  const group = phone.groups[game.group];
  const story = phone.fragments[fragmentPath(phone) ?? ""];
  const hasNoServer = phone.edition.isPocket || !phone.isInContact;
  const isOfTonight = hasNoServer && !story && finishedGames(phone, group.id)[0] === game;
  const hasStandIns = sheet.scored.some(({ points, players }) =>
    Object.keys(points ?? {}).some((id) => !players.includes(id)),
  );
  const parts = [
    (state.place || state.note) &&
      element("p#note", {}, [state.place, state.note].filter(Boolean).join(" · ")),
    hasStandIns &&
      element("p.hint", {}, _("Points in brackets stand in for a round that was missed.")),
    group.is_keeper && !group.is_named && keepThisBook(phone, group.id),
    copyReminder(phone, group),
    story && element("div#story.stack", { html: story }),
    isOfTonight && localTonight(finishedGames(phone, group.id)),
    chartOf(game),
  ];
  return parts.some(Boolean) && element("div.afterword", {}, parts);
}

/** @param {Phone} phone @returns {Screen} */
export function screen(phone) {
  const game = /** @type {Game} */ (shownGame(phone));
  const isPutAway = game.state.deleted || game.state.given_up;
  return {
    ...gameBar(phone, game),
    kind: "after-the-game",
    content: [
      isPutAway ? putAwayBanner(phone, game) : winnerBanner(phone, game),
      gameSheet(phone, game),
      !isPutAway && nextButtons(phone, game),
      element("div.other-games", {}, otherGames(phone, game)),
      !isPutAway && afterword(phone, game),
    ],
  };
}
