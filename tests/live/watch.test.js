import assert from "node:assert/strict";
import { test } from "node:test";
import { watch } from "../../static/live/watch.js";
import { REFERENCE_ROUNDS, serverForTheseTests, World } from "../support/world.js";

const server = serverForTheseTests();

/** Watches on a page whose clock the test moves, and whose streams the test answers. */
function watching(context) {
  const seen = { sources: [], polls: 0, events: [] };
  context.mock.timers.enable({ apis: ["setTimeout"] });
  Object.assign(globalThis, {
    document: { hidden: false },
    addEventListener() {},
    EventSource: class extends EventTarget {
      constructor() {
        super();
        seen.sources.push(this);
      }
      close() {}
    },
  });
  const onOpen = () => (data) => seen.events.push(data);
  watch("/events", onOpen, () => seen.polls++);

  function secondsUntilItOpensAgain() {
    const before = seen.sources.length;
    for (let seconds = 1; seconds < 100; seconds++) {
      context.mock.timers.tick(1000);
      if (seen.sources.length > before) return seconds;
    }
    return Infinity;
  }
  function refuse() {
    seen.sources.at(-1).onerror();
    return secondsUntilItOpensAgain();
  }
  return { seen, refuse, secondsUntilItOpensAgain };
}

test("a refused watcher asks ever less often, until it is let in", (context) => {
  const { seen, refuse } = watching(context);

  const pauses = Array.from({ length: 8 }, refuse);
  assert.equal(seen.polls, 8);
  assert.ok(pauses[0] <= 5 && pauses[2] > 5 && pauses[2] < 20, String(pauses));
  assert.ok(pauses[7] >= 20 && pauses[7] <= 30, String(pauses));

  seen.sources.at(-1).onmessage({ data: "a round" });
  assert.deepEqual(seen.events, ["a round"]);
  assert.ok(refuse() <= 5);
});

test("a stream that goes silent is opened anew, and its pulse keeps it open", (context) => {
  const { seen, secondsUntilItOpensAgain } = watching(context);
  context.mock.timers.tick(40_000);
  seen.sources[0].dispatchEvent(new Event("pulse"));

  assert.equal(secondsUntilItOpensAgain(), 50);
});

test("a phone that gets no stream sees a saved round when it asks", async () => {
  const world = new World(server);
  const polls = [];
  world.watch = ({ poll }) => {
    polls.push(poll);
    return () => {};
  };
  const group = await world.newGroup();
  const game = await group.start();
  const watcher = await world.newPhone(group.viewer_key, game.url);
  await group.play(game, REFERENCE_ROUNDS.slice(0, 1));
  await world.settle();
  assert.notDeepEqual(watcher.totals, [3, 4, 5, 1]);

  for (const poll of polls) poll();
  await world.settle();

  assert.deepEqual(watcher.totals, [3, 4, 5, 1]);
});
