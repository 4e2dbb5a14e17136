// The ways out when the server refuses a game's commands, or has lost some of its rounds.

/** @import { Action, Phone, WaitingCommand } from "../types.js" */
import { apply } from "../../rules/apply.js";
import { attempt, heirsOf, Refused, same, withIds } from "../../rules/state.js";
import { omitting } from "../../web/records.js";
import { inOrder } from "../actions.js";
import { give, overriding } from "./commands.js";
import { distinct, queued, waitingFor, withoutWaiting, withWaiting } from "./outbox.js";
import { roundsLacking } from "./rescue.js";
import { presentIdsOf, seenGame } from "./seen-game.js";

/** The one at fault, unless the server refuses the game as a whole. @param {Phone} phone @param {string} game */
function commandAtFault(phone, game) {
  const { status, body } = phone.refusals[game];
  const found = waitingFor(phone, game).find(({ id }) => id === body.command);
  return status === 404 || found?.command.kind === "start" ? undefined : found;
}

/** All that goes if the keeper gives way. A round takes its later corrections with it. @param {Phone} phone @param {string} game */
export function refusedCommands(phone, game) {
  const [waiting, first] = [waitingFor(phone, game), commandAtFault(phone, game)];
  if (!first) return waiting;
  const { round } = first.command;
  return waiting.filter(
    ({ id, command }) => id === first.id || (round && id > first.id && command.round === round),
  );
}

/** @param {string} game @returns {Action} */
export const giveWay = (game) => (phone) => {
  const refused = refusedCommands(phone, game);
  const rounds = refused.map(({ command }) => command.round);
  const { [game]: own, ...others } = phone.wrote;
  const wrote = own
    ? { ...others, [game]: { ...own, entries: omitting(own.entries, ...rounds) } }
    : others;
  return { ...withoutWaiting(phone, refused), wrote };
};

/** @param {WaitingCommand} command @returns {Action} */
const tryAgainWith = (command) => (phone) => ({
  ...withWaiting(phone, command),
  refusals: omitting(phone.refusals, command.game),
});

/** Puts it ahead of all that waits for its game. @param {WaitingCommand} first @param {string} kind */
const tryAgainAfter = (first, kind) =>
  tryAgainWith({ ...first, id: first.id.replace("-", "--"), command: { kind } });

/** Undefined if the refused command cannot be made to replace what is saved. @param {Phone} phone @param {string} game */
export function useMine(phone, game) {
  const [first, stored] = [commandAtFault(phone, game), phone.games[game]];
  if (!first || !stored || !("replaces" in first.command)) return undefined;
  const named = withIds(first.command, presentIdsOf(stored.players));
  const command = overriding(stored.state, named);
  const fails = attempt(() => apply(stored.state, command)) instanceof Refused;
  return fails ? undefined : tryAgainWith({ ...first, command });
}

/** For a round that names someone whose seat another has taken over meanwhile. @param {Phone} phone @param {string} game */
export function passToHeirs(phone, game) {
  const [first, stored] = [commandAtFault(phone, game), phone.games[game]];
  const heirs = stored ? heirsOf(stored.state) : {};
  /** @type {string[]} */
  const gone =
    first?.command.entry?.players.filter((/** @type {string} */ id) => id in heirs) ?? [];
  if (!gone.length) return undefined;
  const passedOn = waitingFor(phone, game).map((each) =>
    tryAgainWith({
      ...each,
      command: withIds(each.command, heirs),
      after: withIds(each.after, heirs),
      people: distinct([...each.people, ...stored.players]),
    }),
  );
  const taken = stored.players.filter(({ id }) => gone.some((old) => heirs[old] === id));
  return { action: inOrder(...passedOn), names: taken.map(({ name }) => name) };
}

/** For a game that was deleted meanwhile. @param {Phone} phone @param {string} game */
export const restoreFirst = (phone, game) =>
  phone.refusals[game].body.deleted && tryAgainAfter(waitingFor(phone, game)[0], "restore");

/** For a round that was entered after another phone had ended the game. @param {Phone} phone @param {string} game */
export const resumeFirst = (phone, game) =>
  phone.games[game]?.state.ended &&
  commandAtFault(phone, game)?.command.kind === "enter" &&
  tryAgainAfter(waitingFor(phone, game)[0], "resume");

/** Starts it anew, as it stood, under the id that it had. @param {WaitingCommand[]} commands @param {string} id @returns {Action} */
export const putGameBack = (commands, id) => (phone) => {
  const { group, people, after } = commands[commands.length - 1];
  const start = { group, game: id, command: { kind: "start", game: after }, people, after };
  return withoutWaiting(queued(phone, start), commands);
};

/** Undefined if the lost rounds no longer fit their game, or would be priced otherwise there. @param {Phone} phone @param {WaitingCommand} aside */
export function putRoundsBack(phone, aside) {
  const { lost: id = "", after } = aside;
  const game = phone.games[id] ?? seenGame(phone, id);
  if (!game) return putGameBack([aside], id);
  if (!same(game.state.rules, after.rules)) return undefined;
  const lacking = roundsLacking(phone, id, after);
  const entries = lacking.map((round) => {
    const entry = withIds(after.rounds[round].entry, presentIdsOf(game.players));
    return give(id, { kind: "enter", round, entry, replaces: game.state.rounds[round]?.entry });
  });
  const action = inOrder(...entries, (next) => withoutWaiting(next, [aside]));
  const areCounted = lacking.every((round) => "counts" in Object(after.rounds[round].entry));
  return !areCounted || attempt(() => action(phone)) instanceof Refused ? undefined : action;
}
