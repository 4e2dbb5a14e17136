// A whole game as plain JSON. Like all in this folder, it is the copy of a file in
// scorekeeper/rules/, which gives the reasons. tests/test_javascript.py holds them equal.

/** @import { Entry, Patch, RoundState, Rules, State } from "./types.js" */

export const FEWEST_FOR_DEALER_TO_SIT_OUT = 4;
export const MAX_DEALS = 64;

/** A command or an entry that does not fit. */
export class Refused extends Error {
  /** @param {string} reason @param {Record<string, Refused | null>} [lost] */
  constructor(reason, lost) {
    super(reason);
    this.lost = lost;
  }
}

/** @param {unknown} holds @param {string} [reason] */
export function insist(holds, reason = "unsound") {
  if (!holds) throw new Refused(reason);
}

/** The result, or the refusal in its place. @template T @param {() => T} job */
export function attempt(job) {
  try {
    return job();
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}

/** For JSON values. @param {any} one @param {any} other @returns {boolean} */
export const same = (one, other) =>
  one === other ||
  (one instanceof Object &&
    other instanceof Object &&
    Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key])));

/** @template T @param {string[]} keys @param {(key: string, at: number) => T} valueFor */
export const keyed = (keys, valueFor) =>
  Object.fromEntries(keys.map((key, at) => [key, valueFor(key, at)]));

/** @param {string[]} list @param {(string | null)[]} unwanted */
export const without = (list, unwanted) => list.filter((each) => !unwanted.includes(each));

/** Every round that is to be dealt. @param {Rules} rules @param {number} players */
export function inLaps({ rounds, each_deals_all }, players) {
  const toDeal = Array.from({ length: each_deals_all ? players : 1 }, () => rounds).flat();
  insist(toDeal.length <= MAX_DEALS, "too_many_deals");
  return toDeal;
}

/** @param {Rules} rules @param {number} number */
export const lapOf = ({ rounds }, number) => Math.floor((number - 1) / rounds.length);

/** @param {State} game @param {string} one @param {string} other */
export const inOneLap = ({ rules, rounds }, one, other) =>
  lapOf(rules, rounds[one].number) === lapOf(rules, rounds[other].number);

/** @param {Rules} rules @param {number} number */
export const roundAt = ({ rounds }, number) => rounds[(number - 1) % rounds.length];

/** Whichever total wins, less of this is better. @param {Rules} rules @param {number} points */
export const cost = ({ wins }, points) => (wins ? -points : points);

/** @param {State} game */
export const present = (game) => without(game.seats, game.left);

/** Those who can deal or play a round that is not entered. @param {State} game @param {RoundState} round */
export const atTheTable = (game, { since_left = [] }) =>
  without(game.seats, without(game.left, since_left));

/** Who has taken over from whom. It ends when the old player sits down again. @param {State} game */
export const heirsOf = ({ seats, successors }) =>
  Object.fromEntries(
    Object.entries(successors).filter(
      ([old, heir]) => !seats.includes(old) && seats.includes(heir),
    ),
  );

/** The seats in the direction of play. @param {State} game */
export const circle = ({ rules, seats }) =>
  rules.counter_clockwise ? [...seats].reverse() : seats;

/** Round the circle, from the seat after the dealer's. @param {string[]} seats @param {string} dealer @param {string[]} players */
export function inTurn(seats, dealer, players) {
  const first = seats.indexOf(dealer) + 1;
  return [...seats.slice(first), ...seats.slice(0, first)].filter((id) => players.includes(id));
}

/** Who deals and who plays, for each round's id. @param {State} game */
export function dealings(game) {
  const { rules } = game;
  const seats = circle(game);
  let dealer = seats[seats.length - 1];
  /** @type {(string | null)[]} */
  const keepsTheDeal = [];
  return keyed(game.order, (id) => {
    const { number, dealer: own, entry, absent } = game.rounds[id];
    const here = atTheTable(game, game.rounds[id]);
    const sitsOut = rules.dealer_sits_out && here.length >= FEWEST_FOR_DEALER_TO_SIT_OUT;
    const lap = lapOf(rules, number);
    const named = own ?? keepsTheDeal[lap];
    const stands = named && (entry || here.includes(named));
    dealer = stands ? named : inTurn(seats, named ?? dealer, here)[0];
    keepsTheDeal[lap] = rules.each_deals_all || (rules.dealer_chooses && !entry) ? dealer : null;
    const playing = without(here, [...absent, sitsOut ? dealer : null]);
    return { dealer, players: entry?.players ?? inTurn(seats, dealer, playing) };
  });
}

