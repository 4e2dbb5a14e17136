// Too few prices for the places. tests/house_rules/test_prices.py has the same cases in Python.

import assert from "node:assert/strict";
import { test } from "node:test";
import { apply } from "../../static/rules/apply.js";
import { PRESETS } from "../../static/rules/presets.js";
import { missingPrices, withoutAddedPrices, withPrices } from "../../static/rules/prices.js";
import "../../static/rules/rearranging.js";
import { sheetOf } from "../../static/rules/sheet.js";
import { newGame } from "../../static/rules/starting.js";

const [femkamp] = PRESETS;
const given = [45, 20, 5, -5];
const place = { key: "place", counts: "place", points: 0, suit: null, rank: null, by_place: given };
const domino = { ...femkamp.rounds[0], key: "place", counters: [place] };
const forFour = { ...femkamp, name: "Barbu", rounds: [femkamp.rounds[0], domino] };
const forFive = withPrices(forFour, 2, [...given, -10]);
const five = [..."abcde"];
const start = (rules, seats) => newGame(rules, seats, "a", "2026-12-24");
const refused = { message: "too_few_prices" };

test("the missing prices are named, and can be added and left out again", () => {
  assert.deepEqual(missingPrices(forFour, 5), [{ number: 2, round: domino, given }]);
  assert.deepEqual(missingPrices(forFour, 4), []);
  assert.deepEqual(missingPrices({ ...forFour, dealer_sits_out: true }, 5), []);
  assert.deepEqual(missingPrices(forFive, 5), []);
  assert.deepEqual(withoutAddedPrices(forFive, forFour), forFour);
});

test("starting, joining and rearranging into too few prices are refused", () => {
  const four = start(forFour, five.slice(0, 4));
  assert.throws(() => start(forFour, five), refused);
  assert.throws(() => apply(four, { kind: "join", player: "e" }), refused);
  assert.throws(() => apply(four, { kind: "rearrange", seats: five }), refused);
  assert.throws(() => apply(start(femkamp, five), { kind: "rearrange", rules: forFour }), refused);
  const priced = apply(four, { kind: "rearrange", rules: forFive });
  assert.deepEqual(apply(priced, { kind: "join", player: "e" }).seats, five);
});

test("a game that was stored with too few prices plays on, but takes no more players", () => {
  const stored = { ...start(forFive, five), rules: forFour };
  const counts = { place: [1, 2, 3, 4, 5] };
  const entry = { players: five, counts, starter: null, unchecked: false };
  const played = apply(stored, { kind: "enter", round: "place", entry, replaces: null });
  const reseated = apply(played, { kind: "rearrange", seats: [..."edcba"] });
  assert.deepEqual(sheetOf(reseated).totals, { a: 45, b: 20, c: 5, d: -5, e: 0 });
  assert.throws(() => apply(played, { kind: "join", player: "f" }), refused);
});
