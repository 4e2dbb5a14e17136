// Holds the phone's words to what Python says of the same generated rules, in each language.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { howToPlay } from "../../static/language/how-to-play.js";
import * as words from "../../static/language/words.js";
import { dealOf } from "../../static/rules/deal.js";
import { cwd, python } from "../support/python.js";

const cases = JSON.parse(
  execFileSync(python, ["-m", "tests.language.cases"], { cwd, maxBuffer: 1e9 }),
);

const ofCounter = (round, counter) => ({
  thing: words.thing(counter),
  things: words.things(counter),
  isOneOfAKind: words.isOneOfAKind(counter),
  counterName: words.counterName(round, counter),
  question: words.question(round, counter),
  pointsText: words.pointsText(counter.points),
});

const ofRules = (rules, players) => ({
  rulesName: words.rulesName(rules),
  rulesLine: words.rulesLine(rules),
  opening: words.opening(rules),
  rounds: rules.rounds.map((round, at) => ({
    roundName: words.roundName(round),
    aim: words.aim(rules, round),
    prices: words.prices(round),
    reminders: words.reminders(rules, round),
    howToPlay: howToPlay(dealOf(rules, at + 1, players)),
    counters: round.counters.map((counter) => ofCounter(round, counter)),
  })),
});

for (const { language, messages, cards, tables } of cases) {
  test(`the phone and the server say the same in ${language}`, () => {
    globalThis.messages = messages;
    for (const [card, ...expected] of cards) {
      assert.deepEqual([words.cardName(card), words.rankLetter(card[1])], expected);
    }
    for (const [rules, players, expected] of tables) {
      assert.deepEqual(ofRules(rules, players), expected);
    }
  });
}
