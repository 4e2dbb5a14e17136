import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NAMES,
  REFERENCE_ROUNDS,
  serverForTheseTests,
  tableWith,
  World,
} from "../../support/world.js";

const server = serverForTheseTests();
const tricksAt = (points) => ({ counters: [{ counts: "tricks", points }] });
const DOMINO = { name: "Domino", counters: [{ counts: "place", points: [45, 20, 5, -5] }] };

async function inNewGroup() {
  const world = new World(server);
  const group = await world.newGroup();
  return { world, group, phone: await world.newPhone(group.keeper_key) };
}

async function playingBy(houseRules, players = NAMES) {
  const { world, group, phone } = await inNewGroup();
  const house = await group.saveHouseRules({ name: "Våre", ...houseRules });
  const game = await group.start({ players, rules: { house_rules: house.id } });
  await phone.open(game.url);
  return { world, group, game, house, phone };
}

const deleteHouseRules = (phone, group, house) =>
  phone.submit(`/groups/${group.id}/rules/${house.id}/delete`);

test("a new game shows its rules in one line, and starts by what that says", async () => {
  const { group, phone } = await inNewGroup();
  await phone.tap("New game", "5-kamp · queens 4 · ♥7 Change rules");

  await phone.tap(/^7-kamp/, "One point more", "The 7 of spades", "Done");
  assert.equal(phone.text(".rules-line"), "7-kamp · queens 5 · ♠7 Change rules");
  await phone.startGame(NAMES);

  const [{ rules }] = await group.games();
  assert.deepEqual(
    [rules.preset, rules.queen_points, rules.opening_seven],
    ["sjukamp", 5, "spades"],
  );
  await phone.back();
  assert.equal(phone.text("h1"), "Hytta");
});

test("known players are one tap, and a form that is not ready says why and keeps its names", async () => {
  const { world, group } = await tableWith(server);
  const phone = await world.newPhone(group.keeper_key, `/groups/${group.id}/new`);
  await phone.tap("Ola", "Start the game");
  assert.equal(phone.text("#complaint"), "It takes at least two players");
  await phone.type("Player 2", " ola");
  await phone.tap("Start the game");
  assert.match(phone.text("#complaint"), /^Ola is listed twice/);

  await phone.tap(
    "Remove player 2",
    "Liv",
    "Per",
    "Per deals first",
    "Move player 3 up",
    "Start the game",
  );

  assert.deepEqual(phone.sheet[0], ["", "Ola", "Per", "Liv"]);
  assert.match(phone.text(".briefing"), /Per deals/);
});

test("a game at half past midnight is filed under the phone's day", async (t) => {
  const { group, phone } = await inNewGroup();
  await phone.tap("New game");
  t.mock.timers.enable({ apis: ["Date"], now: Date.parse("2026-12-24T23:30Z") });
  t.mock.method(Date.prototype, "getTimezoneOffset", () => -60);

  await phone.startGame(NAMES);

  assert.equal((await group.games())[0].played_on, "2026-12-25");
});

test("house rules that the phone lacks are waited for, and so is a new edition", async () => {
  const { world, group, phone } = await inNewGroup();
  const address = (house) => `/groups/${group.id}/new?rules=${house.id}&edition=the-new-one`;
  phone.close();
  const house = await group.saveHouseRules({ name: "Våre", rounds: [tricksAt(7)] });

  for (const _phoneHasAnEdition of [false, true]) {
    const release = world.slowDown(phone, /kit$/);
    await phone.open(address(house), { fromWorker: true });
    assert.equal(phone.text("main"), "Fetching the rules…");
    await release();
    assert.match(phone.text(".rules-line"), /^Våre/);
  }
});

test("house rules that are out of reach or gone are said to be so", async () => {
  const { group, phone } = await inNewGroup();
  await phone.loseSignal();

  await phone.open(`/groups/${group.id}/new?rules=unknown`, { fromWorker: true });
  assert.match(phone.text("main"), /^Those rules are not on this phone yet/);
  await phone.regainSignal();
  assert.match(phone.text("main"), /^Those house rules have been deleted/);

  await phone.tap("Play by other rules");
  assert.match(phone.text(".rules-line"), /^5-kamp · queens 4/);
});

