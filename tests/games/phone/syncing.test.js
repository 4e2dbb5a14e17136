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
const [PASS, CLUBS, QUEENS] = REFERENCE_ROUNDS;
const OTHER_PASS = { tricks: [1, 1, 1, 10] };

/** The phone enters Pass with no signal, while another saves it otherwise. */
async function inConflict() {
  const table = await tableWith(server);
  await table.phone.loseSignal();
  await table.phone.play([PASS, CLUBS]);
  await table.group.play(table.game, [OTHER_PASS]);
  await table.phone.regainSignal();
  return table;
}

test("a game and its rematch play to the end with no signal, and are sent after a reload", async () => {
  const { group, phone } = await tableWith(server);
  assert.equal(phone.text("#sync"), "queens 4 · ♥7");
  await phone.loseSignal();

  await phone.play(REFERENCE_ROUNDS);
  await phone.tap("Rematch");
  await phone.enter(PASS);
  assert.equal(phone.text("#sync"), "On this phone only");
  await phone.reload({ fromWorker: true });
  await phone.regainSignal();

  const totals = (await group.games()).map((game) => game.totals);
  assert.deepEqual(totals, [[3, 4, 5, 1], REFERENCE_TOTALS]);
  assert.deepEqual(
    Object.keys(phone.storage).filter((key) => key.includes("waiting")),
    [],
  );
});

test("with no contact the table is the phone's own, and the server's pages are not risked unasked", async () => {
  const { phone } = await tableWith(server, REFERENCE_ROUNDS);
  await phone.loseSignal();

  await phone.tap("Menu", "Invite others");
  assert.match(phone.text("dialog"), /^No contact with the server/);
  await phone.tap("Stay here", "Back", "Standings");

  assert.equal(phone.leftFor, null);
  assert.match(phone.text("main"), /^This counts only the games that are on this phone.*Kari/);
});

test("a link to the server's pages is followed only once the server has answered", async () => {
  const { world, group } = await tableWith(server, REFERENCE_ROUNDS);
  const phone = await world.newPhone(group.keeper_key);
  await phone.tap("More");
  assert.equal(phone.leftFor, `/groups/${group.id}/more`);

  await phone.reload();
  world.slowDown(phone, /./);
  await phone.tap("Standings");
  await world.wait(5000);

  assert.equal(phone.leftFor, null);
  assert.match(phone.text("main"), /^This counts only the games that are on this phone/);
});

test("taps do not wait for a slow line", async () => {
  const { world, group, game, phone } = await tableWith(server);
  const release = world.slowDown(phone, /commands$/);

  await phone.play(REFERENCE_ROUNDS);
  assert.match(phone.text("#result"), /^Kari wins!/);
  await release();

  assert.deepEqual((await group.fetch(game)).totals, REFERENCE_TOTALS);
});

test("a stale token is renewed unnoticed, and a full storage is said", async () => {
  const { group, game, phone } = await tableWith(server);
  await phone.reload({ fromWorker: true });
  phone.storage.fillUp();

  await phone.enter(PASS);
  assert.deepEqual((await group.fetch(game)).totals, [3, 4, 5, 1]);
  assert.match(phone.text("#no-storage"), /storage is full or blocked/);
  await phone.loseSignal();
  await phone.enter(CLUBS);

  assert.equal(phone.text("#sync"), "Not saved: keep this page open");
});

test("the later keeper is shown both versions, and chooses", async () => {
  const choices = {
    "Use mine": [[5, 9, 5, 7]],
    "Keep what is saved": [[3, 6, 1, 16]],
    "Keep mine as a separate game": [
      [5, 9, 5, 7],
      [1, 1, 1, 10],
    ],
  };
  for (const [choice, totals] of Object.entries(choices)) {
    const { group, phone } = await inConflict();
    assert.match(phone.text(".versions"), /^Pass Yours Saved Kari, tricks 3 1 /);

    await phone.tap("Decide later", /^Something could not be saved/, choice);

    assert.deepEqual(
      (await group.games()).map((game) => game.totals),
      totals,
      choice,
    );
    assert.deepEqual([phone.totals, phone.text(".notices")], [totals[0], ""], choice);
  }
});

