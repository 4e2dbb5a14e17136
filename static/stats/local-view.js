// The table, the duel and the best totals for the games that this phone holds.

/** @import { Child } from "../web/markup.js" */
/** @import { BestTotals } from "./best-totals.js" */
/** @import { FinishedGame, Player, Result } from "./results.js" */
import { _, ngettext, signed } from "../language/text.js";
import { rulesLine } from "../language/words.js";
import { element } from "../web/markup.js";
import { bestTotals } from "./best-totals.js";
import { duelOf } from "./duel.js";
import { duelView } from "./duel-view.js";
import { tonightsResults } from "./evenings.js";
import { resultsOf } from "./results.js";
import { tableOf } from "./table.js";
import { dateText, gamesText, hundredths } from "./words.js";

/**
 * @param {FinishedGame[]} games
 * @param {string[]} duel The ids of those who are chosen so far.
 * @param {(id: string) => unknown} chooseForDuel Gives what a tap on that player's name does.
 */
export function localStandings(games, duel, chooseForDuel, now = Date.now()) {
  const results = resultsOf(games);
  if (!results.length) {
    return element("p.empty", {}, _("Finish a game, and the table will show who wins the most."));
  }
  const choosable = (/** @type {Player} */ player) =>
    element(
      "button",
      {
        type: "button",
        "aria-pressed": duel.includes(player.id),
        onclick: chooseForDuel(player.id),
      },
      nameTag(player),
    );
  const tonight = tonightsResults(results, now);
  const isAllTonight = tonight.length === results.length;
  return element(
    "div.local-standings",
    {},
    tonight.length > 1 && !isAllTonight && leagueCard(_("Tonight"), tonight, choosable),
    leagueCard(isAllTonight ? _("Tonight") : _("All time"), results, choosable),
    element("div", { "aria-live": "polite" }, duelOrHint(results, duel)),
    bestTotals(results).map(bestTotalsCard),
  );
}

/** Tonight's table under a result, from the evening's second game. @param {FinishedGame[]} games */
export function localTonight(games, now = Date.now()) {
  const tonight = tonightsResults(resultsOf(games), now);
  return tonight.length > 1 && leagueCard(_("Tonight"), tonight, nameTag);
}

/** @param {Player} player */
const nameTag = ({ name, colour }) =>
  element("span.player.dotted", { "data-colour": colour }, element("bdi", {}, name));

/** @param {string} name @param {Result[]} results @param {(player: Player) => Child} drawName */
function leagueCard(name, results, drawName) {
  const headings = [_("Wins"), _("Games"), _("Avg. place")];
  const head = element(
    "tr",
    {},
    element("th", { scope: "col", colspan: 2 }, element("span.spoken", {}, _("Player"))),
    headings.map((heading) => element("th", { scope: "col" }, heading)),
  );
  const rows = tableOf(results).map(({ place, player, wins, games, averagePlace }) =>
    element(
      place === 1 ? "tr.top-place" : "tr",
      {},
      element("td", {}, place),
      element("th", { scope: "row" }, drawName(player)),
      element("td.decides", {}, wins),
      element("td", {}, games),
      element("td", {}, hundredths(averagePlace)),
    ),
  );
  const caption = _("%(name)s, after %(games)s", { name, games: gamesText(results.length) });
  return card(
    element("caption", {}, caption),
    element("thead", {}, head),
    element("tbody", {}, rows),
  );
}

/** @param {Result[]} results @param {string[]} chosen */
function duelOrHint(results, chosen) {
  if (chosen.length === 0)
    return element("p.fact", {}, _("Tap two names in the table for a duel."));
  if (chosen.length === 1) return element("p.fact", {}, _("Tap one more name for a duel."));
  const duel = duelOf(results, chosen);
  if (!duel) return element("p.fact", {}, _("They have not finished a game together yet."));
  return duelView(duel);
}

/** @param {BestTotals} totals */
function bestTotalsCard({ results, best }) {
  const rules = new Set(results.map(({ game }) => rulesLine(game.state.rules)));
  const players = ngettext("%(num)s player", "%(num)s players", results[0].finishers.length);
  const scoring = element("small", {}, `${[...rules].join(" / ")} · ${players}`);
  const rows = best.map(({ player, total, game }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, nameTag(player), element("small", {}, dateText(game.state))),
      element("td.decides", {}, signed(total)),
    ),
  );
  return card(element("caption", {}, _("Best totals"), " ", scoring), element("tbody", {}, rows));
}

/** @param {...Child} parts */
const card = (...parts) => element("section.league-card", {}, element("table.league", {}, parts));
