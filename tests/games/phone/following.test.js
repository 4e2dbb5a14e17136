import assert from "node:assert/strict";
import { test } from "node:test";
import { REFERENCE_ROUNDS, serverForTheseTests, tableWith } from "../../support/world.js";

const server = serverForTheseTests();
const OTHERS = ["Åse", "Tor", "Siv", "Jon"];
const ALL_BUT_THE_LAST = REFERENCE_ROUNDS.slice(0, 4);

test("everyone goes along to the rematch, and Back leads to the result and stays there", async () => {
  const { world, group, game, phone } = await tableWith(server, ALL_BUT_THE_LAST);
  const watcher = await world.newPhone(group.viewer_key, game.url);
  await phone.enter(REFERENCE_ROUNDS[4]);
  assert.equal(watcher.has("Rematch"), false);

  await phone.tap("Rematch");
  assert.equal(watcher.address, `/games/${game.rematch_id}`);
  await watcher.back();
  await phone.enter(REFERENCE_ROUNDS[0]);

  assert.match(watcher.text("#result"), /^Kari wins!/);
});

test("another table's rematch is an offer to tap", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS);
  const theirs = await group.play(await group.start({ players: OTHERS }), REFERENCE_ROUNDS);
  const other = await world.newPhone(group.keeper_key, theirs.url);

  await other.tap("Rematch");
  assert.equal(phone.address, game.url);

  await phone.tap("On the table now: Åse, Tor, Siv and Jon");
  assert.equal(phone.address, `/games/${theirs.rematch_id}`);
});

test("an old game that is finished after a newer one shows its own winner", async () => {
  const { world, group, game, phone } = await tableWith(server, ALL_BUT_THE_LAST);
  await group.play(await group.start({ players: ["Per", "Kari", "Ola", "Liv"] }), REFERENCE_ROUNDS);
  await group.start();
  await world.settle();

  await phone.enter(REFERENCE_ROUNDS[4]);

  assert.deepEqual([phone.address, phone.text("#result").slice(0, 10)], [game.url, "Kari wins!"]);
});

test("entering a round anew in a game whose rematch is in play stays with that game", async () => {
  const { group, game, phone } = await tableWith(server, REFERENCE_ROUNDS);
  await group.start({ id: game.rematch_id });
  await phone.open(game.url);

  await phone.tapCell("Kari", "Grand");
  await phone.tap("Clear");
  await phone.enter(REFERENCE_ROUNDS[4]);

  assert.equal(phone.address, game.url);
});

test("a rematch waits for someone who is correcting", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS);
  await phone.tapCell("Kari", "Pass");

  await group.start({ id: game.rematch_id });
  await world.settle();

  assert.match(phone.text(".correcting"), /^Correcting Pass/);
});

test("a phone that slept through two games gets to the third", async () => {
  const { world, group, game, phone } = await tableWith(server, ALL_BUT_THE_LAST);
  const watcher = await world.newPhone(group.viewer_key, game.url);
  await watcher.loseSignal();

  await phone.enter(REFERENCE_ROUNDS[4]);
  await phone.tap("Rematch");
  await phone.play(REFERENCE_ROUNDS);
  await phone.tap("Rematch");
  await watcher.regainSignal();

  assert.equal(watcher.address, phone.address);
});

test("two keepers who both tap Rematch play the same game, even with no signal", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS);
  const other = await world.newPhone(group.keeper_key, game.url);
  await other.loseSignal();

  await phone.tap("Rematch");
  await other.tap("Rematch");
  await other.enter(REFERENCE_ROUNDS[0]);
  await other.regainSignal();

  assert.equal((await group.games()).length, 2);
  assert.deepEqual(phone.totals, [3, 4, 5, 1]);
});

test("two rematches that were played apart are both kept", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS);
  const other = await world.newPhone(group.keeper_key, game.url);
  await other.loseSignal();
  await other.tap("Rematch");
  await other.enter({ tricks: [13, 0, 0, 0] });
  await phone.tap("Rematch");
  await phone.play(REFERENCE_ROUNDS);

  await other.regainSignal();

  assert.equal((await group.games()).length, 3);
  assert.deepEqual(other.totals, [13, 0, 0, 0]);
  assert.notEqual(other.address, phone.address);
});

test("in a cup the last Save stays at its table, which is named, and leads to the cup", async () => {
  const { world, group } = await tableWith(server);
  const players = ["Kari", "Per", "Ola", "Liv", ...OTHERS];
  const cup = await group.call("POST", `/api/groups/${group.id}/cups`, { name: "Påsken", players });
  const { games, table_links } = await group.call("POST", `/api/cups/${cup.id}/draws`, {});
  const keeper = await world.newPhone(group.keeper_key, games[0].url);
  const atTable = await world.newPhone(new URL(table_links[games[1].id]).pathname);
  assert.equal(atTable.text("#sync"), "Påsken, table 2");
  await atTable.tapName(games[1].players[0].name);
  assert.equal(atTable.has("Leaves the game") || atTable.has("Rename"), false);
  await atTable.tap("Close");

  for (const phone of [keeper, atTable]) await phone.play(REFERENCE_ROUNDS);
  await group.call("POST", `/api/cups/${cup.id}/draws`, {});
  await world.wait(15_000);

  assert.deepEqual([keeper.address, atTable.address], [games[0].url, games[1].url]);
  for (const phone of [keeper, atTable]) {
    assert.deepEqual([phone.has("Rematch"), phone.has("To the cup")], [false, true]);
    assert.match(phone.text("#story"), /Påsken/);
  }
});

test("the group's first place starts the last line-up in one tap", async () => {
  const { world, group, game } = await tableWith(server, REFERENCE_ROUNDS);
  const phone = await world.newPhone(group.keeper_key);
  assert.equal(phone.text(".places"), "Games Standings More");

  await phone.tap("New game Kari, Per, Ola and Liv 5-kamp · queens 4 · ♥7");

  assert.equal(phone.address, `/games/${game.rematch_id}`);
  assert.match(phone.text(".briefing"), /Per deals/);
});

test("what another phone saves never changes what is being typed", async () => {
  const { world, group, game, phone } = await tableWith(server);
  await phone.tap(1, 2);

  await group.play(game, REFERENCE_ROUNDS.slice(0, 1));
  await world.settle();
  assert.deepEqual(phone.row("Pass").slice(0, 2), ["1", "2"]);

  await phone.tap(/^Another phone has changed this round/);
  assert.deepEqual(phone.row("Pass"), ["3", "4", "5", "1"]);
});
