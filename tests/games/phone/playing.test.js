import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NAMES,
  REFERENCE_ROUNDS,
  REFERENCE_TOTALS,
  serverForTheseTests,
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
