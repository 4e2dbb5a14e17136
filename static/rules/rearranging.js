// Other seats, dealers or rules for a game in play.

/** @import { Command, Round, RoundState, State } from "./types.js" */
/** @import { Try } from "./entries.js" */
import { begunRounds, keepingDealers, keepingPlayers } from "./begun.js";
import { kindOf } from "./deal.js";
import { fitted, requireSeats, requireTable } from "./entries.js";
import { withMarks } from "./marks.js";
import { reworked } from "./reworking.js";
import { blankRound, freeRoundId } from "./starting.js";
import {
  agree,
  atTheTable,
  attempt,
  circle,
  dealings,
  entered,
  heirsOf,
  inLaps,
  inOneLap,
  insist,
  inTurn,
  isEmpty,
  isFinished,
  keyed,
  present,
  Refused,
  roundAt,
  same,
  withCleared,
  withIds,
  without,
  withRound,
} from "./state.js";

/** @param {State} game @param {Command} command */
export function join(game, command) {
  const [{ seats }, { player, before }] = [game, command];
  if (seats.includes(player))
    return withTable(game, command, { left: without(game.left, [player]) });
  insist(!isFinished(game), "finished");
  const at = seats.includes(before) ? seats.indexOf(before) : seats.length;
  return withTable(game, command, { seats: [...seats.slice(0, at), player, ...seats.slice(at)] });
}

/** @param {State} game @param {Command} command */
export function leave(game, command) {
  const { player } = command;
  insist(game.seats.includes(player), "table_changed");
  if (game.left.includes(player)) return game;
  insist(!isFinished(game), "finished");
  return withTable(game, command, { left: [...game.left, player] });
}

/** Until a round is entered, the number of laps follows who is at the table. @param {State} game @param {Command} command @param {Partial<State>} table */
function withTable(game, command, table) {
  let changed = { ...game, ...table };
  changed = { ...changed, successors: heirsOf(changed) };
  requireTable(present(changed), changed.seats);
  const begun = begunRounds(game, command.begun);
  if (command.after_begun) changed = keepingPlayers(game, changed, begun, command.player);
  changed = keepingDealers(game, changed, begun);
  return underRules(changed, changed, begun);
}

/** @param {State} game @param {Command} command */
export function setDealer(game, { round, dealer, unchecked }) {
  let changed = redealt(game, round, dealer);
  for (const id of entered(game)) {
    if (!same(changed.rounds[id], game.rounds[id])) changed = rechecked(changed, id, unchecked);
  }
  return changed;
}

/** @param {State} game @param {Command} command @returns {State} */
export function rearrange(game, command) {
  const { takeovers = {}, seats, rules, first_dealer, unchecked, clears } = command;
  for (const [old, heir] of Object.entries(takeovers)) game = takenOver(game, old, heir);
  const begun = begunRounds(game, command.begun);
  game = keepingDealers(game, reseated(game, seats ?? game.seats), begun);
  if (first_dealer) game = redealt(game, game.order[0], first_dealer);
  let changed = underRules(game, { ...game, rules: rules ?? game.rules }, begun);
  changed = keepingDealers(game, changed, begun);

  /** @type {Record<string, Refused | null>} */
  const lost = {};
  for (const id of entered(game)) {
    const result = changed.rounds[id]
      ? attempt(() => rechecked(changed, id, unchecked, true))
      : null;
    if (result && !(result instanceof Refused)) changed = result;
    else lost[id] = result;
    if (result instanceof Refused) changed = withCleared(changed, id);
  }
  const agreed = withIds(clears ?? {}, takeovers);
  if (!Object.keys(lost).every((id) => agree(agreed[id], game.rounds[id].entry))) {
    throw new Refused("would_clear", lost);
  }
  return { ...changed, ended: game.ended && entered(changed).length > 0 };
}

/** With `ownOrder`, a round that fits only as the table sat when it was played stays so. */
function rechecked(/** @type {State} */ game, id = "", unchecked = false, ownOrder = false) {
  const { entry: stored, dealer, number } = game.rounds[id];
  if (!(stored && dealer && "counts" in stored)) return game;
  const entry = reworked(game, stored, dealer);
  const players = inTurn(circle(game), dealer, entry.players);
  /** @type {Try[]} */
  const tries = [[players, entry.starter]];
  if (ownOrder) tries.push([entry.players, entry.starter]);
  if (game.rules.fantan_starter === "left_of_dealer" && !entry.worked_out)
    tries.push([players, null]);
  const accepted = fitted(game.rules, number, entry, tries, unchecked || entry.unchecked);
  return withRound(game, id, { entry: accepted });
}

/** @param {State} game @param {string} first @param {string} dealer */
function redealt(game, first, dealer) {
  const { seats, order } = game;
  insist(game.rounds[first] && seats.includes(dealer), "table_changed");
  insist(couldDeal(game, first).includes(dealer), "has_left");
  game = withRound(game, first, { dealer });
  for (let at = order.indexOf(first) + 1; at < order.length; at++) {
    const { entry, dealer: own } = game.rounds[order[at]];
    const last = dealings(game)[order[at - 1]].dealer;
    const keeps = game.rules.each_deals_all && inOneLap(game, order[at - 1], order[at]);
    const follows =
      entry && (keeps ? last : inTurn(circle(game), last, [...entry.players, own ?? ""])[0]);
    game = withRound(game, order[at], { dealer: follows });
  }
  return game;
}

