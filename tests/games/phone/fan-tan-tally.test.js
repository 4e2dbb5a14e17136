import assert from "node:assert/strict";
import { test } from "node:test";
import { FAN_TAN, PASSES, savedRound, tablesOn, tally } from "../../support/fan-tan.js";
import { serverForTheseTests } from "../../support/world.js";

const { atFanTan, underHouseRules } = tablesOn(serverForTheseTests());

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
  assert.equal(phone.text(".question"), "11 passes are tallied");
  await phone.tap(0, 2, "Count passes as we play", "Count afterwards", 3, 1);
  assert.equal(phone.has("Nobody counted"), false);
  await phone.tap("Save");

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

/** Two phones that both count passes as they play. */
async function twoTallies(fields) {
  const table = await atFanTan(fields);
  const other = await table.world.newPhone(table.group.keeper_key, table.game.url);
  for (const each of [table.phone, other]) {
    if (each.text(".question").startsWith("Who has the seven")) await each.tapKey("Kari");
    await each.tap("Count passes as we play");
  }
  return { ...table, other };
}

test("cards typed afterwards are checked against another phone's tally", async () => {
  const { group, game, phone, other } = await twoTallies();
  await tally(other, PASSES);

  await phone.tap("Count afterwards", 0, 3, 3, 1, "Save");
  assert.equal(phone.text(".wrong"), "The passes and cards left do not fit the order of turns");
  await phone.tap(/^Per: 3 cards/, 2, "Save");

  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("a tally that was given up can be left out", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap("Count passes as we play", "Per passed", "Count afterwards");
  await phone.tap(0, 2, 3, 1, "Leave the tally out", 2, "Save");
  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("who went out, and the cards that are typed, last through any change of way", async () => {
  const { phone } = await atFanTan();
  await phone.tap(0, 2, 3, "Count passes as we play", "Kari went out", "Count afterwards");
  assert.deepEqual(phone.row("Fan Tan"), ["", "2", "3", ""]);
  await phone.tap("Count passes as we play", "Liv went out", "Count afterwards");
  assert.deepEqual(phone.row("Fan Tan"), ["", "2", "3", "0"]);
});

test("once passes are typed, there is no tally to change to", async () => {
  const { phone } = await atFanTan();
  await phone.tap(0, 2, 3, 1, 2, /^Per: 2 cards/);
  assert.equal(phone.has("Count passes as we play"), false);
});

test("Undo takes back a pass only where the tally is seen, and exactly that one", async () => {
  const { phone } = await atFanTan();
  await phone.tap("Count passes as we play", "Per passed", "Count afterwards", 0, "Undo", "Undo");
  assert.deepEqual(phone.row("Fan Tan"), ["", "•", "", ""]);

  await phone.tap("Count passes as we play", "One pass fewer for Per", "Undo", "Undo");
  assert.deepEqual(phone.row("Fan Tan"), ["", "", "", ""]);
});

test("a double tap on a name is one pass", async () => {
  const { phone } = await atFanTan();
  await phone.tap("Count passes as we play", "Per passed");
  phone.press(phone.control("Per passed"), { isQuick: true });
  assert.deepEqual(phone.row("Fan Tan"), ["", "•", "", ""]);
});

test("when someone is out, a tap on a name says who, and there is a way back", async () => {
  const { group, game, phone } = await atFanTan();
  await phone.tap("Count passes as we play");
  await tally(phone, PASSES);
  for (const back of ["Nobody is out yet", "Undo"]) {
    await phone.tap("Save", back);
    assert.equal(phone.text(".question"), "Tap whoever says pass");
  }

  await phone.tap("Everyone taps", "Someone is out");
  assert.deepEqual([phone.text(".question"), phone.has("Kari passed")], ["Who went out?", false]);
  await phone.tap("Kari went out", "Save");

  assert.deepEqual((await savedRound(group, game)).counts, FAN_TAN);
});

test("with extra turns the tally asks for the cards", async () => {
  const { group, game, phone } = await underHouseRules(1, 1, { fantan_extra_turn: true });
  await phone.tap("Count passes as we play", "Per passed", "Kari went out", "Save");
  assert.equal(phone.text(".question"), "How many cards has Per left?");
  await phone.tap(2, 3, 4, "Save");
  assert.deepEqual((await group.fetch(game)).totals, [0, 3, 3, 4]);
});

test("passes that arrive after another phone's Save are told of, and a tap opens the round", async () => {
  const { phone, other } = await twoTallies();
  await other.loseSignal();
  await tally(other, { Ola: 2 });
  await tally(phone, { ...PASSES, Ola: 2 });
  await phone.tap("Kari went out", "Save");

  await other.regainSignal();
  await other.reload();
  await other.tap(/^Another phone saved Fan Tan, perhaps without the passes tapped here/);

  assert.match(other.text(".correcting"), /^Correcting Fan Tan/);
  assert.deepEqual([phone.text(".notices"), other.text(".notices")], ["", ""]);
});

test("passes that waited with their own Save, or were taken back, are not told of", async () => {
  const { phone, other } = await twoTallies();
  for (const each of [phone, other]) await each.loseSignal();
  await other.tap("Ola passed", "Undo");
  await tally(phone, PASSES);
  await phone.tap("Kari went out", "Save");
  for (const each of [phone, other]) await each.regainSignal();
  assert.deepEqual([phone.text(".notices"), other.text(".notices")], ["", ""]);
});

test("a phone that only said who started and who went out goes on when another saves", async () => {
  const { phone, other } = await twoTallies({ rules: { preset: "femkamp-classic" } });
  await tally(other, PASSES);
  await other.tap("Kari went out");
  await phone.tap("Kari went out", "Save");
  assert.match(other.text(".briefing"), /Grand/);
});
