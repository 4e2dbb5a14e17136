// Putting back what a change replaced.

/** @import { Command, State } from "./types.js" */
import { requireSound } from "./entries.js";
import { withMarks, withoutMarks } from "./marks.js";
import { attempt, heirsOf, insist, keyed, patched, Refused, same, withIds } from "./state.js";

/**
 * Passes may have been marked since. They neither stand in its way nor are undone.
 * @param {State} game @param {Command} command
 */
export function undo(game, { before, after }) {
  const [restored, unmarked] = [patched(game, before), withoutMarks(game)];
  if (same(withoutMarks(restored), unmarked)) return game;
  insist(same(withoutMarks(patched(game, after)), unmarked), "changed_later");
  const undone = withPresentMarks(restored, game);
  insist(!(attempt(() => requireSound(undone)) instanceof Refused), "changed_later");
  return undone;
}

/**
 * A round whose entry is undone gets back the marks that it had. Others keep those they have.
 * @param {State} undone @param {State} game @returns {State}
 */
function withPresentMarks(undone, game) {
  const isSeated = (/** @type {string} */ player) => undone.seats.includes(player);
  // The change may have been a takeover, or the undoing of one.
  const handedBack = Object.entries(heirsOf(game))
    .filter(([old]) => isSeated(old))
    .map(([old, heir]) => [heir, old]);
  const moves = Object.fromEntries(
    [...handedBack, ...Object.entries(heirsOf(undone))].filter(([player]) => !isSeated(player)),
  );
  const rounds = keyed(Object.keys(undone.rounds), (id) => {
    const [restored, now] = [undone.rounds[id], game.rounds[id]];
    if (restored.entry) return withMarks(restored, []);
    const marks = now && !now.entry ? withIds(now.marks ?? [], moves) : (restored.marks ?? []);
    return withMarks(
      restored,
      marks.filter(({ player }) => isSeated(player)),
    );
  });
  return { ...undone, rounds };
}