test("a keeper is told of a replaced entry also once the rematch has begun", async () => {
  const { world, group, game, phone } = await tableWith(server, REFERENCE_ROUNDS.slice(0, 4));
  await phone.enter(REFERENCE_ROUNDS[4]);
  await phone.tap("Rematch");

  await group.call("PUT", `/api/games/${game.id}/rounds/5`, { counts: OTHER_PASS, replaces: 1 });
  await world.settle();
  await phone.tap(/^Another phone has changed what you entered in Grand in an earlier game/);

  assert.deepEqual([phone.address, phone.text(".notices")], [game.url, ""]);
  assert.match(phone.text("#result"), /^Liv wins!/);
});

test("a round for a game that another phone has ended reopens it only when asked", async () => {
  const { group, game, phone } = await tableWith(server, [PASS]);
  await phone.loseSignal();
  await phone.enter(CLUBS);
  await group.call("POST", `/api/games/${game.id}/end`);
  await phone.regainSignal();
  assert.equal((await group.fetch(game)).finished, true);

  await phone.tap("Play on with my round");

  const { finished, totals } = await group.fetch(game);
  assert.deepEqual([finished, totals], [false, [5, 9, 5, 7]]);
});

test("entries for a deleted game hold up no other, and can bring it back", async () => {
  const { group, game, phone } = await tableWith(server);
  await phone.loseSignal();
  await phone.enter(PASS);
  await phone.tap("Back", "New game");
  await phone.startGame(NAMES);
  await phone.enter(OTHER_PASS);
  await group.give(game, { kind: "delete" });

  await phone.regainSignal();
  assert.deepEqual(
    (await group.games()).map(({ totals }) => totals),
    [[1, 1, 1, 10]],
  );
  await phone.tap(/^Something could not be saved/, "Restore the game");

  assert.deepEqual((await group.fetch(game)).totals, [3, 4, 5, 1]);
});

test("throwing away names every round that goes, and asks first", async () => {
  const { group, game, phone } = await tableWith(server);
  await phone.loseSignal();
  await phone.play([PASS, CLUBS]);
  await group.give(game, { kind: "delete" });
  await phone.regainSignal();

  await phone.tap("Throw it away");
  assert.match(
    phone.text("dialog"),
    /Pass: Kari 3, Per 4, Ola 5, Liv 1 Clubs: Kari 2, Per 5, Ola 0, Liv 6/,
  );
  await phone.tap("Cancel");
  assert.deepEqual(phone.totals, [5, 9, 5, 7]);
  await phone.tap(/^Something could not be saved/, "Throw it away", "Yes, throw it away");

  assert.match(phone.text("#result"), /^This game has been deleted/);
});

test("entries outlast a renewed link, and cannot be made a second game meanwhile", async () => {
  const { world, group, game, phone } = await tableWith(server);
  const owner = await world.newPhone(group.keeper_key);
  await phone.loseSignal();
  await phone.enter(PASS);
  const invitation = `/groups/${group.id}/share/keeper`;
  await owner.submit(`${invitation}/renew`, {}, invitation);
  const [, key] = (await (await owner.fetch(invitation)).text()).match(/\/join\/([\w-]+)/);

  await phone.regainSignal();
  assert.deepEqual(
    [phone.has("Keep mine as a separate game"), phone.has("Paste the new link")],
    [false, true],
  );
  await phone.tap("Decide later");
  assert.ok(phone.has("Leave the group"));
  await phone.join(key, game.url);

  await owner.open(game.url);
  assert.deepEqual(owner.totals, [3, 4, 5, 1]);
});

test("old games are tidied off the phone, but never one with something waiting", async () => {
  const { world, group, game, phone } = await tableWith(server);
  await phone.loseSignal();
  await phone.enter(PASS);
  const stored = JSON.parse(phone.storage[`5-kamp.2.game.${game.id}`]);
  for (let at = 0; at < 60; at++) {
    const copy = {
      ...stored,
      id: `old-${at}`,
      started_at: "2199-01-01",
      state: { ...stored.state, given_up: true },
    };
    phone.storage[`5-kamp.2.game.${copy.id}`] = JSON.stringify(copy);
  }
  world.slowDown(phone, /commands$/);
  phone.hasSignal = true;

  await phone.open(`/groups/${group.id}`);

  assert.equal(Object.keys(phone.storage).filter((key) => key.includes(".game.")).length, 51);
  assert.match(phone.text(".game-card"), /Kari3Per4/);
});

