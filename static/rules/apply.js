// The one way that a game changes.

/** @import { Command, Counted, State } from "./types.js" */
import { fitted, requirePlayable, requireSoundButForCounts, requireTable } from "./entries.js";
import { markPass, unmarkPass } from "./marks.js";
import { requirePricesKept } from "./prices.js";
import { join, leave, rearrange, setDealer } from "./rearranging.js";
import { reworked } from "./reworking.js";
import {
  agree,
  circle,
  dealings,
  entered,
  inOneLap,
  insist,
  inTurn,
  isFinished,
  patched,
  same,
  withCleared,
  withRound,
} from "./state.js";
import { undo } from "./undoing.js";

/** The game after the command, or it throws `Refused`. @param {State} game @param {Command} command */
export function apply(game, command) {
  insist(!game.deleted || ["delete", "restore", "undo"].includes(command.kind), "deleted");
  insist(Object.hasOwn(STEPS, command.kind));
  const changed = STEPS[command.kind](game, command);
  // These must be quick, and check in full the little that they change.
  if (!["enter", "mark_pass", "unmark_pass"].includes(command.kind))
    requireSoundButForCounts(changed);
  if (["join", "rearrange"].includes(command.kind)) requirePricesKept(game, changed);
  return changed;
}

/** @param {State} game @param {string} id */
function roundOf(game, id) {
  insist(game.rounds[id], "table_changed");
  return game.rounds[id];
}

/** @param {State} game @param {string} player */
const requireSeated = (game, player) => insist(game.seats.includes(player), "table_changed");

/** Someone who has come or gone since may move the deal, but not in a round that is played. @param {State} game @param {string} round @param {Counted} typed */
function dealerOf(game, round, typed) {
  const [dealing, own] = [dealings(game)[round], typed.worked_out?.dealer];
  const isAnotherTable = !same([...typed.players].sort(), [...dealing.players].sort());
  return own && isAnotherTable && game.seats.includes(own) ? own : dealing.dealer;
}

/** Where the dealer chooses, it is dealt before the others on offer. @param {State} game @param {string} id */
function chosen(game, id) {
  const order = [...game.order];
  for (let at = order.indexOf(id); game.rules.dealer_chooses && at; at--) {
    const before = order[at - 1];
    if (game.rounds[before].entry || !inOneLap(game, before, id)) break;
    order.splice(at - 1, 2, id, before);
    game = withRound(game, before, { dealer: null });
  }
  return { ...game, order };
}

/** @param {State} game @param {Command} command */
function sit(game, { kind, round, player }) {
  const { entry, absent } = roundOf(game, round);
  const sitsOut = kind === "sit_out";
  requireSeated(game, player);
  insist(!entry || sitsOut !== entry.players.includes(player), "round_changed");
  const resting = game.seats.filter((id) => (id === player ? sitsOut : absent.includes(id)));
  return entry ? game : withRound(game, round, { absent: resting });
}

/** @param {Record<string, any>} now @param {Record<string, any>} wanted @param {Record<string, any>} seen */
const overwritesUnseen = (now, wanted, seen) =>
  Object.keys(seen).some(
    (name) => name in wanted && !same(now[name], wanted[name]) && !same(now[name], seen[name]),
  );

/** @type {Record<string, (game: State, command: Command) => State>} */
const STEPS = {
  enter(game, { round, entry: typed, replaces }) {
    const stored = roundOf(game, round);
    requireTable(typed.players, game.seats);
    insist(agree(stored.entry, replaces) || agree(stored.entry, typed), "round_changed");
    insist(!game.ended || stored.entry, "finished");
    const dealer = dealerOf(game, round, typed);
    typed = reworked(game, typed, dealer);
    /** @type {import("./entries.js").Try[]} */
    const tries = [
      [inTurn(circle(game), dealer, typed.players), typed.starter],
      [typed.players, typed.starter],
    ];
    const entry = fitted(game.rules, stored.number, typed, tries, typed.unchecked);
    if (same(entry, stored.entry)) return game;
    requirePlayable(game.rules, entry);
    const dealt = stored.entry ? game : chosen(game, round);
    const saved = { number: stored.number, dealer, absent: [], entry };
    return patched(dealt, { rounds: { [round]: saved }, given_up: false });
  },
  clear(game, { round, replaces }) {
    const { entry } = roundOf(game, round);
    if (!entry) return game;
    insist(agree(entry, replaces), "round_changed");
    return { ...withCleared(game, round), ended: false };
  },
  mark_pass: markPass,
  unmark_pass: unmarkPass,
  set_dealer: setDealer,
  rearrange(game, command) {
    insist(!overwritesUnseen(game, command, command.replaces ?? {}), "table_changed");
    return rearrange(game, command);
  },
  join,
  leave,
  sit_out: sit,
  sit_in: sit,
  adjust(game, { adjustment }) {
    requireSeated(game, adjustment.player);
    const byId = new Map([...game.adjustments, adjustment].map((each) => [each.id, each]));
    return { ...game, adjustments: [...byId.values()] };
  },
  take_back: (game, { adjustment }) => ({
    ...game,
    adjustments: game.adjustments.filter(({ id }) => id !== adjustment),
  }),
  describe(game, { details, replaces = {} }) {
    insist(!overwritesUnseen(game, details, replaces), "details_changed");
    return { ...game, ...details };
  },
  end(game) {
    if (isFinished(game)) return game;
    insist(entered(game).length, "nothing_entered");
    return { ...game, ended: true, given_up: false };
  },
  give_up(game) {
    insist(!isFinished(game), "finished");
    return { ...game, given_up: true };
  },
  resume: (game) => ({ ...game, ended: false, given_up: false }),
  delete: (game) => ({ ...game, deleted: true }),
  restore: (game) => ({ ...game, deleted: false }),
  undo,
};