/**
 * An entered round without its entry, ready to be entered again for the same players.
 * @param {State} game @param {string} id
 */
export function withCleared(game, id) {
  const { number, dealer, entry } = game.rounds[id];
  const played = /** @type {Entry} */ (entry).players;
  /** @type {RoundState} */
  const emptied = { number, dealer, absent: [], entry: null };
  const sinceLeft = game.left.filter((each) => played.includes(each) || each === dealer);
  if (sinceLeft.length) emptied.since_left = sinceLeft;
  const resting = game.rules.dealer_sits_out ? dealer : null;
  emptied.absent = without(atTheTable(game, emptied), [...played, resting]);
  return patched(game, { rounds: { [id]: emptied } });
}

/** @param {State} game */
export const entered = (game) => game.order.filter((id) => game.rounds[id].entry);

/** @param {State} game */
export const isFinished = (game) =>
  entered(game).length === game.order.length || game.ended || game.stated_totals !== null;

/** @param {State} game */
export const isEmpty = (game) => !entered(game).length && !game.stated_totals;

/** What an entry says, whatever the order of the seats was. @param {Entry | null} [entry] */
export function byPerson(entry) {
  if (!entry) return {};
  const rows = "counts" in entry ? entry.counts : { "": entry.points };
  return keyed(Object.keys(rows), (key) => keyed(entry.players, (_, at) => rows[key][at]));
}

/** @param {Entry | null} [one] @param {Entry | null} [other] */
export const agree = (one, other) => same(byPerson(one), byPerson(other));

/** @param {State} game @param {Patch} patch */
export function patched(game, patch) {
  const rounds = Object.entries({ ...game.rounds, ...patch.rounds }).filter(([, round]) => round);
  return /** @type {State} */ ({ ...game, ...patch, rounds: Object.fromEntries(rounds) });
}

/** @param {State} game @param {string} id @param {Partial<RoundState>} changes */
export const withRound = (game, id, changes) =>
  patched(game, { rounds: { [id]: { ...game.rounds[id], ...changes } } });

/** The patch that makes `now` of `old`. @param {State} old @param {State} now @returns {Patch} */
export function difference(old, now) {
  /** @param {Record<string, any>} was @param {Record<string, any>} is */
  const differing = (was, is) =>
    keyed(
      Object.keys({ ...was, ...is }).filter((key) => !same(was[key], is[key])),
      (key) => is[key] ?? null,
    );
  const patch = differing(old, now);
  return patch.rounds ? { ...patch, rounds: differing(old.rounds, now.rounds) } : patch;
}

// Where players' ids stand. A new field that names a player must be listed here.
const NAME_PLAYERS = [
  "seats",
  "left",
  "absent",
  "since_left",
  "players",
  "player",
  "dealer",
  "first_dealer",
  "starter",
  "before",
];
const HAVE_PARTS = [
  "game",
  "after",
  "entry",
  "worked_out",
  "replaces",
  "details",
  "marks",
  "adjustments",
  "adjustment",
];
const BY_ROUND = ["rounds", "clears"];
const BY_PLAYER = ["stated_totals", "successors", "takeovers"];

/**
 * With some players' ids exchanged for others, and nothing else that happens to read the same.
 * For a game, a patch, a command, an entry, a player's id, or a list of any of those.
 * @template T @param {T} value @param {Record<string, string>} ids @returns {T}
 */
export function withIds(value, ids) {
  /** @param {any} part @returns {any} */
  function exchanged(part) {
    if (typeof part === "string") return Object.hasOwn(ids, part) ? ids[part] : part;
    if (Array.isArray(part)) return part.map(exchanged);
    if (part === null || typeof part !== "object") return part;
    return keyed(Object.keys(part), (name) => fieldExchanged(name, part[name]));
  }

  /** @param {string} name @param {any} field */
  function fieldExchanged(name, field) {
    if (!field) return field;
    // `take_back` has only an adjustment's own id, where `adjust` has all of it.
    const hasParts = HAVE_PARTS.includes(name) && typeof field !== "string";
    if (hasParts || NAME_PLAYERS.includes(name)) return exchanged(field);
    if (BY_ROUND.includes(name)) return keyed(Object.keys(field), (id) => exchanged(field[id]));
    if (BY_PLAYER.includes(name)) return Object.fromEntries(exchanged(Object.entries(field)));
    return field;
  }

  return Object.keys(ids).length ? exchanged(value) : value;
}