test("after house rules are deleted, plain 5-kamp is offered, and Rematch asks", async () => {
  const queens = { counters: [{ counts: "queens", points: -25 }] };
  const { group, house, phone } = await playingBy({ rounds: [queens], wins: "highest" });
  await phone.enter({ queens: [1, 2, 0, 1] });
  await deleteHouseRules(phone, group, house);
  await phone.open(`/groups/${group.id}/new`);
  assert.equal(phone.text(".rules-line"), "5-kamp · queens 4 · ♥7 Change rules");

  await phone.tap("Back", /^New game Kari/);
  assert.match(phone.text("dialog"), /^“Våre” has been renamed or deleted/);
  await phone.tap("The same as last time");

  assert.equal(phone.text("h1"), "Våre");
});

test("Rematch asks about house rules that have been changed", async () => {
  const { world, group, house, phone } = await playingBy({ rounds: [tricksAt(1)] });
  await phone.enter(REFERENCE_ROUNDS[0]);
  await deleteHouseRules(phone, group, house);
  await group.saveHouseRules({ name: "Våre", rounds: [tricksAt(10)] });
  await world.settle();

  await phone.tap("Rematch", "The new rules");
  await phone.enter(REFERENCE_ROUNDS[0]);

  assert.deepEqual(phone.totals, [30, 40, 50, 10]);
});

test("that the dealer sits out is shown, and does not carry into a new game", async () => {
  const players = [...NAMES, "Åse"];
  const { phone } = await tableWith(server, [], { players, rules: { dealer_sits_out: true } });
  assert.match(phone.text("#sync"), /dealer sits out/);

  await phone.tap("Back", "New game");

  assert.equal(phone.text(".rules-line"), "5-kamp · queens 4 · ♥7 Change rules");
});

test("rules with too few prices ask for the rest, at the start and for a latecomer", async () => {
  const { group, house, phone } = await playingBy({ rounds: [DOMINO], wins: "highest" });
  await phone.open(`/groups/${group.id}/new?rules=${house.id}`);
  await phone.startGame([...NAMES, "Åse"]);
  await phone.tap("Go on");
  assert.equal(phone.text("#complaint"), "Give each place a whole number from −500 to 500");
  await phone.type("Points for place 5", "−10");
  await phone.tap("Go on", "Menu", "Someone joins");
  await phone.type("Name", "Tor");
  await phone.tap("Join now");
  await phone.type("Points for place 6", "-20");
  await phone.tap("Go on");

  for (const name of ["Kari", "Per", "Ola", "Liv", "Åse"]) await phone.tapKey(name);
  await phone.tap("Save");

  assert.deepEqual((await group.games())[0].totals, [45, 20, 5, -5, -10, -20]);
});

test("in free points, minus turns the number that stands", async () => {
  const { group, game, phone } = await playingBy(
    { rounds: [{ name: "Poker", counters: [{ counts: "free" }] }] },
    ["Kari", "Per"],
  );
  await phone.tap(1, 2, 0, "Next player", "Minus", "Save");
  assert.equal((await group.fetch(game)).finished, false);
  await phone.tapCell("Per", "Poker");
  await phone.tap("Minus", 7);

  await phone.tapCell("Kari", "Poker");
  await phone.tap("Minus", "Save");

  assert.deepEqual((await group.fetch(game)).totals, [-120, -7]);
});

test("where the dealer chooses, only saving a round makes the choice final", async () => {
  const rounds = [tricksAt(-15), { counters: [{ counts: "queens", points: -25 }] }];
  const trex = { rounds, wins: "highest", dealer_chooses: true, each_deals_all: true };
  const { group, game, phone } = await playingBy(trex, ["Kari", "Per"]);
  assert.equal(phone.text(".question"), "Kari deals, and chooses");

  await phone.tap("Pass", "Cancel", "Queens", 1, "Save");
  await phone.enter({ tricks: [20, 6] });

  assert.equal(phone.text(".question"), "Per deals, and chooses");
  assert.deepEqual((await group.fetch(game)).totals, [-325, -165]);
});

test("other rules name the round that they clear, which Undo brings back", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 2));
  await group.saveHouseRules({ name: "Bare stikk", rounds: [tricksAt(2), tricksAt(-1)] });
  await phone.reload();

  await phone.tap(
    "Menu",
    "Seats and rules",
    /Change rules$/,
    /^Bare stikk/,
    "Done",
    "Show the new totals",
  );
  assert.match(
    phone.text("dialog"),
    /Will be cleared Clubs: The new rules have no place for this round/,
  );
  await phone.tap("Clear that, and change the game");
  assert.deepEqual((await group.fetch(game)).totals, [6, 8, 10, 2]);
  await phone.tap("Undo the last change");
  await world.settle();

  assert.deepEqual((await group.fetch(game)).totals, [5, 9, 5, 7]);
});

