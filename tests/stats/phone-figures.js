// Reads games as JSON, and writes what the phone makes of them, for test_phone_copy.py.

import { readFileSync } from "node:fs";
import { sheetOf } from "../../static/rules/sheet.js";
import { bestTotals } from "../../static/stats/best-totals.js";
import { duelOf } from "../../static/stats/duel.js";
import { eveningDays, tonightsResults } from "../../static/stats/evenings.js";
import { localStandings } from "../../static/stats/local-view.js";
import { resultsOf } from "../../static/stats/results.js";
import { tableOf } from "../../static/stats/table.js";

const asked = JSON.parse(readFileSync(0, "utf8"));
const games = asked.games.map((game) => ({ ...game, sheet: sheetOf(game.state) }));
const results = resultsOf(games);

const lines = (chosen) =>
  tableOf(chosen).map(({ place, player, games, wins, averagePlace }) => [
    place,
    player.name,
    games,
    wins,
    averagePlace,
  ]);

function duel(pair) {
  const found = duelOf(results, pair);
  if (!found) return null;
  const { sides, games, level, streak, lastMeetings } = found;
  return [
    sides.map(({ ahead, wins, bestRound: best }) => [
      ahead,
      wins,
      best && [best.round.name ?? best.round.key, best.gain],
    ]),
    games,
    level,
    streak && [streak.player.id, streak.games],
    lastMeetings.map(({ game, pair, ahead }) => [
      game.id,
      pair.map(({ total }) => total),
      ahead?.id,
    ]),
  ];
}

function words(child) {
  if (child?.children) return child.children.flatMap(words);
  return child || child === 0 ? [child] : [];
}

console.log(
  JSON.stringify({
    evenings: eveningDays(results),
    table: lines(results),
    tonight: lines(tonightsResults(results, Date.now())),
    duels: asked.pairs.map(duel),
    best: bestTotals(results)
      .map(({ best }) => best.map(({ game, player, total }) => [game.id, player.id, total]))
      .sort(),
    screen: words(localStandings(games, asked.pairs[0], () => null)).join(" "),
  }),
);
