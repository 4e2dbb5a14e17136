// The dealer, the table or the rules change after a round is dealt.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FAN_TAN, PASSES, savedRound, tablesOn, tally } from "../../support/fan-tan.js";
import { serverForTheseTests, tableWith } from "../../support/world.js";

const server = serverForTheseTests();
const { atFanTan } = tablesOn(server);

const WITH_KARI_DEALING = ["2", "6", "8", "4"];

async function join(phone, name) {
  await phone.tap("Menu", "Someone joins");
  await phone.type("Name", name);
  await phone.tap("Join now");
}

test("a corrected dealer works the passes out again, and says so", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, 2, "Save");

  await phone.tapName("Kari");
  await phone.tap("Dealt an earlier round", /^Fan Tan/);

  assert.equal(phone.text("#sync"), "Kari deals Fan Tan, which changes the passes");
  const { points, starter, unchecked } = await savedRound(group, game);
  assert.deepEqual([points, starter, unchecked], [[2, 6, 8, 4], 1, false]);
});

test("if no game with the corrected dealer gives the passes that were counted, it asks", async () => {
  const { phone } = await atFanTan();
  await phone.tap(0, 1, 3, 1, "Someone else remembers");
  await phone.tapKey("Per");
  await phone.tap(0, "Save");

  await phone.tapName("Kari");
  await phone.tap("Dealt an earlier round", /^Fan Tan/);

  assert.ok(phone.has("Change it anyway, and mark that round unchecked"));
});

test("an entry that waited is worked out for the dealer that another phone has set", async () => {
  const { world, group, game, phone } = await atFanTan();
  const other = await world.newPhone(group.keeper_key, game.url);
  await other.loseSignal();
  await phone.tapName("Kari");
  await phone.tap("Deals Fan Tan");

  await other.tap(0, 2, 3, 1, 2, "Save");
  await other.regainSignal();

  assert.deepEqual(other.row("Fan Tan"), WITH_KARI_DEALING);
  assert.match(other.text(".notices"), /changed what you entered in Fan Tan/);
});

test("an entry that waited keeps its dealer and its passes when someone has left meanwhile", async () => {
  const { world, game, group, phone } = await atFanTan();
  const other = await world.newPhone(group.keeper_key, game.url);
  await other.loseSignal();
  await other.tap(0, 2, 3, 1, 2, "Save");
  await phone.tapName("Liv");
  await phone.tap("Leaves the game");

  await other.regainSignal();

  assert.deepEqual(phone.row("Fan Tan"), ["2", "5", "7", "3"]);
});

test("tapping the usual starter does not keep her from following the dealer", async () => {
  const { phone } = await atFanTan();
  await phone.tap("Kari starts");
  await phone.tapKey("Kari");
  await phone.tapName("Kari");
  await phone.tap("Deals Fan Tan", 0, 2, 3, 1, 2, "Save");
  assert.deepEqual(phone.row("Fan Tan"), WITH_KARI_DEALING);
});

test("someone who leaves after a begun round is scored in it", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, 2);

  await phone.tapName("Liv");
  await phone.tap("Leaves the game", "After Fan Tan", "Save");

  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
  assert.deepEqual(phone.row("Grand"), ["", "", "", "–"]);
});

test("someone who joins after a tallied round is not dealt into it", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap("Count passes as we play");
  await tally(phone, PASSES);

  await join(phone, "Åse");
  await phone.tap("After Fan Tan", "Kari went out", "Save");

  assert.deepEqual((await savedRound(group, game)).counts.passes, [2, 3, 4, 2, null]);
});

test("a round of tricks asks too, and keeps its dealer", async () => {
  const { phone } = await tableWith(server, [{ tricks: [3, 4, 5, 1] }], { first_dealer: 3 });
  await phone.tap(2);

  await join(phone, "Åse");
  await phone.tap("Before Clubs");

  assert.match(phone.text(".deal"), /^Kari deals/);
  assert.deepEqual(phone.row("Clubs"), ["2", "", "", "", ""]);
});

test("a round that is begun stays in play, with its dealer, under rules with another order", async () => {
  const { phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, 2, "Menu", "Seats and rules", /Change rules/);
  await phone.tap(phone.named(/Grand · Fan Tan/)[0].name, "Done");

  await phone.tap("Show the new totals", "Change the game", "Save");

  assert.deepEqual(phone.row("Fan Tan"), ["2", "5", "7", "3"]);
  assert.match(phone.text(".briefing"), /Grand.*Kari deals/);
});

test("what was typed is not saved for a table that another phone has changed, until it is checked", async () => {
  const { world, group, game, phone } = await atFanTan();
  const other = await world.newPhone(group.keeper_key, game.url);
  await phone.tap(0, 2, 3, 1, 2);
  await other.tapName("Kari");
  await other.tap("Deals Fan Tan");

  await phone.tap("Save");
  assert.equal((await savedRound(group, game)).counts, null);
  await phone.tap(/^The table has changed/, "Save");

  assert.deepEqual(phone.row("Fan Tan"), WITH_KARI_DEALING);
});

test("a takeover is no change of table", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, 2);
  await phone.tapName("Kari");
  await phone.tap("Is replaced");
  await phone.type("Name", "Åse");
  await phone.tap("Take over the seat", "Save");
  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("a latecomer's prices do not bring back rules that were changed meanwhile", async () => {
  const { world, group, game, phone } = await tableWith(server, []);
  const rounds = [{ counters: [{ counts: "place", points: [0, 1, 2, 3] }] }];
  await group.saveHouseRules({ name: "Domino", rounds });
  await phone.reload();
  await phone.tap("Menu", "Seats and rules", /Change rules/, /^Domino/, "Done", "Save");
  const other = await world.newPhone(group.keeper_key, game.url);
  await join(phone, "Åse");
  await phone.type("Points for place 5", "4");
  await other.tap("Menu", "Seats and rules", /Change rules/, /^7-kamp/, "Done", "Save");

  await phone.tap("Go on");

  const { rules, players } = await group.fetch(game);
  assert.deepEqual([rules.preset, players.length], ["sjukamp", 5]);
});
