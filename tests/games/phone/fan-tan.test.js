import assert from "node:assert/strict";
import { test } from "node:test";
import { REFERENCE_ROUNDS, serverForTheseTests, tableWith, World } from "../../support/world.js";

const server = serverForTheseTests();
const [BEFORE, FAN_TAN] = [REFERENCE_ROUNDS.slice(0, 3), REFERENCE_ROUNDS[3]];
const atFanTan = (fields) => tableWith(server, BEFORE, fields);
const savedRound = async (group, game) => (await group.fetch(game)).rounds[3];

async function tally(phone, passes) {
  for (const [name, count] of Object.entries(passes)) {
    await phone.tap(...Array(count).fill(`${name} passed`));
  }
}

/** A game of one round of Fan Tan, at those prices. */
async function underHouseRules(passes, cards, more = {}) {
  const world = new World(server);
  const group = await world.newGroup();
  const counters = [
    { counts: "passes", points: passes },
    { counts: "cards_left", points: cards },
  ];
  const { id } = await group.saveHouseRules({ name: "Kabal", rounds: [{ counters }], ...more });
  const game = await group.start({ rules: { house_rules: id }, first_dealer: 3 });
  return { group, game, phone: await world.newPhone(group.keeper_key, game.url) };
}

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
  assert.deepEqual([totals, rounds[0].unchecked], [[0, 4, 6, 2], false]);
});

test("passes can be counted as we play, and the phone remembers that", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap("Count passes as we play");
  await tally(phone, { Kari: 2, Per: 4, Ola: 4, Liv: 3 });
  await phone.tap("Undo", "One pass fewer for Per");
  await phone.reload();

  await phone.tap("Kari went out");
  assert.equal(phone.text(".question"), "Do the cards left match the hands?");
  await phone.tap("Save");

  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("a hand that differs from the tally is offered the repairs", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap("Count passes as we play");
  await tally(phone, { Kari: 2, Per: 2, Ola: 4, Liv: 2 });

  await phone.tap("Kari went out", "One card more for Per", "Per is a pass short", "Save");

  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("changing between the two ways loses nothing", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap("Count passes as we play");
  await tally(phone, { Kari: 2, Per: 3, Ola: 4, Liv: 2 });

  await phone.tap("Count afterwards");
  assert.deepEqual(phone.row("Fan Tan"), ["••", "•••", "••••", "••"]);
  await phone.tap(0, 2, "Count passes as we play", "Count afterwards", 3, 1);
  assert.equal(phone.text(".note"), "The tally says 2");
  await phone.tap(2, "Save");

  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("passes from several phones make one tally, also on a bad line", async () => {
  const { world, group, game, phone } = await atFanTan();
  const other = await world.newPhone(group.keeper_key, game.url);
  const watcher = await world.newPhone(group.viewer_key, game.url);
  for (const each of [phone, other]) await each.tap("Count passes as we play");
  const sound = phone.line;
  phone.line = async (url, _options, send) => {
    const answer = await send();
    if (url.endsWith("/commands")) throw new TypeError("the answer was lost");
    return answer;
  };

  await other.loseSignal();
  await tally(phone, { Kari: 2, Per: 1, Ola: 4 });
  await tally(other, { Per: 2, Liv: 2 });
  phone.line = sound;
  await world.wait(10_000);
  await other.regainSignal();

  for (const each of [phone, other, watcher]) {
    assert.deepEqual(each.row("Fan Tan"), ["••", "•••", "••••", "••"]);
  }
  await other.tap("Kari went out", "Save");
  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
  assert.match(phone.text(".briefing"), /Grand/);
});

test("in the middle of the table everyone taps their own, and can take it back", async () => {
  const { phone } = await atFanTan();
  await phone.tap("Count passes as we play", "Everyone taps");
  assert.deepEqual(
    ["bottom", "left", "top", "right"].map((side) => phone.text(`.${side}`).match(/(\w+) 0 −$/)[1]),
    ["Kari", "Per", "Ola", "Liv"],
  );

  await phone.tap(
    "Ola passed",
    "Liv passed",
    "Ola passed",
    "One pass fewer for Liv",
    "Someone is out",
  );

  assert.deepEqual(phone.row("Fan Tan"), ["", "", "••", ""]);
});

test("undoing a takeover keeps the passes", async () => {
  const { phone } = await atFanTan();
  await phone.tap("Count passes as we play");
  await tally(phone, { Per: 3 });
  await phone.tapName("Per");
  await phone.tap("Is replaced");
  await phone.type("Name", "Åse");
  await phone.tap("Take over the seat");
  assert.deepEqual([phone.sheet[0][2], phone.row("Fan Tan")[1]], ["Åse", "•••"]);

  await phone.tap("Undo the last change");

  assert.deepEqual([phone.sheet[0][2], phone.row("Fan Tan")[1]], ["Per", "•••"]);
});
