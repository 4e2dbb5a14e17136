import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NAMES,
  REFERENCE_ROUNDS,
  REFERENCE_TOTALS,
  serverForTheseTests,
  tableWith,
  World,
} from "../../support/world.js";

const server = serverForTheseTests();

test("the reference game takes 22 taps, and a rematch one", async () => {
  const world = new World(server);
  const group = await world.newGroup();
  const phone = await world.newPhone(group.keeper_key);
  await phone.tap("New game");
  await phone.startGame(NAMES);

  phone.taps = 0;
  await phone.play(REFERENCE_ROUNDS);

  assert.equal(phone.taps, 22);
  assert.match(phone.text("#result"), /^Kari wins!/);
  assert.deepEqual(phone.sheet, [
    ["", ...NAMES],
    ["Pass", "3", "4", "5", "1"],
    ["Clubs", "2", "5", "0", "6"],
    ["Queens", "4", "8", "0", "4"],
    ["Fan Tan", "2", "5", "7", "3"],
    ["Grand", "−6", "−3", "−2", "−2"],
    ["Total", "5", "19", "10", "12"],
  ]);
  const [saved] = await group.games();
  assert.deepEqual(saved.totals, REFERENCE_TOTALS);
  assert.deepEqual(saved.rounds[3].counts, REFERENCE_ROUNDS[3]);

  await phone.tap("Rematch");
  assert.match(phone.text(".briefing"), /Per deals · Ola leads/);
  assert.equal(phone.address, `/games/${saved.rematch_id}`);
});

test("7-kamp for three asks who holds the seven, and for the queen of clubs on her own", async () => {
  const players = ["Kari", "Per", "Ola"];
  const { group, game, phone } = await tableWith(server, [], {
    players,
    rules: { preset: "sjukamp" },
  });
  assert.match(phone.text(".briefing"), /Take out 2/);

  await phone.play([{ tricks: [6, 6, 5] }, { clubs: [13, 0, 0] }]);
  assert.equal(phone.text(".question"), "Who has the seven, and starts?");
  assert.match(phone.text(".briefing"), /Put back 2/);
  await phone.enter({ cards_left: [3, 0, 2], passes: [4] }, { starter: "Per" });
  await phone.play([{ queens: [0, 1, 3] }, { tricks: [7, 5, 5] }, { tricks: [2, 10, 5] }]);
  assert.match(phone.text(".note"), /^The queen of clubs counts here only/);
  await phone.enter({ club_queen: [0, 1, 0], other_queens: [1, 0, 2], other_clubs: [4, 4, 4] });

  const saved = await group.fetch(game);
  assert.deepEqual(phone.row("Finale"), ["8", "12", "12"]);
  assert.deepEqual(saved.rounds[2].counts, { passes: [4, 3, 4], cards_left: [3, 0, 2] });
  assert.deepEqual(phone.totals, [25, 10, 25]);
  assert.deepEqual(saved.totals, [25, 10, 25]);
});

test("the sheet fills in as counts are typed, and the rest is read out but never saved unseen", async () => {
  const { group, game, phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 2));

  await phone.tap(1, 2);
  assert.deepEqual(phone.row("Queens"), ["4", "8", "", ""]);
  assert.deepEqual(phone.totals, [9, 17, 5, 7]);
  assert.equal(phone.text(".question"), "How many queens did Ola get?");
  await phone.tap("Save", 0);

  assert.equal(phone.text("#save"), "Did Liv get 1? Save");
  assert.equal(phone.text(".worked-out"), "4");
  assert.equal((await group.fetch(game)).rounds[2].counts, null);
});

test("a wrong sum is refused until it is mended, or knowingly left unchecked", async () => {
  const { group, game, phone } = await tableWith(server);

  await phone.tap(3, 4, 5, 0, "Save");
  assert.equal(phone.text(".wrong"), "12 of 13 tricks: one is missing");
  assert.equal((await group.fetch(game)).rounds[0].counts, null);
  await phone.tap("Save anyway");

  assert.equal(phone.sheet[1][0], "Pass unchecked");
  assert.equal((await group.fetch(game)).rounds[0].unchecked, true);
});

test("Save offers Undo, which brings back what was typed", async () => {
  const { group, game, phone } = await tableWith(server);
  await phone.enter(REFERENCE_ROUNDS[0]);
  assert.equal(phone.text("#sync"), "Pass is on the sheet");
  assert.match(phone.text(".just-saved"), /^Pass/);

  await phone.tap("Undo the last change");

  assert.equal((await group.fetch(game)).rounds[0].counts, null);
  assert.equal(phone.text("#save"), "Did Liv get 1? Save");
});

test("one Undo too many takes no saved round", async () => {
  const { group, game, phone } = await tableWith(server);
  await phone.enter(REFERENCE_ROUNDS[0]);

  await phone.tap(2, "Undo", "Undo", "Undo");

  assert.deepEqual(phone.row("Clubs"), ["", "", "", ""]);
  assert.deepEqual((await group.fetch(game)).totals, [3, 4, 5, 1]);
});

test("a tap on a cell corrects it, also in a finished game", async () => {
  const { group, game, phone } = await tableWith(server, REFERENCE_ROUNDS);

  await phone.tapCell("Ola", "Pass");
  assert.equal(phone.address, `${game.url}?round=1`);
  await phone.tap(4);
  assert.equal(phone.text("#sync"), "The correction is not saved");
  await phone.tap(2, "Save");

  assert.deepEqual((await group.fetch(game)).totals, [5, 19, 9, 13]);
  assert.match(phone.text("#result"), /^Kari wins!/);
  assert.equal(phone.address, game.url);
});

