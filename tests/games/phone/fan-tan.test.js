import assert from "node:assert/strict";
import { test } from "node:test";
import { FAN_TAN, savedRound, tablesOn } from "../../support/fan-tan.js";
import { serverForTheseTests } from "../../support/world.js";

const { atFanTan, underHouseRules } = tablesOn(serverForTheseTests());

test("one player remembers, and each line shows what was worked out", async () => {
  const { phone } = await atFanTan();
  assert.equal(phone.text(".question"), "Kari: remember how many times you pass");

  await phone.tap(0, 2, 3, 1, 2);

  assert.equal(
    phone.text(".fan-tan-lines"),
    "Kari 2 passes + 0 cards = 2 Per 3 passes + 2 cards = 5 Ola 4 passes + 3 cards = 7 Liv 2 passes + 1 card = 3",
  );
  assert.equal(phone.text(".worked-out"), "3 passes 4 passes 2 passes");
  assert.ok(phone.has("Per: 3 passes (worked out)") && phone.has("Kari starts"));
});

test("any player's passes will do", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1);

  await phone.tapCell("Per", "Fan Tan");
  assert.equal(phone.text(".question"), "How many times did Per pass?");
  await phone.tap("Someone else remembers");
  await phone.tapKey("Ola");
  await phone.tap(4, "Save");

  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("someone who remembers otherwise is offered the repairs", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, 2, /^Per: 3 passes/, 4, "Save");
  assert.equal(phone.text(".wrong"), "The passes and cards left do not fit the order of turns");
  assert.ok(phone.has("Per has a pass too many") && phone.has("Save anyway"));

  await phone.tap("Go by what Per says", "Save");

  const { counts, unchecked } = await savedRound(group, game);
  assert.deepEqual([counts.passes, unchecked], [[3, 4, 5, 3], false]);
});

test("another starter gives other passes", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, 2, "Kari starts");
  await phone.tapKey("Liv");
  await phone.tap("Save");

  const { counts, starter } = await savedRound(group, game);
  assert.deepEqual([counts.passes, starter], [[2, 3, 4, 3], 3]);
});

test("if nobody counted the order is right, and the round is unchecked until someone remembers", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, "Nobody counted");
  assert.match(phone.text(".note"), /^Nobody counted/);
  await phone.tap("Save");
  const { points, unchecked } = await savedRound(group, game);
  assert.deepEqual([points, unchecked], [[0, 3, 5, 1], true]);

  await phone.tapCell("Kari", "Fan Tan");
  await phone.tap(/^Kari: 0 passes/, 2, "Save");

  const mended = await savedRound(group, game);
  assert.deepEqual([mended.counts, mended.unchecked], [FAN_TAN, false]);
});

test("counts that no game can give are refused in plain words", async () => {
  const { group, game, phone } = await atFanTan();

  await phone.tap(0, 0);
  assert.equal(phone.text(".wrong"), "Only one can have gone out, with 0 cards");
  await phone.tap("Undo", "Undo", 1, 2, 3, 1, "Save");
  assert.equal(phone.text(".wrong"), "One must have gone out, with 0 cards");
  await phone.tapCell("Liv", "Fan Tan");
  await phone.tap(0, 0, "Save");
  assert.equal(phone.text(".wrong"), "With those cards left, Kari passed at least once");
  await phone.tap("Other numbers", "Other numbers", "Other numbers", 50, "Save");
  assert.equal(phone.text(".wrong"), "Kari cannot have passed that often");

  assert.equal((await savedRound(group, game)).counts, null);
});

test("someone who sits out is not asked, and gets a stand-in score", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tapName("Kari");
  await phone.tap("Sits out Fan Tan");
  assert.equal(phone.text(".question"), "Per: remember how many times you pass");

  await phone.tap(0, 2, 4, 1, "Save");

  // Per held 18 cards and had 19 turns. The others held 17, and had 18.
  assert.deepEqual((await savedRound(group, game)).counts.passes, [null, 1, 3, 5]);
  assert.deepEqual(phone.row("Fan Tan"), ["(5)", "1", "5", "9"]);
});

test("with extra turns everyone is asked for their passes", async () => {
  const { group, game, phone } = await underHouseRules(1, 1, { fantan_extra_turn: true });
  assert.equal(phone.text(".question"), "Everyone: remember how many times you pass");

  await phone.tap(0, 2, 3, 1);
  assert.equal(phone.has("Nobody counted"), false);
  await phone.tap(5, 0, 1, 2, "Save");

  assert.deepEqual((await group.fetch(game)).totals, [5, 2, 4, 3]);
});

test("a line shows another price, and passes that cost nothing are not asked for", async () => {
  const dear = await underHouseRules(5, 1);
  await dear.phone.tap(0, 2, 3, 1, 2);
  assert.match(dear.phone.text(".fan-tan-lines"), /Per 3 passes × 5 \+ 2 cards = 17/);

  const { group, game, phone } = await underHouseRules(0, 2);
  await phone.tap(0, 2, 3, 1, "Save");
  const { totals, rounds } = await group.fetch(game);
  assert.deepEqual([totals, rounds[0].unchecked], [[0, 4, 6, 2], true]);
});

test("the pad stays on a count that cannot be right", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 0);
  assert.equal(phone.text(".question"), "How many cards has Per left?");
  await phone.tap(2, 3, 0, 1, 2, "Save");
  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("the order is not said to be right if nobody counted and someone absent gets 0", async () => {
  const { phone } = await atFanTan({ rules: { preset: "femkamp", absent_score: "zero" } });
  await phone.tapName("Kari");
  await phone.tap("Sits out Fan Tan", 0, 2, 4, "Nobody counted");
  assert.match(phone.text(".note"), /Whoever sits out may be placed wrong/);
});

test("a round that is opened again shows what was worked out, and follows another starter", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, "Someone else remembers");
  await phone.tapKey("Ola");
  await phone.tap(4, "Save");

  await phone.tapCell("Per", "Fan Tan");
  assert.equal(phone.text(".worked-out"), "2 passes 3 passes 2 passes");
  await phone.tap("Kari starts");
  await phone.tapKey("Per");
  assert.equal(phone.text("#sync"), "The correction is not saved");
  await phone.tap("Save");

  assert.deepEqual((await savedRound(group, game)).counts.passes, [1, 3, 4, 2]);
});
