import assert from "node:assert/strict";
import { test } from "node:test";
import { NAMES, REFERENCE_ROUNDS, serverForTheseTests, tableWith } from "../../support/world.js";

const server = serverForTheseTests();
const afterRounds = (count, fields) => tableWith(server, REFERENCE_ROUNDS.slice(0, count), fields);

async function join(phone, name) {
  await phone.tap("Menu", "Someone joins");
  await phone.type("Name", name);
  await phone.tap("Join now");
}

async function replace(phone, old, heir) {
  await phone.tapName(old);
  await phone.tap("Is replaced");
  await phone.type("Name", heir);
  await phone.tap("Take over the seat");
}

async function forPerson(phone, name, row) {
  await phone.tapName(name);
  await phone.tap(row);
}

const totalsByName = ({ players, totals }) =>
  Object.fromEntries(players.map(({ name }, seat) => [name, totals[seat]]));

test("an evening where people come and go adds up as by hand, with no signal", async () => {
  const { group, game, phone } = await afterRounds(1);
  await phone.loseSignal();

  await join(phone, "Åse");
  await phone.enter({ clubs: [2, 5, 0, 3, 3] });
  await forPerson(phone, "Ola", "Sits out Queens");
  await phone.enter({ queens: [1, 2, 0, 1] });
  await forPerson(phone, "Per", "Leaves the game");
  await forPerson(phone, "Liv", "Penalty or bonus");
  await phone.type("Points", "5");
  await phone.type("Reason, if you like", "Revoke");
  await phone.tap("Add it to the sheet", "Menu", "End the game", "End here");
  await phone.regainSignal();

  assert.deepEqual(phone.sheet, [
    ["", "Kari", "Per left the game", "Ola", "Liv", "Åse"],
    ["Pass", "3", "4", "5", "1", "(3)"],
    ["Clubs", "2", "5", "0", "3", "3"],
    ["Queens", "4", "8", "(4)", "0", "4"],
    ["Fan Tan", "", "–", "", "", ""],
    ["Grand", "", "–", "", "", ""],
    ["Revoke", "", "", "", "+5", ""],
    ["Total", "9", "17", "9", "9", "10"],
  ]);
  assert.match(phone.text("#result"), /^Kari, Ola and Liv share the win!/);
  assert.deepEqual((await group.fetch(game)).places, [1, null, 1, 1, 4]);
  await phone.tap("Back");
  assert.match(phone.text(".game-card"), /Per left the game 17/);
});

test("after a takeover, what is typed for the old player who has joined again is his", async () => {
  const { group, game, phone } = await afterRounds(1);
  await phone.tap(1, 2);

  await replace(phone, "Per", "Åse");
  await join(phone, "Per");
  await phone.tap("Before Clubs", /^The table has changed/);
  assert.deepEqual(phone.row("Clubs"), ["1", "2", "", "", ""]);
  await phone.tapCell("Per", "Clubs");
  await phone.tap(7);
  await phone.reload();
  await phone.tap(3, "Save");

  const totals = totalsByName(await group.fetch(game));
  assert.deepEqual(totals, { Kari: 4, Åse: 6, Ola: 8, Liv: 1, Per: 10 });
});

test("what is typed follows its seat through a takeover on another phone, and its undoing", async () => {
  const { world, group, game, phone } = await afterRounds(0);
  const other = await world.newPhone(group.keeper_key, game.url);
  await phone.enter(REFERENCE_ROUNDS[0]);
  await phone.tap(2, 5);

  await replace(other, "Per", "Åse");
  assert.deepEqual([phone.sheet[0][2], ...phone.row("Clubs")], ["Åse", "2", "5", "", ""]);
  assert.equal(phone.text(".notices"), "");
  await other.tap("Undo the last change");

  assert.deepEqual([phone.sheet[0][2], ...phone.row("Clubs")], ["Per", "2", "5", "", ""]);
});

test("a cleared round is entered again with someone who has since left", async () => {
  const { group, game, phone } = await afterRounds(1);
  await forPerson(phone, "Per", "Leaves the game");

  await phone.tapCell("Kari", "Pass");
  await phone.tap("Clear");
  await phone.enter({ tricks: [1, 2, 3, 7] });

  assert.deepEqual((await group.fetch(game)).totals, [1, 2, 3, 7]);
});

test("someone who has left cannot deal, takes no seat of the eight, and may come back", async () => {
  const players = [...NAMES, "Åse", "Tor", "Siv", "Jon"];
  const { phone } = await tableWith(server, [{ tricks: [1, 1, 1, 1, 1, 1, 0, 0] }], { players });
  await forPerson(phone, "Jon", "Leaves the game");

  await phone.tapName("Jon");
  assert.equal(phone.has("Deals Clubs"), false);
  await phone.tap("Close");
  await join(phone, "Eva");
  await forPerson(phone, "Jon", "Comes back");
  assert.equal(phone.text("#complaint"), "A game has 2 to 8 players");
  await phone.tap("Close");
  await forPerson(phone, "Eva", "Leaves the game");
  await forPerson(phone, "Jon", "Comes back");

  assert.deepEqual(phone.sheet[0].slice(-3), ["Siv", "Eva left the game", "Jon"]);
});

test("a rename may change only the case, and never makes two people one", async () => {
  const { group, game, phone } = await afterRounds(1, { players: ["kari", "Per", "Ola", "Liv"] });
  await forPerson(phone, "kari", "Rename");

  await phone.type("Name", "PER");
  await phone.tap("Save");
  assert.match(phone.text("#complaint"), /^Someone else is called PER/);
  await phone.type("Name", "Kari");
  await phone.tap("Save");

  assert.equal(phone.sheet[0][1], "Kari");
  assert.equal((await group.fetch(game)).players[0].name, "Kari");
});