test("a correction can be cancelled, and a clearing undone", async () => {
  const { group, game, phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 2));

  await phone.tapCell("Kari", "Pass");
  await phone.tap(9, "Cancel");
  assert.deepEqual(phone.row("Pass"), ["3", "4", "5", "1"]);
  await phone.tapCell("Kari", "Pass");
  await phone.tap("Clear");
  assert.deepEqual((await group.fetch(game)).totals, [2, 5, 0, 6]);
  await phone.tap("Undo the last change");

  assert.deepEqual((await group.fetch(game)).totals, [5, 9, 5, 7]);
});

test("a round in a game of totals alone leaves the totals standing", async () => {
  const { world, group, game, phone } = await tableWith(server);
  const stated_totals = Object.fromEntries(
    game.players.map(({ id }, seat) => [id, REFERENCE_TOTALS[seat]]),
  );
  await group.give(game, { kind: "describe", details: { stated_totals } });
  await world.settle();

  await phone.tapCell("Kari", "Pass");
  await phone.enter(REFERENCE_ROUNDS[0]);

  assert.deepEqual(phone.row("Pass"), ["3", "4", "5", "1"]);
  assert.deepEqual(phone.totals, REFERENCE_TOTALS);
});

test("a half-entered round survives a reload, and a look at its rules", async () => {
  const { phone } = await tableWith(server);
  await phone.tap(3, 4, "Rules");
  assert.match(phone.text("dialog"), /Follow suit if you can/);

  await phone.reload();

  assert.deepEqual(phone.row("Pass"), ["3", "4", "", ""]);
  await phone.tap("Undo");
  assert.deepEqual(phone.row("Pass"), ["3", "", "", ""]);
});

test("the second tap of a double tap does nothing, except on the pad", async () => {
  const { world, phone } = await tableWith(server);
  const quickly = (name) => phone.press(phone.control(name), { isQuick: true });

  await phone.tap(4);
  quickly(4);
  await phone.tap(4, "Save");
  quickly(2);
  await phone.tap("Menu", "Close");
  quickly(5);
  await world.settle();

  assert.deepEqual(phone.row("Pass"), ["4", "4", "4", "1"]);
  assert.deepEqual(phone.row("Clubs"), ["", "", "", ""]);
});

test("Back closes a dialog, then a correction, and only then leaves the game", async () => {
  const { world, group, game } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 1));
  const phone = await world.newPhone(group.keeper_key);
  await phone.tap(/Continue/);
  await phone.tapCell("Per", "Pass");
  await phone.tap("Menu", "More");

  await phone.back();
  assert.deepEqual([phone.text("dialog"), phone.address], ["", `${game.url}?round=1`]);
  await phone.back();
  assert.deepEqual([phone.text(".correcting"), phone.address], ["", game.url]);
  await phone.back();
  assert.equal(phone.text("h1"), "Hytta");
});

test("before the last round each is told what makes them safe", async () => {
  const { phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 4));

  const safeWith = [7, 13, 8, 9].map((tricks) => `safe with ${tricks} tricks`);
  assert.deepEqual(phone.sheet.at(-1).slice(1), safeWith);
});

test("saving, taking the lead and winning each get their moment, also for a watcher", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 3));
  const watcher = await world.newPhone(group.viewer_key, game.url);
  assert.equal(watcher.has("Save"), false);

  await phone.enter(REFERENCE_ROUNDS[3]);
  assert.match(watcher.text(".just-saved"), /^Fan Tan/);
  assert.equal(watcher.text(".takes-the-lead"), "11");
  assert.equal(watcher.staysAwake, true);
  await phone.enter(REFERENCE_ROUNDS[4]);
  assert.match(watcher.text(".just-won"), /^Kari wins!/);
  assert.equal(watcher.staysAwake, false);

  await watcher.reload();
  assert.equal(watcher.text(".just-won"), "");
});

test("the menu has five rows, and one Share holds every way to pass the result on", async () => {
  const { phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 4));
  await phone.tap("Menu");
  assert.equal(phone.controls.filter(({ around }) => around.at(-1).name === "li").length, 5);
  await phone.tap("Close");
  await phone.enter(REFERENCE_ROUNDS[4]);

  await phone.tap("Share", "Share a picture", "Share as text");

  const [{ picture }, { text }] = phone.errands;
  assert.deepEqual(picture.foot, ["Total", "5", "19", "10", "12"]);
  assert.deepEqual(
    picture.podium.map(({ name }) => name),
    ["Kari", "Ola", "Liv", "Per"],
  );
  assert.match(
    text,
    /Kari wins!\n1\. Kari 5\n2\. Ola 10\n.*Grand: Kari −6, Per −3, Ola −2, Liv −2$/s,
  );
  assert.match(phone.text("dialog"), /The text is copied/);
  assert.ok(phone.has("Read-only link") && phone.has("Log in BG Stats"));
});

test("a game with only its year is passed on with no invented day", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS);
  await group.give(game, {
    kind: "describe",
    details: { played_on: "2017-01-01", date_precision: "year" },
  });
  await world.settle();

  await phone.tap("Share", "Share as text");

  assert.match(phone.errands[0].text, /^5-kamp · 2017\n/);
  assert.equal(phone.has("Log in BG Stats"), false);
});

test("date, place and note are saved, and a day far ahead is asked about", async () => {
  const { group, game, phone } = await tableWith(server);
  await phone.tap("Menu", "More", "Date, place and note");
  await phone.type("Place", "  Hytta ");
  await phone.type("Note", "Per jukset\nigjen");
  await phone.type("Date", "2150-12-24");

  await phone.tap("Save", "Choose again");
  await phone.type("Date", "2025-12-24");
  await phone.tap("Save");

  const { played_on, place, note } = await group.fetch(game);
  assert.deepEqual([played_on, place, note], ["2025-12-24", "Hytta", "Per jukset\nigjen"]);
});
