// A group's first place: the games on the table, the next game, and the latest results.

/** @import { Game, Group, Phone, Screen } from "../types.js" */
import { _, listed } from "../../language/text.js";
import { rulesLine } from "../../language/words.js";
import { element } from "../../web/markup.js";
import { icon } from "../markup/controls.js";
import { gameCard } from "../markup/game-card.js";
import { placesBar } from "../markup/lists.js";
import { href } from "../routes.js";
import { gamesOf, gamesOnShow } from "../sync/holdings.js";
import { nextTable, rematch, rematchInPlay } from "../sync/starting.js";
import { saveUnsentButton } from "./copies.js";
import { fragmentPath } from "./in-view.js";
import { screen as newGameScreen } from "./new-game.js";

/** The last game whose players can start again. A cup draws its own tables. @param {Phone} phone @param {Group} group */
function lastLineUp(phone, group) {
  const [latest] = gamesOnShow(phone, group).latest;
  return latest && !latest.cup && !rematchInPlay(phone, latest) ? latest : undefined;
}

/** @param {Phone} phone @param {Group} group @param {boolean} isMain */
function startButtons(phone, group, isMain) {
  const last = lastLineUp(phone, group);
  const toForm = { href: href(phone, `/groups/${group.id}/new`) };
  if (!last)
    return element(
      "a.button.big",
      { ...toForm, class: isMain && "primary" },
      icon("plus"),
      _("New game"),
    );
  const { players, rules } = nextTable(last);
  return element(
    "div.stack",
    {},
    element(
      "button#again.button",
      { class: isMain && "primary", onclick: rematch(last) },
      element("b", {}, _("New game")),
      " ",
      element("span", {}, listed(players.map(({ name }) => name))),
      " ",
      element("small", {}, rulesLine(rules)),
    ),
    element("a.button.quiet", toForm, _("Other players or rules")),
  );
}

/** @param {Phone} phone @param {Group} group @param {Game[]} games */
function onTheTable(phone, { is_keeper }, games) {
  const goOn = (/** @type {number} */ at) =>
    element("span.button", { class: !at && "primary" }, is_keeper ? _("Continue") : _("Watch"));
  const cards = games.map((game, at) => gameCard(phone, game, goOn(at)));
  return (
    cards.length > 0 && element("section.stack", {}, element("h2", {}, _("On the table")), cards)
  );
}

/** @param {Phone} phone @returns {Screen} */
export function screen(phone) {
  const group = phone.groups[phone.route.group ?? ""];
  // The pocket edition opens as a server's first page does.
  if (phone.edition.isPocket && !gamesOf(phone, group.id).length) return newGameScreen(phone);
  const { onTable, latest } = gamesOnShow(phone, group);
  const tonight = phone.fragments[fragmentPath(phone) ?? ""];
  const noContact = _(
    "You can play all the same. The rounds wait on this phone, and are sent when there is contact.",
  );
  const nothingYet = _("No games yet. Find a deck of cards, and the results will gather here.");
  return {
    title: group.name,
    back: Object.keys(phone.groups).length > 1 ? "/groups" : undefined,
    content: [
      onTheTable(phone, group, onTable),
      group.is_keeper && startButtons(phone, group, !onTable.length),
      !phone.isInContact && group.is_keeper && element("p.notice", {}, noContact),
      saveUnsentButton(phone, group),
      tonight && element("div#tonight.stack", { html: tonight }),
      latest.length > 0 &&
        element(
          "section.stack",
          {},
          element("h2", {}, _("Last played")),
          latest.map((game) => gameCard(phone, game)),
        ),
      !latest.length && !onTable.length && element("p.empty", {}, icon("clubs"), nothingYet),
    ],
    places: placesBar(phone),
  };
}
