import assert from "node:assert/strict";
import { test } from "node:test";
import { PRESETS } from "../../static/rules/presets.js";
import { sheetOf } from "../../static/rules/sheet.js";
import { newGame } from "../../static/rules/starting.js";
import { bgStatsLink } from "../../static/sharing/bg-stats.js";

process.env.TZ = "Europe/Oslo";

function playIn(ended_at) {
  const people = { kari: { name: "Kari & Co" }, per: { name: "Per" }, ola: { name: "Ola" } };
  const started = newGame(PRESETS[0], Object.keys(people), "kari", "2025-12-24");
  const state = { ...started, stated_totals: { kari: 5, per: 19, ola: 10 } };
  const link = new URL(bgStatsLink({ id: "game", state, sheet: sheetOf(state), people, ended_at }));
  assert.equal(link.origin + link.pathname, "https://app.bgstatsapp.com/createPlay.html");
  return JSON.parse(link.searchParams.get("data"));
}

test("the link holds the play, with the lowest score winning", () => {
  const { game, players } = playIn(null);
  assert.deepEqual(game, {
    name: "5-kamp",
    sourceGameId: "femkamp",
    highestWins: false,
    noPoints: false,
  });
  assert.deepEqual(
    players.map((each) => [each.name, each.score, each.rank, each.winner, each.startPlayer]),
    [
      ["Kari & Co", 5, 1, true, false],
      ["Per", 19, 3, false, true],
      ["Ola", 10, 2, false, false],
    ],
  );
});

test("the play's date is when the game ended, or noon if that is not known", () => {
  assert.equal(playIn("2025-12-24T20:41:07Z").playDate, "2025-12-24 20:41:07");
  assert.equal(playIn("2025-12-25T00:10:00Z").playDate, "2025-12-25 00:10:00");
  assert.equal(playIn("2025-12-28T09:00:00Z").playDate, "2025-12-24 11:00:00");
  assert.equal(playIn(null).playDate, "2025-12-24 11:00:00");
});
