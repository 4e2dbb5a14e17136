// Keeps hold of rounds that the server has lost, or will not take into their game.

/** @import { Entry, State } from "../../rules/types.js" */
/** @import { Action, Phone, StoredGame } from "../types.js" */
import { agree, entered, withIds } from "../../rules/state.js";
import { allWaiting, newId, queued, waitingFor, withoutWaiting } from "./outbox.js";
import { presentIdsOf } from "./seen-game.js";

/**
 * The entered rounds of our old copy that the server has otherwise, or not at all. Those that this
 * phone has since entered anew are not missed.
 * @param {Phone} phone @param {string} game @param {State} ours
 */
export function roundsLacking(phone, game, ours) {
  const theirs = phone.games[game];
  const ids = presentIdsOf(theirs?.players ?? []);
  const latest = phone.wrote[game]?.entries ?? {};
  return entered(ours).filter((round) => {
    const isStored = (/** @type {Entry | null} */ entry) =>
      agree(withIds(entry, ids), theirs?.state.rounds[round]?.entry);
    const isOnItsWay = waitingFor(phone, game).some(
      ({ command }) => command.kind === "enter" && command.round === round,
    );
    const isEnteredAnew = isOnItsWay || (round in latest && isStored(latest[round]));
    return !isStored(ours.rounds[round].entry) && !isEnteredAnew;
  });
}

/**
 * A correction raises a round's revision. So where a round differs and its revision has not
 * risen, the server has gone back in time, whatever has been played since.
 * @param {Phone} phone @param {StoredGame} ours
 */
function hasLostRounds(phone, ours) {
  const theirs = phone.games[ours.id];
  return roundsLacking(phone, ours.id, ours.state).some((id) => {
    if (!theirs || theirs.version < ours.version) return true;
    const [before, now] = [ours.revisions?.[id], theirs.revisions?.[id]];
    return before !== undefined && now !== undefined && now <= before;
  });
}

/**
 * Puts our copy aside for the keeper to decide on, if the server has lost some of it.
 * @param {Phone} phone With the server's copy in place of ours. @param {StoredGame} ours @returns {Phone}
 */
export function offeringWhatIsLost(phone, ours) {
  const { id, group, state, players } = ours;
  const putBackByOthers = allWaiting(phone).filter(
    ({ lost, after }) => lost === id && !roundsLacking(phone, id, after).length,
  );
  const tidied = putBackByOthers.length ? withoutWaiting(phone, putBackByOthers) : phone;
  const mayPutBack = phone.groups[group]?.is_keeper || id in phone.tables;
  if (!mayPutBack || state.deleted || !hasLostRounds(phone, ours)) return tidied;
  const command = { kind: "start", game: state };
  return queued(tidied, { group, game: newId(), command, people: players, after: state, lost: id });
}

/** @template T @param {Record<string, T>} byGame @param {string} from @param {string} to */
const moved = (byGame, from, to) =>
  Object.fromEntries(Object.entries(byGame).map(([key, value]) => [key.replace(from, to), value]));

/** Makes what waits for that game a game of its own, which the screen stays with. @param {string} id @returns {Action} */
export const keepSeparately = (id) => (before) => {
  const commands = waitingFor(before, id);
  const { group, after, people } = commands[commands.length - 1];
  const [game, state] = [newId(), { ...after, deleted: false }];
  const start = { group, game, command: { kind: "start", game: state }, people, after: state };
  const phone = withoutWaiting(queued(before, start), commands);
  return {
    ...phone,
    drafts: moved(phone.drafts, id, game),
    wrote: moved(phone.wrote, id, game),
    typingIn: phone.typingIn?.replace(id, game) ?? null,
    route: phone.route.game === id ? { ...phone.route, game } : phone.route,
  };
};
