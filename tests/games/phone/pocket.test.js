import assert from "node:assert/strict";
import { test } from "node:test";
import { NAMES, REFERENCE_ROUNDS, World } from "../../support/world.js";

async function afterOneGame() {
  const phone = await new World(null).newPocketPhone();
  await phone.startGame(NAMES);
  return phone.play(REFERENCE_ROUNDS);
}

async function savedCopy(phone) {
  await phone.open("/groups/pocket/more");
  await phone.tap("Save a copy");
  return phone.errands.at(-1).text;
}

async function read(phone, content, size = content.length) {
  await phone.open("/groups/pocket/more");
  await phone.type("Read a saved copy", { size, content });
  return phone.text("dialog");
}

async function correctPass(phone, counts) {
  await phone.open("/");
  await phone.tap(/^\d+ \w+ \d{4}/);
  await phone.tapCell("Kari", "Pass");
  await phone.tap(...counts, "Save");
}

async function totalsOf(phone) {
  await phone.open("/");
  await phone.tap(/^\d+ \w+ \d{4}/);
  return phone.totals;
}

test("it opens on one sentence, four names and Start", async () => {
  const phone = await new World(null).newPocketPhone();

  assert.match(
    phone.text("main"),
    /^You play the cards, we do the sums, and the fewest points wins\./,
  );
  assert.equal(phone.named(/^Player \d$/).length, 4);
  assert.ok(phone.text().split(" ").length <= 70);
});

test("it asks for a copy once, and has tonight's table with no server", async () => {
  const phone = await afterOneGame();
  await phone.tap("Rematch");
  await phone.play(REFERENCE_ROUNDS);
  assert.match(phone.text(".afterword"), /only copy of 2 games.*Tonight/);

  await phone.tap("Back");
  assert.equal(phone.has("Save a copy"), false);
  await phone.back();
  await phone.tap("Save a copy");

  assert.equal(phone.has("Save a copy"), false);
});

test("a name is changed in every game", async () => {
  const phone = await afterOneGame();
  await phone.tap("Rematch");
  await phone.tapName("Kari");
  await phone.tap("Rename");
  await phone.type("Name", "KARI");
  await phone.tap("Save");

  await phone.back();

  assert.match(phone.text("#result"), /^KARI wins!/);
});

test("a later copy brings its correction, and an earlier one takes none away", async () => {
  const [old, fresh] = [await afterOneGame(), await new World(null).newPocketPhone()];
  const first = await savedCopy(old);
  assert.match(await read(fresh, first, 5_000_000), /^1 game was added/);
  await correctPass(old, [0, 7]);

  assert.match(await read(fresh, await savedCopy(old)), /1 game was brought up to date/);
  assert.equal(await read(fresh, first), "0 games were added Close");

  assert.deepEqual(await totalsOf(fresh), [2, 22, 10, 12]);
});

test("a game that was corrected on both phones is asked about", async () => {
  const [one, other] = [await afterOneGame(), await new World(null).newPocketPhone()];
  await read(other, await savedCopy(one));
  await correctPass(one, [0, 7]);
  await correctPass(other, [7, 0]);

  assert.match(
    await read(other, await savedCopy(one)),
    /On this phone: .*Kari 9, .*In the file: .*Kari 2, /,
  );
  await other.tap("Use the one in the file");

  assert.deepEqual(await totalsOf(other), [2, 22, 10, 12]);
});

test("a file that is damaged, or too large, adds nothing", async () => {
  const whole = await savedCopy(await afterOneGame());
  const phone = await new World(null).newPocketPhone();

  for (const content of [
    "",
    "[]",
    whole.slice(0, -9),
    whole.replace('"tricks":[4,5,1,3]', '"tricks":[4,5,1,9]'),
  ]) {
    assert.match(await read(phone, content), /^That is not a copy saved from this app/);
  }
  assert.match(await read(phone, whole, 200e6), /^A copy is at most 100 MB/);

  assert.deepEqual(
    Object.keys(phone.storage).filter((key) => key.includes(".game.")),
    [],
  );
});