/** Someone who has left can only have dealt a round that they were there for. @param {State} game @param {string} id */
export function couldDeal(game, id) {
  const { entry, dealer } = game.rounds[id];
  if (!entry) return atTheTable(game, game.rounds[id]);
  return without(game.seats, without(game.left, [...entry.players, dealer]));
}

/** @param {State} game @param {string} old @param {string} heir */
function takenOver(game, old, heir) {
  game = { ...game, successors: heirsOf(game) };
  if (game.successors[old] === heir) return game;
  insist(game.seats.includes(old) && !game.seats.includes(heir), "table_changed");
  game = withIds(game, { [old]: heir });
  return { ...game, successors: { ...heirsOf(game), [old]: heir } };
}

/** @param {State} game @param {string[]} seats @returns {State} */
function reseated(game, seats) {
  requireSeats(seats);
  const gone = without(game.seats, seats);
  insist(isEmpty(game) || (!gone.length && seats.length === game.seats.length), "has_rounds");
  const changed = {
    ...game,
    seats,
    left: without(game.left, gone),
    adjustments: game.adjustments.filter(({ player }) => seats.includes(player)),
    rounds: keyed(game.order, (id) => withOnly(seats, game.rounds[id])),
  };
  requireTable(present(changed), seats);
  return { ...changed, successors: heirsOf(changed) };
}

/** The round with no mention of anyone who has lost their seat. @param {string[]} seats @param {RoundState} round */
function withOnly(seats, { number, dealer, absent, entry, marks = [], since_left = [] }) {
  const isSeated = (/** @type {string | null} */ player) => seats.some((each) => each === player);
  /** @type {RoundState} */
  const kept = {
    number,
    dealer: isSeated(dealer) ? dealer : null,
    absent: absent.filter(isSeated),
    entry,
  };
  if (since_left.some(isSeated)) kept.since_left = since_left.filter(isSeated);
  return withMarks(
    kept,
    marks.filter(({ player }) => isSeated(player)),
  );
}

/** Moves each round to its place in the new rules. Those dealt already stay first. @param {State} old @param {State} now @param {string[]} begun */
function underRules(old, now, begun) {
  const lapsStand = now.rules.each_deals_all && old.rules.each_deals_all && !isEmpty(old);
  const laps = lapsStand ? old.order.length / old.rules.rounds.length : present(now).length;
  const toDeal = inLaps(now.rules, laps);
  const numbers = matches(old, toDeal);
  const stay = old.order.every((id) => numbers[id] === old.rounds[id].number);
  if (stay && old.order.length === toDeal.length) return now;
  const [first] = without(old.order, entered(old));
  const inPlay = begun.includes(first) && numbers[first] ? [first] : [];
  const played = [...entered(old), ...inPlay].filter((id) => numbers[id]);
  /** @type {Record<string, RoundState>} */
  const rounds = keyed(played, (id) => ({ ...old.rounds[id], number: numbers[id] }));
  const coming = without(old.order, [...entered(old), ...inPlay]);
  const said = coming.map((id) => old.rounds[id]);
  toDeal.forEach(({ key }, at) => {
    const number = at + 1;
    const id = old.order.find((each) => numbers[each] === number);
    if (id && played.includes(id)) return;
    const deal = { ...(said.shift() ?? blankRound(number)), number };
    const marks = id ? (old.rounds[id].marks ?? []) : [];
    rounds[id ?? freeRoundId(key, { ...rounds, ...old.rounds })] = withMarks(deal, marks);
  });
  const moved = { ...now, order: Object.keys(rounds), rounds };
  const next = moved.order[played.length];
  const dealer = dealings(old)[coming[0]]?.dealer;
  const differs = !lapsStand && next && dealer && dealings(moved)[next].dealer !== dealer;
  return differs ? withRound(moved, next, { dealer }) : moved;
}

/** Each round's new number: the entered choose first, and the most alike. */
function matches(/** @type {State} */ old, /** @type {Round[]} */ toDeal) {
  /** @type {((one: Round, other: Round, samePlace: boolean) => boolean)[]} */
  const likenesses = [
    (one, other, samePlace) => samePlace && same(one, other),
    (one, other) => same(one, other),
    (one, other) => one.key === other.key && one.name === other.name,
    (one, other) => one.key === other.key && mayBeRenamed(one, other),
  ];
  /** @type {Record<string, number>} */
  const numbers = {};
  for (const choosers of [entered(old), old.order]) {
    for (const alike of likenesses) {
      for (const id of choosers.filter((each) => !numbers[each])) {
        const was = old.rounds[id].number;
        const found = toDeal.findIndex(
          (round, at) =>
            !Object.values(numbers).includes(at + 1) &&
            alike(roundAt(old.rules, was), round, at + 1 === was),
        );
        if (found >= 0) numbers[id] = found + 1;
      }
    }
  }
  return numbers;
}

/** Two names are two rounds, and in free points only the name says what was played. @param {Round} one @param {Round} other */
const mayBeRenamed = (one, other) => kindOf(one) !== "free" && !(one.name && other.name);