test("a round being typed stays in view when other rules give it another number", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 2));
  await phone.tap(1, 2);

  await group.call("PUT", `/api/games/${game.id}/rules`, { preset: "femkamp-fantan-third" });
  await world.settle();
  await phone.tap(0, "Save");

  assert.deepEqual((await group.fetch(game)).rounds[3].points, [4, 8, 0, 4]);
});

/** A finished game by house rules, which are then replaced by dearer ones of the same name. */
async function afterChangedRules(beforeTheChange = () => {}) {
  const table = await playingBy({ rounds: [tricksAt(1)] });
  const { world, group, game, house, phone } = table;
  await phone.enter(REFERENCE_ROUNDS[0]);
  const other = await world.newPhone(group.keeper_key, game.url);
  await beforeTheChange(other);
  await deleteHouseRules(phone, group, house);
  await group.saveHouseRules({ name: "Våre", rounds: [tricksAt(10), tricksAt(10)] });
  await world.settle();
  return { ...table, other };
}

test("two rematches by different rules are two games, each by the rules that it showed", async () => {
  const { group, phone, other } = await afterChangedRules((each) => each.loseSignal());
  await phone.tap("Rematch", "The new rules");
  await other.tap("Rematch");
  await other.enter(REFERENCE_ROUNDS[0]);

  await other.regainSignal();

  assert.deepEqual(other.totals, [3, 4, 5, 1]);
  assert.equal((await group.games()).length, 3);
});

test("two keepers who both choose the new rules play one rematch, also after giving one up", async () => {
  const { group, game, phone, other } = await afterChangedRules();
  for (const gamesInAll of [2, 3]) {
    for (const each of [phone, other]) await each.tap("Rematch");
    for (const each of [phone, other]) await each.tap("The new rules");
    assert.deepEqual([other.address, (await group.games()).length], [phone.address, gamesInAll]);

    await phone.tap("Menu", "End the game", "Give up the game");
    for (const each of [phone, other]) await each.open(game.url);
  }
});

test("Rematch knows of house rules that were changed during the game, also on a slow line", async () => {
  const { world, group, house, phone } = await playingBy({ rounds: [tricksAt(1)] });
  await deleteHouseRules(phone, group, house);
  world.slowDown(phone, /./);

  await phone.enter(REFERENCE_ROUNDS[0]);
  await phone.tap("Rematch");

  assert.match(phone.text("dialog"), /^“Våre” has been renamed or deleted/);
});

const dearerQueens = (phone) =>
  phone.tap("Menu", "Seats and rules", /Change rules$/, "One point more", "Done", "Save");

test("a change of seats leaves another phone's change of rules standing", async () => {
  const { world, group, game, phone } = await tableWith(server);
  const other = await world.newPhone(group.keeper_key, game.url);
  await other.loseSignal();
  await dearerQueens(phone);
  await other.tap("Menu", "Seats and rules", "Move player 3 up", "Save");

  await other.regainSignal();

  const { rules, players } = await group.fetch(game);
  assert.deepEqual([rules.queen_points, players[1].name], [5, "Ola"]);
});

test("seats that would drop another phone's latecomer are asked about", async () => {
  const { group, game, phone } = await tableWith(server);
  await phone.loseSignal();
  await phone.tap("Menu", "Seats and rules", "Move player 3 up", "Save");
  await group.call("POST", `/api/games/${game.id}/players`, { name: "Åse" });

  await phone.regainSignal();
  await phone.tap("Keep what is saved");

  assert.deepEqual(phone.sheet[0], ["", ...NAMES, "Åse"]);
});

test("a game that is started and changed with no signal arrives with no question", async () => {
  const { group, phone } = await inNewGroup();
  await phone.loseSignal();
  await phone.tap("New game", /Change rules$/, "One point more", /^The dealer sits out/, "Done");
  await phone.startGame(NAMES);
  await dearerQueens(phone);

  await phone.regainSignal();

  assert.equal((await group.games())[0].rules.queen_points, 6);
});
