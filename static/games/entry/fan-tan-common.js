// What both ways of entering Fan Tan share. A "place" counts in turn after the dealer, as the rules do.

/** @import { Counts } from "../../rules/types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _ } from "../../language/text.js";
import { points } from "../../rules/deal.js";
import { keyed } from "../../rules/state.js";
import { button } from "../markup/controls.js";

/** With extra turns, the order of turns says nothing about the counts. @param {Turn} turn */
export const followsTurns = ({ row }) => !row.deal.rules.fantan_extra_turn;

/** @param {Turn} turn @param {number} place */
export const personAt = ({ game, row }, place) => game.people[row.players[place]];

/** @param {Turn} turn @param {number} starter */
export const starterButton = (turn, starter) =>
  followsTurns(turn) &&
  button(
    ".small",
    turn.pointAt({ asking: "starter" }),
    _("%(name)s starts", { name: personAt(turn, starter).label }),
  );

/** @param {Turn} turn @param {{kind: string, seat: number}} repair */
export function repairInWords(turn, { kind, seat }) {
  const { label: name } = personAt(turn, seat);
  if (kind === "pass_short") return _("%(name)s is a pass short", { name });
  if (kind === "pass_too_many") return _("%(name)s has a pass too many", { name });
  return _("%(name)s started", { name });
}

/** @param {Turn} turn @param {Counts} counts @returns {Panel["cells"]} */
export function cellsOf({ row }, counts) {
  const scores = points(row.deal, counts);
  return keyed(row.players, (_id, place) => ({ points: scores[place] }));
}

/** @param {Turn} turn @param {number} starter @param {Counts} counts @param {{unchecked?: boolean, uncounted?: true}} [flags] */
export const saving = (turn, starter, counts, flags) =>
  turn.save({
    players: turn.row.players,
    counts,
    starter: followsTurns(turn) ? turn.row.players[starter] : null,
    unchecked: false,
    ...flags,
  });
