// Giving a game a command, and taking the last one back.

/** @import { Command, State } from "../../rules/types.js" */
/** @import { Action, Game, Phone, Player } from "../types.js" */
import { apply } from "../../rules/apply.js";
import { attempt, difference, isFinished, Refused, withIds } from "../../rules/state.js";
import { keeping } from "../../web/records.js";
import { distinct, queued } from "./outbox.js";
import { presentIdsOf, seenGame } from "./seen-game.js";

/** The command, made to replace whatever the game holds now. @param {State} state @param {Command} command */
export function overriding(state, command) {
  if (!("replaces" in command)) return command;
  const replaces = command.round ? (state.rounds[command.round]?.entry ?? null) : {};
  return { ...command, replaces };
}

/** @param {Phone} phone @param {string} id */
function gameToChange(phone, id) {
  const game = seenGame(phone, id);
  if (!game) throw new Refused("deleted");
  return game;
}

/** So that the keeper can be told if one of these is replaced. @param {Phone} phone @param {Game} game @param {Command} command @param {State} after */
function ownEntries(phone, { id, state }, command, after) {
  const entries = { ...phone.wrote[id]?.entries };
  for (const round of state.order) {
    const entry = after.rounds[round]?.entry ?? null;
    const isOwn = round in entries || (command.kind === "enter" && round === command.round);
    if (isOwn && entry !== state.rounds[round].entry) entries[round] = entry;
  }
  return entries;
}

/** The server only knows when it heard of the end, which may be hours later. @param {Phone} phone @param {Game} game @param {State} after */
function endedHere(phone, { id, sheet }, after) {
  if (!isFinished(after)) return undefined;
  return sheet.finished ? phone.wrote[id]?.ended_at : new Date().toISOString();
}

/**
 * Throws `Refused` if it cannot be done. If it would only overwrite something unseen, it is sent
 * all the same, and the server's refusal brings the question.
 * @param {string} id @param {Command} command @param {Player[]} [newcomers] @returns {Action}
 */
export const give =
  (id, command, newcomers = []) =>
  (phone) => {
    const game = gameToChange(phone, id);
    const { group, state, players } = game;
    const after = apply(state, overriding(state, command));
    const people = distinct([...newcomers, ...players]);
    const entries = ownEntries(phone, game, command, after);
    const ended_at = endedHere(phone, game, after);
    const wrote =
      ended_at || Object.keys(entries).length ? { [id]: { group, entries, ended_at } } : {};
    return {
      ...queued(phone, { group, game: id, command, people, after }),
      wrote: { ...phone.wrote, ...wrote },
      lastChange: null,
    };
  };

/**
 * Does the action, closes any dialog, and offers to undo what it did to the game.
 * @param {string} id @param {string} said What has happened. @param {Action} action @returns {Action}
 */
export const undoable = (id, said, action) => (before) => {
  const phone = action(before);
  const [old, now] = [gameToChange(before, id), gameToChange(phone, id)];
  const undo = {
    kind: "undo",
    before: difference(now.state, old.state),
    after: difference(old.state, now.state),
  };
  const drafts = keeping(before.drafts, (_typing, key) => !(key in phone.drafts));
  return {
    ...phone,
    dialog: null,
    lastChange: { game: id, said, undo, people: old.players, drafts },
  };
};

/** The last change made on this page, for as long as it stands. @param {Phone} phone @param {Game} game */
export function changeToUndo({ lastChange }, game) {
  if (lastChange?.game !== game.id) return undefined;
  const command = withIds(lastChange.undo, presentIdsOf(game.players));
  const undone = attempt(() => apply(game.state, command));
  if (undone instanceof Refused || undone === game.state) return undefined;
  /** What was typed comes back too, to be put right. @type {Action} */
  const undo = (phone) => ({
    ...give(game.id, command, lastChange.people)(phone),
    drafts: { ...phone.drafts, ...lastChange.drafts },
    typingIn: Object.keys(lastChange.drafts)[0] ?? phone.typingIn,
  });
  return { said: lastChange.said, undo };
}
