// What a scorer may do next, and what may happen to their phone.

import assert from "node:assert/strict";
import { priceOn } from "./looking.js";

const GUESTS = ["Åse", "Tor", "Gunn", "Per"];
const MOST_TAPS_IN_A_ROUND = 12;

async function enterARound(scorer, taps = MOST_TAPS_IN_A_ROUND) {
  for (let tap = 0; tap < taps && (await scorer.count()); tap++);
}

const beginARound = (scorer) => enterARound(scorer, 2);

/** Whatever the screen is there for. */
async function playOn(scorer) {
  const { phone } = scorer;
  if (scorer.look().inPlay) return enterARound(scorer);
  if (phone.has("Rematch")) return scorer.start("Rematch");
  if (phone.has("Start the game")) return startWhatIsShown(scorer);
  if (await scorer.go(() => scorer.tap(/Continue$/))) return;
  return scorer.start(/^New game ./);
}

async function correctARound(scorer) {
  const round = scorer.random.pick(scorer.look().saved);
  if (round && (await scorer.tap(new RegExp(`, ${round.name}: `)))) await enterARound(scorer);
}

async function undo(scorer) {
  const { game } = scorer.look();
  const said = scorer.phone.text("#sync");
  const last = scorer.ledger.entries.findLast(({ by }) => by === scorer.name);
  if (!(await scorer.tap("Undo the last change"))) return;
  // With no signal the title bar warns of that, in place of saying what was done.
  const mayBeOfARound = /on the sheet$|corrected$|phone only$|contact|not saved$/.test(said);
  if (mayBeOfARound && last?.game === game) last.isGivenUp = true;
}

async function forSomeone(scorer, row) {
  const name = scorer.random.pick(scorer.look().names);
  const isChosen = name && (await scorer.tap(new RegExp(`^${name}( left the game)?$`), row));
  return isChosen && name;
}

const sitOutOrLeave = (scorer) => forSomeone(scorer, /^(Sits out|Plays|Leaves|Comes back)/);

async function takeOver(scorer) {
  const old = await forSomeone(scorer, /^Is replaced/);
  if (!old) return;
  const heir = scorer.random.pick(GUESTS);
  await scorer.phone.type("Name", heir);
  await scorer.tap("Take over the seat");
  if (scorer.phone.text("#complaint")) return;
  scorer.ledger.noteTakeover(old, heir);
  if (scorer.random.chance(0.5)) await join(scorer, old);
}

async function join(scorer, name = scorer.random.pick(GUESTS)) {
  if (!(await scorer.tap("Menu", "Someone joins"))) return;
  await scorer.phone.type("Name", name);
  await scorer.tap("Join now");
}

async function startWhatIsShown(scorer) {
  const { phone } = scorer;
  const [rules] = phone.text(".rules-line").split(/ · | Change rules/);
  for (const [seat, name] of scorer.random.shuffled(GUESTS).slice(0, 3).entries()) {
    await phone.type(`Player ${seat + 1}`, name);
  }
  const hasStarted = await scorer.start("Start the game");
  if (hasStarted) assert.equal(phone.text("h1"), rules);
  return hasStarted;
}

/** The price of a trick goes up, and "New game by these rules" is tapped, often on a slow line. */
async function changeTheHouseRules(scorer) {
  const { evening, phone, random } = scorer;
  if (scorer === evening.atCupTable) return;
  const { link, price } = await evening.raiseThePrice();
  if (random.chance(0.3)) return;
  if (random.chance(0.7)) await evening.setLine(scorer, "slow");
  await scorer.go(() => phone.open(link, { fromWorker: true }));
  if (!phone.has("Start the game") || phone.text("dialog")) return;
  if (await startWhatIsShown(scorer)) assert.equal(priceOn(phone), price, "the price of a trick");
}

const goHome = (scorer) =>
  scorer.evening.atCupTable !== scorer && scorer.go(() => scorer.tap("Back"));

const goBack = (scorer) => scorer.go(() => scorer.phone.back());

const reload = ({ phone }) => phone.reload({ fromWorker: true });

const changeTheLine = (scorer) =>
  scorer.evening.setLine(scorer, scorer.random.pick(["good", "good", "none", "slow", "lossy"]));

const letTimePass = ({ evening }) => evening.world.wait(10_000);

const drawTheCupAgain = ({ evening }) => evening.cup && evening.drawTheCup();

/** How often each is picked. */
export const MOVES = [
  [playOn, 14],
  [beginARound, 3],
  [correctARound, 2],
  [undo, 1],
  [sitOutOrLeave, 1],
  [takeOver, 2],
  [join, 1],
  [changeTheHouseRules, 1],
  [goHome, 1],
  [goBack, 2],
  [reload, 1],
  [changeTheLine, 5],
  [letTimePass, 1],
  [drawTheCupAgain, 1],
].flatMap(([move, weight]) => Array(weight).fill(move));