test("a server that is killed in mid-game ends with exactly what was entered", async () => {
  const { world, group, game, phone } = await tableWith(server);
  await phone.play(REFERENCE_ROUNDS.slice(0, 2));

  await server.kill();
  await phone.play(REFERENCE_ROUNDS.slice(2));
  assert.equal(phone.text("#sync"), "On this phone only");
  await server.start();
  await world.wait(10_000);

  const { totals, rounds } = await group.fetch(game);
  assert.deepEqual(
    [totals, rounds.map(({ revision }) => revision)],
    [REFERENCE_TOTALS, [1, 1, 1, 1, 1]],
  );
});

test("after a restore, what the server lacks is offered back, also if the phone has played on", async () => {
  const { world, group, game, phone } = await tableWith(server, [PASS]);
  const restore = server.backUp();
  await phone.enter(CLUBS);
  const newer = await group.play(await group.start(), [OTHER_PASS]);
  const other = await world.newPhone(group.keeper_key, newer.url);

  await server.kill();
  await phone.play([QUEENS, REFERENCE_ROUNDS[3]]);
  await restore();
  await world.wait(10_000);

  assert.match(
    phone.text("dialog"),
    /^The server has lost some of a game.*Clubs: Kari 2, Per 5, Ola 0, Liv 6/,
  );
  await phone.tap("Put them back");
  await other.tap("Put them back");
  assert.deepEqual((await group.fetch(game)).totals, [11, 22, 12, 14]);
  assert.deepEqual((await group.fetch(newer)).totals, [1, 1, 1, 10]);
});

test("putting back spares a correction that waited, and shows what it replaces", async () => {
  const { world, group, game, phone } = await tableWith(server);
  const restore = server.backUp();
  await phone.play([PASS, CLUBS, QUEENS]);
  await phone.loseSignal();
  await phone.tapCell("Kari", "Pass");
  await phone.tap(4, 3, "Save");
  await server.kill();
  await restore();
  await group.call("PUT", `/api/games/${game.id}/rounds/2`, { counts: { clubs: [13, 0, 0, 0] } });

  await phone.regainSignal();
  await world.wait(10_000);
  await phone.tap("Use mine");
  assert.match(phone.text("dialog"), /They would replace this: Clubs: Kari 13, Per 0/);
  await phone.tap("Put them back");

  assert.deepEqual((await group.fetch(game)).totals, [10, 16, 5, 11]);
});

test("what waits for a lost game never lands in one by other rules that has got its id", async () => {
  for (const [rules, games] of [
    [{ queen_points: 5 }, 2],
    [{}, 1],
  ]) {
    const world = new World(server);
    const group = await world.newGroup();
    const restore = server.backUp();
    const game = await group.start();
    const phone = await world.newPhone(group.keeper_key, game.url);
    await phone.loseSignal();
    await phone.play([PASS, CLUBS, QUEENS]);
    await server.kill();
    await restore();
    await group.start({ id: game.id, rules });

    phone.hasSignal = true;
    await phone.app.sendNow();
    await world.settle();

    assert.deepEqual([phone.totals, (await group.games()).length], [[9, 17, 5, 11], games]);
    assert.deepEqual([phone.text("dialog"), phone.text(".notices")], ["", ""]);
  }
});

test("lost rounds are not put back under other rules than they were shown by", async () => {
  const { world, group, game, phone } = await tableWith(server);
  const restore = server.backUp();
  await group.call("PUT", `/api/games/${game.id}/rules`, { queen_points: 5 });
  await world.settle();
  await phone.play([PASS, CLUBS, QUEENS]);
  await server.kill();
  await restore();
  await world.wait(10_000);

  assert.equal(phone.has("Put them back"), false);
  await phone.tap("Keep mine as a separate game");

  assert.deepEqual(phone.row("Queens"), ["5", "10", "0", "5"]);
});
