import assert from "node:assert/strict";
import { test } from "node:test";
import { needs, needsInWords, safeCardsLeft } from "../../static/games/screens/needs.js";
import { points } from "../../static/rules/deal.js";
import { workOutPasses } from "../../static/rules/fantan.js";
import { PRESETS } from "../../static/rules/presets.js";
import { sheetOf, standIn } from "../../static/rules/sheet.js";
import { newGame } from "../../static/rules/starting.js";
import { keyed, withRound } from "../../static/rules/state.js";
import { seeded } from "../support/python.js";

const [PASS, CLUBS, FANTAN, QUEENS, GRAND, , FINALE] = PRESETS[1].rounds;

/** With these totals, and only the last round left. */
function before(last, totals) {
  const players = [..."abcdefgh"].slice(0, totals.length);
  const game = newGame({ ...PRESETS[0], rounds: [FANTAN, last] }, players, "a", "2026-12-24");
  return withRound(game, "fantan", { entry: { players, points: totals } });
}

const said = (game) =>
  Object.entries(needsInWords(sheetOf(game)))
    .sort()
    .map(([, words]) => words);

function* shares(things, players) {
  if (players === 1) return yield [things];
  for (let own = 0; own <= things; own++) {
    for (const rest of shares(things - own, players - 1)) yield [own, ...rest];
  }
}

/** Plays out every way that the cards can fall. */
function playedOut({ next: { deal, players }, totals }) {
  let endings = [{}];
  for (const [key, most] of Object.entries(deal.most)) {
    endings = endings.flatMap((counts) =>
      [...shares(most, deal.players)].map((row) => ({ ...counts, [key]: row })),
    );
  }
  const scores = endings.map((counts) => {
    const played = points(deal, counts);
    return Object.keys(totals).map((id) => played[players.indexOf(id)] ?? standIn(deal, played));
  });
  const before = Object.values(totals);
  return keyed(Object.keys(totals), (_id, seat) => {
    const margin = (score) =>
      Math.min(...before.map((total, at) => (at === seat ? Infinity : total + score[at]))) -
      before[seat] -
      score[seat];
    const risky = scores.reduce(
      (least, score) => (margin(score) > 0 ? least : Math.min(least, score[seat])),
      Infinity,
    );
    const safe = new Set(scores.map((score) => score[seat]).filter((own) => own < risky));
    if (risky === Infinity) return "sure";
    if (safe.size) return Math.max(...safe);
    return scores.some((score) => margin(score) >= 0) ? "help" : "out";
  });
}

test("safe with are what playing out every ending gives", () => {
  const [random, seen] = [seeded(1), new Set()];
  for (let turn = 0; turn < 400; turn++) {
    const last = {
      ...random.pick([PASS, CLUBS, QUEENS, GRAND, FINALE]),
      all_free: random.chance(0.3),
    };
    const spread = random.pick([4, 16, 60]);
    const players = 2 + random.below(last.key === "finale" ? 2 : 4);
    const absent = [..."ac"].slice(0, last.all_free ? 0 : random.below(3));
    const totals = Array.from({ length: players + absent.length }, () => random.below(spread));
    const game = withRound(before(last, totals), last.key, { absent });
    const rules = { ...game.rules, absent_score: random.pick([undefined, "zero"]) };
    const sheet = sheetOf({ ...game, rules });
    assert.deepEqual(needs(sheet), playedOut(sheet));
    for (const need of Object.values(needs(sheet)))
      seen.add(typeof need === "string" ? need : "score");
  }
  assert.equal(seen.size, 4);
});

test("safe with are put in few words, with their unit", () => {
  assert.deepEqual(said(before(GRAND, [0, 13, 14, 5])), [
    "safe with 5 tricks",
    "needs help",
    "cannot win",
    "safe with 10 tricks",
  ]);
  assert.deepEqual(said(before(QUEENS, [0, 5, 20])), [
    "safe with at most 1 queen",
    "needs help",
    "cannot win",
  ]);
  assert.deepEqual(said(before(FINALE, [0, 10, 60])), [
    "safe with at most 9 points",
    "needs help",
    "cannot win",
  ]);
  assert.deepEqual(said(before(GRAND, [0, 27])), ["sure to win", "cannot win"]);
});

test("when the highest total wins, needs are the mirror image", () => {
  const mirrored = (round, totals) => {
    const counters = round.counters.map((each) => ({ ...each, points: -each.points }));
    const game = before({ ...round, counters }, totals);
    return said({ ...game, rules: { ...game.rules, wins: "highest" } });
  };
  assert.deepEqual(mirrored(GRAND, [0, -13, -14, -5]), said(before(GRAND, [0, 13, 14, 5])));
  assert.deepEqual(mirrored(QUEENS, [0, -5, -20]), said(before(QUEENS, [0, 5, 20])));
  assert.equal(mirrored(FINALE, [0, -10, -60])[0], "safe with −9 points");
});

test("one who sits out is a rival too, unless the stand-in score is still open", () => {
  const game = withRound(before(GRAND, [0, 3, 9, 1]), "grand", { absent: ["d"] });
  assert.deepEqual(said(game), [
    "safe with 8 tricks",
    "safe with 11 tricks",
    "safe with 15 tricks",
    "needs help",
  ]);
  assert.deepEqual(said({ ...game, rules: { ...game.rules, absent_score: "worst" } }), []);
});

test("before Fan Tan, only those whom going out makes safe are told", () => {
  assert.deepEqual(said(before(FANTAN, [0, 0, 9, 9])), ["safe by going out", "safe by going out"]);
  assert.deepEqual(said(before(FANTAN, [0, 6, 9, 9])), ["safe with at most 2 cards left"]);
  assert.deepEqual(said(before(FANTAN, [0, 27, 30, 40])), ["sure to win"]);
});

test("whoever is told that they are safe in Fan Tan wins outright, however it ends", () => {
  const { below } = seeded(25);
  let promisesKept = 0;
  for (let game = 0; game < 4000; game++) {
    const sheet = sheetOf(
      before(
        FANTAN,
        Array.from({ length: 2 + below(7) }, () => below(30)),
      ),
    );
    const { deal, players } = sheet.next;
    const out = below(players.length);
    const left = players.map((_id, at) => (at === out ? 0 : 1 + below(1 + below(6))));
    const passes = workOutPasses(left, below(players.length), []);
    if (!passes) continue;
    const scores = points(deal, { passes, cards_left: left });
    const totals = players.map((id, at) => sheet.totals[id] + scores[at]);
    for (const [id, safeWith] of Object.entries(safeCardsLeft(sheet))) {
      const own = players.indexOf(id);
      if (left[own] > safeWith) continue;
      assert.ok(
        totals.every((total, at) => at === own || totals[own] < total),
        JSON.stringify({ totals, left }),
      );
      promisesKept += 1;
    }
  }
  assert.ok(promisesKept > 500);
});
