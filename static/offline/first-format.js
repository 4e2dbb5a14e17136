// Carries over what waited on this phone in storage format 1, which went by seat and by name.
// It needs the server's copy of each game, so whatever cannot be asked about stays for next time.

/** @import { Action, Device, Player, Store } from "../games/types.js" */
/** @import { Command, State } from "../rules/types.js" */
import { withNewerGame } from "../games/sync/answers.js";
import { queued } from "../games/sync/outbox.js";
import { newGame } from "../rules/starting.js";
import { keyed, withRound } from "../rules/state.js";

/** @param {Store} store @param {Pick<Device, "edition" | "storage" | "request">} device */
export async function carryOverAll(store, device) {
  const storage = device.storage();
  const stored = (/** @type {string} */ start) =>
    Object.keys(storage)
      .filter((key) => key.startsWith(`5-kamp.1${device.edition.root}.${start}`))
      .sort()
      .map((key) => ({ key, value: JSON.parse(storage.getItem(key) ?? "") }));

  for (const { key, value: old } of stored("game.")) {
    const waiting = stored("waiting.").filter(({ value }) => value.game === old.id);
    const drafts = stored(`draft.${old.id}`);
    if (waiting.length || drafts.length) {
      const items = waiting.map(({ value }) => value);
      const start = items.find(({ kind }) => kind === "start")?.body;
      const answer = await device.request(
        "POST",
        `/api/groups/${old.group_id}/games`,
        newGameBody(old, start),
      );
      if (!answer || answer.status >= 300) continue;
      store.dispatch(carryOver(old, answer.body, items, drafts));
      if (store.current().unstored.length) continue;
    }
    for (const done of [...waiting, ...drafts, { key }]) storage.removeItem(done.key);
  }
}

/** The route answers with the server's copy, and makes one if there is none. @param {any} old @param {any} [start] */
function newGameBody({ id, rules_id, played_on, rounds, players }, start) {
  const named = players.map((/** @type {Player} */ each) =>
    each.id ? { id: each.id, name: each.name } : each.name,
  );
  return { id, rules_id, played_on, first_dealer: rounds[0].dealer, ...start, players: named };
}

/**
 * @param {any} old The phone's copy. @param {any} game The server's.
 * @param {any[]} items @param {{key: string, value: any}[]} drafts @returns {Action}
 */
const carryOver = (old, game, items, drafts) => (before) => {
  const { id, group_id: group } = game;
  /** @type {Player[]} */
  const people = [...old.players, ...game.players].filter((each) => each.id);
  const idOf = (/** @type {string} */ name) =>
    people.find((each) => each.name === name)?.id ?? name;
  let phone = withNewerGame(before, game);
  /** @type {State} */
  let mine = game.state;

  /** @param {number} number @param {string} key @param {number} layout */
  const roundId = (number, key, layout) =>
    mine.order.find((each) =>
      layout === game.layout ? mine.rounds[each].number === number : each === key,
    ) ?? key;
  /** @param {Command} command */
  function queue(command) {
    phone = queued(phone, { group, game: id, command, people, after: mine });
  }

  const touched = new Set();
  for (const { kind, seats, layout, number, round: described, body } of items) {
    if (kind === "start") {
      const dealer = mine.seats[body.first_dealer] ?? mine.seats[0];
      mine = newGame(mine.rules, mine.seats, dealer, body.played_on);
      queue({ kind, game: mine });
      continue;
    }
    const round = roundId(number, described.key, layout);
    const isUnchanged =
      layout === game.layout && body.replaces === game.rounds[number - 1].revision;
    const replaces = ((isUnchanged || touched.has(round)) && mine.rounds[round]?.entry) || null;
    /** @type {string[]} */
    const players = seats.map(idOf);
    const { counts, starter, unchecked } = body;
    const entry =
      kind === "enter" ? { players, counts, starter: players[starter] ?? null, unchecked } : null;
    touched.add(round);
    if (mine.rounds[round] && players.every((each) => mine.seats.includes(each))) {
      const dealer = mine.seats[game.rounds[mine.rounds[round].number - 1].dealer];
      mine = withRound(mine, round, { dealer, entry });
    }
    queue({ kind, round, replaces, ...(entry && { entry }) });
  }

  for (const { key, value } of drafts) {
    const round = roundId(Number(key.split(".").pop()), value.key, value.layout);
    const trail = value.trail.map((/** @type {any} */ step) =>
      draftOf(step, value.seats.map(idOf)),
    );
    const typing = { group, replaces: mine.rounds[round]?.entry ?? null, trail };
    phone = { ...phone, drafts: { ...phone.drafts, [`${id}.${round}`]: typing } };
  }
  return phone;
};

/** @param {any} old @param {string[]} ids By seat. */
function draftOf({ counts, step, seat, starter, out }, ids) {
  const byPlayer = (/** @type {(number | null)[]} */ row) =>
    Object.fromEntries(ids.flatMap((id, at) => (row[at] === null ? [] : [[id, row[at]]])));
  return {
    counts: keyed(Object.keys(counts), (counter) => byPlayer(counts[counter])),
    step,
    marked: ids[seat],
    starter: ids[starter] ?? null,
    out: ids[out] ?? null,
  };
}
