// The one way that a game changes.

/** @import { Command, State } from "./types.js" */
import { fitted, requireSound, requireTable } from "./entries.js";
import { requirePricesKept } from "./prices.js";
import {
  agree,
  attempt,
  circle,
  dealings,
  entered,
  inOneLap,
  insist,
  inTurn,
  isFinished,
  patched,
  present,
  same,
  without,
  withRound,
} from "./state.js";

/** The game after the command, or it throws `Refused`. @param {State} game @param {Command} command */
export function apply(game, command) {
  insist(!game.deleted || ["delete", "restore", "undo"].includes(command.kind), "deleted");
  insist(command.kind in STEPS);
  const changed = STEPS[command.kind](game, command);
  if (command.kind !== "enter") requireSound(changed);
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

/**
 * rearranging.js adds its own when it is loaded, which a first round does not wait for.
 * @type {Record<string, (game: State, command: Command) => State>}
 */
export const STEPS = {
  enter(game, { round, entry: typed, replaces }) {
    const held = roundOf(game, round);
    requireTable(typed.players, game.seats);
    insist(agree(held.entry, replaces) || agree(held.entry, typed), "round_changed");
    const { dealer } = dealings(game)[round];
    /** @type {import("./entries.js").Try[]} */
    const tries = [
      [inTurn(circle(game), dealer, typed.players), typed.starter],
      [typed.players, typed.starter],
    ];
    const entry = fitted(game.rules, held.number, typed, tries, typed.unchecked);
    if (same(entry, held.entry)) return game;
    const ended = game.ended && held.entry !== null;
    const dealt = held.entry ? game : chosen(game, round);
    return { ...withRound(dealt, round, { dealer, absent: [], entry }), given_up: false, ended };
  },
  clear(game, { round, replaces }) {
    const { entry, dealer } = roundOf(game, round);
    if (!entry) return game;
    insist(agree(entry, replaces), "round_changed");
    const resting = game.rules.dealer_sits_out ? dealer : null;
    const absent = without(present(game), [...entry.players, resting]);
    return { ...withRound(game, round, { absent, entry: null }), ended: false };
  },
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
    for (const [name, held] of Object.entries(game)) {
      const isUnseen = name in details && name in replaces && !same(held, replaces[name]);
      insist(!isUnseen || same(held, details[name]), "details_changed");
    }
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
  undo(game, { before, after }) {
    const undone = patched(game, before);
    if (same(undone, game)) return game;
    const stands = same(patched(game, after), game);
    insist(stands && !attempt(() => requireSound(undone)), "changed_later");
    return undone;
  },
};