test("a penalty counts against the player, and is taken back from its line", async () => {
  const { group, game, phone } = await afterRounds(1);
  await forPerson(phone, "Per", "Penalty or bonus");
  await phone.type("Points", "2,5");
  await phone.tap("Add it to the sheet");
  assert.match(phone.text("#complaint"), /whole number/);
  await phone.type("Points", "2");
  await phone.tap("Bonus (−)", "Add it to the sheet");
  assert.deepEqual((await group.fetch(game)).totals, [3, 2, 5, 1]);

  await phone.tap(/^Per, .*: −2$/, "Take it back");

  assert.deepEqual((await group.fetch(game)).totals, [3, 4, 5, 1]);
});

test("the deal is put right from a name, and Fan Tan is marked unchecked only when asked", async () => {
  const { world, group, game, phone } = await afterRounds(1, { players: NAMES.slice(0, 4) });
  const watcher = await world.newPhone(group.viewer_key, game.url);
  await forPerson(phone, "Liv", "Deals Clubs");
  assert.match(watcher.text(".briefing"), /Liv deals · Kari leads/);

  const three = await group.start({
    players: NAMES.slice(0, 3),
    rules: { preset: "femkamp-fantan-third" },
  });
  const fanTan = { cards_left: [0, 2, 3], passes: [2, 4, 5] };
  await group.play(three, [{ tricks: [6, 6, 5] }, { clubs: [5, 4, 4] }, fanTan]);
  await phone.open(three.url);
  await forPerson(phone, "Kari", "Dealt an earlier round");
  await phone.tap("Fan Tan");
  assert.equal((await group.fetch(three)).rounds[2].dealer, 2);
  await phone.tap(/^Change it anyway/);

  const { dealer, unchecked } = (await group.fetch(three)).rounds[2];
  assert.deepEqual([dealer, unchecked], [0, true]);
});

test("End here names the half-entered round, which then cannot reopen the game", async () => {
  const { group, game, phone } = await afterRounds(1);
  await phone.tap(2, 5, 0, "Menu", "End the game");
  assert.match(phone.text("dialog"), /Clubs is not saved, and does not count/);
  assert.equal((await group.fetch(game)).finished, false);

  await phone.tap("End here");
  assert.match(phone.text("#result"), /^Liv wins!/);
  assert.equal(phone.has("Save") || phone.has("Kari, Clubs"), false);

  await phone.tap("Menu", "Play on, or delete", "Play on", "Save");
  assert.deepEqual((await group.fetch(game)).totals, [5, 9, 5, 7]);
});

test("a game that is given up or deleted can be taken up again", async () => {
  const { group, game, phone } = await afterRounds(1);

  await phone.tap("Menu", "End the game", "Give up the game");
  assert.equal((await group.fetch(game)).given_up, true);
  await phone.tap("Play on", "Menu", "End the game", "Delete the game");
  assert.deepEqual(await group.games(), []);
  await phone.tap("Restore the game");

  assert.equal((await group.games()).length, 1);
  assert.match(phone.text(".briefing"), /Clubs/);
});

test("other seats are previewed, and both saved and half-typed counts follow their players", async () => {
  const { group, game, phone } = await afterRounds(1);
  await phone.tap(2, "Menu", "Seats and rules");
  assert.equal(phone.has("Remove player 2"), false);

  await phone.tap("Move player 2 up", "Show the new totals", "Choose again", "Show the new totals");
  assert.equal((await group.fetch(game)).players[0].name, "Kari");
  await phone.tap("Change the game");

  assert.deepEqual(phone.sheet.slice(0, 3), [
    ["", "Per", "Kari", "Ola", "Liv"],
    ["Pass", "4", "3", "5", "1"],
    ["Clubs", "", "2", "", ""],
  ]);
});

test("a form for seats that another phone has changed meanwhile changes nothing", async () => {
  const { world, group, game, phone } = await afterRounds(1);
  await phone.tap("Menu", "Seats and rules", "Move player 2 up", "Show the new totals");

  await group.call("POST", `/api/games/${game.id}/players`, { name: "Åse" });
  await world.settle();

  assert.equal(phone.text("dialog"), "Another phone has just changed this Close");
});

test("before the first round, players can be added and removed", async () => {
  const { group, game, phone } = await afterRounds(0);
  await phone.tap("Menu", "Seats and rules", "Remove player 2");
  phone.press(phone.control("Remove player 2"), { isQuick: true });
  await phone.type("Player 4", "Åse");

  await phone.tap("Åse deals first", "Save");

  const { players, rounds } = await group.fetch(game);
  assert.deepEqual(
    [players.map(({ name }) => name), rounds[0].dealer],
    [["Kari", "Ola", "Liv", "Åse"], 3],
  );
});

test("rounds that waited during a takeover go to the heir when the keeper says so", async () => {
  const { world, group, game, phone } = await afterRounds(0);
  const other = await world.newPhone(group.keeper_key, game.url);
  await phone.loseSignal();
  await phone.play(REFERENCE_ROUNDS.slice(0, 2));
  await replace(other, "Per", "Åse");

  await phone.regainSignal();
  await phone.tap("Use mine, for Åse");

  assert.deepEqual(totalsByName(await group.fetch(game)), { Kari: 5, Åse: 9, Ola: 5, Liv: 7 });
  assert.equal(phone.text(".notices"), "");
});

test("clearing a round of an ended game says that the game goes on", async () => {
  const { phone } = await afterRounds(2);
  await phone.tap("Menu", "End the game", "End here");

  await phone.tapCell("Kari", "Clubs");
  await phone.tap("Clear");

  assert.equal(phone.text("#sync"), "Clubs cleared, and the game goes on");
});
