// Earlier releases tallied Fan Tan's passes in the round's draft. There they would now be taken for
// the final counts, so they become marks, and the tally goes on where it was.

/** @import { Action, Draft, Game } from "../games/types.js" */
import { changeSettings, inOrder } from "../games/actions.js";
import { give } from "../games/sync/commands.js";
import { seenGame } from "../games/sync/seen-game.js";
import { attempt, Refused } from "../rules/state.js";

/**
 * The server's copy of the same tally got these ids in migration 0007, so no pass counts twice.
 * @param {Game} game @param {string} round @param {Draft} draft
 */
function commandsFor({ state }, round, { counts }) {
  const wanted = state.seats.flatMap((player, seat) =>
    Array.from({ length: counts.passes[player] ?? 0 }, (_pass, number) => ({
      kind: "mark_pass",
      round,
      player,
      mark: `tally-${seat}-${number}`,
    })),
  );
  const takenBack = (state.rounds[round]?.marks ?? [])
    .filter(({ id }) => id.startsWith("tally-") && wanted.every(({ mark }) => mark !== id))
    .map(({ id }) => ({ kind: "unmark_pass", round, mark: id }));
  return [...wanted, ...takenBack];
}

/** @param {string} key A draft's. @returns {Action} */
export const asMarks = (key) => (phone) => {
  const [id, round] = key.split(".");
  const [game, typing] = [seenGame(phone, id), phone.drafts[key]];
  // If another phone has saved the round meanwhile, the keeper is shown both, as with any draft.
  if (!game || !typing || game.state.rounds[round]?.entry) return phone;
  const [first, last] = [typing.trail[0], typing.trail[typing.trail.length - 1]];
  const marking = commandsFor(game, round, last).map((command) => give(id, command));
  const marked = attempt(() => inOrder(...marking, changeSettings({ tallies: true }))(phone));
  if (marked instanceof Refused) return phone;
  const rest = { ...last, counts: { ...last.counts, passes: {} } };
  const trail = last.out || last.starter ? [first, rest] : [first];
  return { ...marked, drafts: { ...marked.drafts, [key]: { ...typing, trail } } };
};
