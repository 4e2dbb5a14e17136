// Takes in what the server says.

/** @import { Answer } from "../../web/requests.js" */
/** @import { Action, Phone, StoredGame, WaitingCommand } from "../types.js" */
import { keyed, same } from "../../rules/state.js";
import { omitting } from "../../web/records.js";
import { gamesOf, gamesOnShow, withoutGames, withoutGroup } from "./holdings.js";
import { waitingFor, withoutWaiting } from "./outbox.js";
import { keepSeparately, offeringWhatIsLost } from "./rescue.js";

const GAMES_KEPT = 50;

/** @param {Answer | null} answer */
export const shouldTryAgain = (answer) => !answer || answer.status >= 429;

/** @param {any} json A game as the API gives it. @returns {StoredGame} */
function storedGameOf(json) {
  const { id, group_id, version, state, players, started_at, rematch_id, rematch_started } = json;
  const revisions = keyed(
    state.order,
    (round) => json.rounds[state.rounds[round].number - 1].revision,
  );
  const about = { started_at, ended_at: json.ended_at, rematch_id, rematch_started, cup: json.cup };
  return { id, group: group_id, version, state, players, revisions, ...about };
}

/**
 * Keeps the newer copy. An older one counts only if ours has not changed since we asked: the
 * server was then restored from a backup.
 * @param {Phone} phone @param {any} json @param {number} [versionAsked] @returns {Phone}
 */
export function withNewerGame(phone, json, versionAsked) {
  const [ours, theirs] = [phone.games[json.id], storedGameOf(json)];
  const isOutdated = ours && theirs.version < ours.version && ours.version !== versionAsked;
  if (isOutdated || same(ours, theirs)) return phone;
  const updated = { ...phone, games: { ...phone.games, [theirs.id]: theirs } };
  // A restored server may have given the id to a rematch by other rules.
  const isAnother =
    ours && ours.started_at !== theirs.started_at && !same(ours.state.rules, theirs.state.rules);
  if (isAnother && waitingFor(phone, ours.id).length) return keepSeparately(ours.id)(updated);
  return ours ? offeringWhatIsLost(updated, ours) : updated;
}

/** Notes whether the server answered, and whether it let us in. @param {Phone} phone @param {string} of @param {Answer | null} answer @returns {Phone} */
function noting(phone, of, answer) {
  const isInContact = answer !== null;
  let { trouble } = phone;
  if (answer && !shouldTryAgain(answer)) {
    const isDenied = answer.status > 200 && !answer.body.deleted;
    if (isDenied) trouble = { of, status: answer.status, detail: answer.body.detail };
    else if (trouble?.of === of) trouble = null;
  }
  const isAsBefore = isInContact === phone.isInContact && trouble === phone.trouble;
  return isAsBefore ? phone : { ...phone, isInContact, trouble };
}

/** @param {string} id @param {Answer | null} answer @param {number} [versionAsked] @returns {Action} */
export const afterGame = (id, answer, versionAsked) => (before) => {
  const phone = noting(before, id, answer);
  const ours = phone.games[id];
  if (answer?.status === 200) return withNewerGame(phone, answer.body, versionAsked);
  if (ours && answer?.body.group_deleted) return withoutGroup(phone, ours.group);
  if (answer?.status !== 404 || !ours || ours.version !== versionAsked) return phone;
  if (answer.body.deleted) {
    const deleted = { ...ours, state: { ...ours.state, deleted: true } };
    return { ...phone, games: { ...phone.games, [id]: deleted } };
  }
  // What waits will be refused, and brings its own question.
  if (waitingFor(phone, id).length) return phone;
  return withoutGames(offeringWhatIsLost({ ...phone, games: omitting(phone.games, id) }, ours), [
    id,
  ]);
};

/** @param {string} id @param {Answer | null} answer @param {Record<string, number>} versionsAsked @returns {Action} */
export const afterKit = (id, answer, versionsAsked) => (before) => {
  let phone = noting(before, id, answer);
  if (answer?.body.group_deleted) return withoutGroup(phone, id);
  if (answer?.status !== 200) return phone;
  const { group, games } = answer.body;
  if (!same(group, phone.groups[id]))
    phone = { ...phone, groups: { ...phone.groups, [id]: group } };
  if (!phone.freshGroups.includes(id))
    phone = { ...phone, freshGroups: [...phone.freshGroups, id] };
  for (const game of games) phone = withNewerGame(phone, game, versionsAsked[game.id]);
  const needed = [phone.route.game, ...idsIn(answer.body)];
  const old = gamesOf(phone, id)
    .slice(GAMES_KEPT)
    .filter((game) => !game.waiting.length && !needed.includes(game.id))
    .map((game) => game.id);
  return old.length ? withoutGames(phone, old) : phone;
};

/** @param {{games: {id: string}[]}} kit */
const idsIn = (kit) => kit.games.map(({ id }) => id);

/** We show these and the kit does not: they may be finished, deleted or lost. @param {Phone} phone @param {any} kit */
export function gamesInDoubt(phone, kit) {
  const { onTable, latest } = gamesOnShow(phone, kit.group);
  const shown = new Set([...onTable, ...latest].map(({ id }) => id)).add(phone.route.game ?? "");
  return [...shown].filter((id) => phone.games[id] && !idsIn(kit).includes(id));
}

/** @param {WaitingCommand[]} commands @param {Answer | null} answer @param {number} [versionAsked] @returns {Action} */
export const afterDelivery = (commands, answer, versionAsked) => (before) => {
  const { game } = commands[0];
  let phone = { ...before, isInContact: answer !== null };
  if (!answer || shouldTryAgain(answer)) return phone;
  if (answer.status === 200) {
    return withNewerGame(withoutWaiting(phone, commands), answer.body, versionAsked);
  }
  if (answer.body.game) phone = withNewerGame(phone, answer.body.game, versionAsked);
  // Another tab may have seen to it meanwhile.
  if (!phone.waiting[commands[0].id]) return phone;
  // The same game was put back, so they are sent again for the new copy.
  if (answer.body.started_anew && phone.games[game] !== before.games[game]) return phone;
  // Two phones played different games as one rematch, so both are kept.
  if (answer.body.taken) return keepSeparately(game)(phone);
  return { ...phone, refusals: { ...phone.refusals, [game]: answer } };
};

/** What came in the page itself. @param {{group: any, games: any[], table?: string} | null} served @returns {Action} */
export const afterServed = (served) => (before) => {
  if (!served) return before;
  const { group, games, table } = served;
  const phone = {
    ...before,
    groups: { ...before.groups, [group.id]: { ...before.groups[group.id], ...group } },
    tables: table ? { ...before.tables, [table]: { group: group.id } } : before.tables,
  };
  return games.reduce((next, game) => withNewerGame(next, game), phone);
};
