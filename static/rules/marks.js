// Fan Tan's passes as they are tallied during play. A mark scores nothing: the round's entry does.

/** @import { Command, Mark, RoundState, State } from "./types.js" */
import { kindOf, MAX_PASSES } from "./deal.js";
import { MAX_ID_LENGTH } from "./entries.js";
import { heirsOf, insist, keyed, patched, roundAt } from "./state.js";

/** @param {State} game @param {Command} command */
export function markPass(game, { round: id, player: named, mark }) {
  const round = game.rounds[id];
  insist(round, "table_changed");
  const marks = round.marks ?? [];
  if (round.entry || marks.some((each) => each.id === mark)) return game;
  insist(kindOf(roundAt(game.rules, round.number)) === "passes" && mark.length <= MAX_ID_LENGTH);
  // It may have waited on a phone while someone took over that player's seat.
  const player = heirsOf(game)[named] ?? named;
  insist(game.seats.includes(player), "table_changed");
  if (passesMarked(round, player) >= MAX_PASSES) return game;
  return patched(game, { rounds: { [id]: withMarks(round, [...marks, { id: mark, player }]) } });
}

/** @param {State} game @param {Command} command */
export function unmarkPass(game, { round: id, mark }) {
  const round = game.rounds[id];
  if (!round?.marks) return game;
  const kept = round.marks.filter((each) => each.id !== mark);
  return patched(game, { rounds: { [id]: withMarks(round, kept) } });
}

/** @param {RoundState} round @param {string} player */
export const passesMarked = ({ marks = [] }, player) =>
  marks.filter((mark) => mark.player === player).length;

/** @param {RoundState} round @param {Mark[]} marks @returns {RoundState} */
export function withMarks(round, marks) {
  const { marks: _replaced, ...unmarked } = round;
  return marks.length ? { ...unmarked, marks } : unmarked;
}

/** @param {State} game @returns {State} */
export const withoutMarks = (game) => ({
  ...game,
  rounds: keyed(Object.keys(game.rounds), (id) => withMarks(game.rounds[id], [])),
});
