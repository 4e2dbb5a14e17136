// Simulated evenings on the real screens and a real server. EVENINGS says how many, and FIRST the
// seed of the first. In every other one, the server is restored from a backup on the way.

import { test } from "node:test";
import { Server } from "../../support/world.js";
import { Evening } from "./evening.js";

const EVENINGS = Number(process.env.EVENINGS ?? 12);
const FIRST = Number(process.env.FIRST ?? 0);
/** They share one server, so that one restart does for them all. */
const AT_ONCE = 100;

/** Those that fail are left out of the later acts. */
async function forEach(evenings, act, failures) {
  for (const evening of evenings.filter((each) => !failures.has(each))) {
    await act(evening).catch((error) => failures.set(evening, error));
  }
}

async function playTogether(seeds) {
  const server = await new Server().start();
  const evenings = seeds.map((seed) => new Evening(server, seed));
  const failures = new Map();
  const whole = evenings.filter(({ isRestored }) => !isRestored);
  const restored = evenings.filter(({ isRestored }) => isRestored);
  await forEach(evenings, (each) => each.begin().then(() => each.play()), failures);
  const restore = server.backUp();
  await forEach(evenings, (each) => each.play(), failures);
  const playToTheEnd = (each) => each.play().then(() => each.end());
  await forEach(whole, playToTheEnd, failures);
  await server.kill();
  await restore();
  await forEach(restored, playToTheEnd, failures);
  await server.remove();
  return { evenings, failures };
}

test("every number ends up where it was shown, and no screen changes game by itself", async (t) => {
  const counts = {};
  const failed = [];
  for (let from = FIRST; from < FIRST + EVENINGS; from += AT_ONCE) {
    const length = Math.min(AT_ONCE, FIRST + EVENINGS - from);
    const { evenings, failures } = await playTogether(Array.from({ length }, (_, at) => from + at));
    for (const [what, count] of evenings.flatMap((each) => Object.entries(each.counts))) {
      counts[what] = (counts[what] ?? 0) + count;
    }
    for (const [{ seed, story }, error] of failures) {
      const lines = EVENINGS === 1 ? [...story, error.stack] : [error.message];
      console.error(`Evening ${seed}: ${lines.join("\n")}`);
      failed.push(seed);
    }
  }
  t.diagnostic(JSON.stringify(counts));
  if (failed.length) throw new Error(`Replay one with FIRST=SEED EVENINGS=1: ${failed.join(", ")}`);
});
