// House rules as they are played on the phone. Every total is worked out by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NAMES, REFERENCE_ROUNDS, serverForTheseTests, World } from "../support/world.js";

const server = serverForTheseTests();

const roundOf = (...counters) => ({
  counters: counters.map(([counts, points]) => ({ counts, points })),
});

/** A group with those house rules, and a phone on its first page. */
async function groupWith(body) {
  const world = new World(server);
  const group = await world.newGroup();
  const saved = await group.call("POST", `/api/groups/${group.id}/house-rules`, body);
  const phone = await world.newPhone(group.keeper_key);
  return { group, phone, rules: { house_rules: saved.id } };
}

test("a lap of Trex is played in any order with no signal, and the deal moves on", async () => {
  const { group, phone, rules } = await groupWith({ name: "Trex", preset: "trex" });
  const game = await group.start({ rules });
  await phone.open(game.url);
  await phone.loseSignal();
  assert.equal(phone.text(".question"), "Kari deals, and chooses");
  await phone.tap("Trex");
  for (const name of ["Kari", "Ola", "Per"]) await phone.tapKey(name);
  await phone.tap("Save", "Diamonds");
  await phone.enter({ diamonds: [2, 5, 0, 6] });
  await phone.tap("King of hearts");
  await phone.enter({ heart_king: [0, 1, 0, 0] });
  await phone.tap("Pass");
  await phone.play([{ tricks: [3, 4, 5, 1] }, { queens: [0, 1, 2, 1] }]);

  assert.deepEqual(phone.totals, [135, -110, 25, -50]);
  assert.equal(phone.text(".question"), "Liv deals, and chooses");
  await phone.regainSignal();
  assert.deepEqual((await group.fetch(game)).totals, [135, -110, 25, -50]);
});

test("Barbu for five asks what the fifth place gets, and scores by the answer", async () => {
  const { group, phone } = await groupWith({ name: "Barbu", preset: "barbu" });
  await phone.tap("New game");
  await phone.startGame([...NAMES, "Åse"]);
  assert.match(phone.text("dialog"), /Domino: 45, 20, 5, −5, …/);
  for (const refused of ["", "2,5", "-501"]) {
    await phone.type("Points for place 5", refused);
    await phone.tap("Go on");
    assert.match(phone.text("dialog"), /a whole number from −500 to 500/);
    assert.deepEqual(await group.games(), []);
  }
  await phone.type("Points for place 5", "-15");
  await phone.tap("Go on", "Domino");
  for (const name of NAMES) await phone.tapKey(name);
  await phone.tap("Save");
  const [game] = await group.games();
  assert.deepEqual(game.totals, [45, 20, 5, -5, -15]);
});

test("a game is moved to other rules, and says first what would be cleared", async () => {
  const rounds = [roundOf(["tricks", -1]), roundOf(["queens", 5]), roundOf(["clubs", 1])];
  const { group, phone } = await groupWith({ name: "Grand first", rounds });
  const game = await group.play(await group.start(), REFERENCE_ROUNDS.slice(0, 3));
  await phone.open(game.url);
  await phone.tap("Menu", "Seats and rules", /Change rules/, /^Grand first/, "Done");
  await phone.tap("Show the new totals");
  assert.match(phone.text("dialog"), /Pass: The new rules have no place for this round/);
  await phone.tap("Clear that, and change the game");
  assert.deepEqual((await group.fetch(game)).totals, [7, 15, 0, 11]);
});

test("free points, extra turns and a card that is taken out are entered", async () => {
  const rounds = [
    { counters: [{ counts: "free" }], note: "Poker, <b>one</b> hand" },
    { counters: [{ counts: "free", total: -30 }] },
    roundOf(["passes", 1], ["cards_left", 1]),
    roundOf(["diamond_two", 9], ["diamonds", 1], ["twos", 2]),
  ];
  const body = { name: "Hytta", rounds, fantan_extra_turn: true };
  const { group, phone, rules } = await groupWith(body);
  const game = await group.start({ players: NAMES.slice(0, 3), rules });
  await phone.open(game.url);
  assert.match(phone.text(".briefing"), /Poker, <b>one<\/b> hand/);
  await phone.tap(1, 2, "Next player", "Minus", 3);
  await phone.reload();
  await phone.tap(0, "Next player", 7, "Save");
  assert.deepEqual(phone.totals, [12, -30, 7]);

  await phone.tap("Minus", 2, 0, "Next player", 5, "Save");
  assert.deepEqual(phone.totals, [-8, -25, -8]);

  // With extra turns nothing can be worked out, so everyone's passes are asked for.
  await phone.tap(0, 1, 2, 0, 2, 0, "Save");
  assert.deepEqual(phone.totals, [-8, -22, -6]);

  await phone.enter({ other_diamonds: [2, 4, 6], other_twos: [1, 1, 1] });
  const saved = await group.fetch(game);
  assert.deepEqual(saved.totals, [-4, -16, 2]);
  assert.ok(saved.rounds.every(({ unchecked }) => !unchecked));
});
