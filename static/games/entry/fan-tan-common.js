// What both ways of entering Fan Tan share. A "place" counts in turn after the dealer, as the rules do.

/** @import { Counts } from "../../rules/types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _ } from "../../language/text.js";
import { points } from "../../rules/deal.js";
import { passesMarked } from "../../rules/marks.js";
import { keyed } from "../../rules/state.js";
import { button } from "../markup/controls.js";
import { tableOf } from "./drafts.js";

/** With extra turns, the order of turns says nothing about the counts. @param {Turn} turn */
export const followsTurns = ({ row }) => !row.deal.rules.fantan_extra_turn;

/** @param {Turn} turn @param {string} key */
export const priceOf = ({ row }, key) =>
  row.deal.round.counters.find((each) => each.key === key)?.points ?? 0;

/** Whether passes were marked, on any phone, and count. @param {Turn} turn */
export const hasTally = ({ game, row, draft }) =>
  !draft.ignoresTally && row.players.some((id) => passesMarked(game.state.rounds[row.id], id));

/** By player: what is typed, or else what the tally says. The rest are to be worked out. @param {Turn} turn */
export function passesGiven(turn) {
  const { game, row, draft } = turn;
  const tallied = hasTally(turn) ? row.players : [];
  const marked = keyed(tallied, (id) => passesMarked(game.state.rounds[row.id], id));
  return { ...marked, ...draft.counts.passes };
}

/** The tally cannot show passes that were typed, nor find the hands where there are extra turns. @param {Turn} turn */
export function canTally(turn) {
  const { row, draft } = turn;
  const isAnswered = draft.uncounted || row.players.some((id) => id in draft.counts.passes);
  const isOut = row.players.some((id) => draft.counts.cards_left[id] === 0);
  return !row.entry && !isAnswered && !draft.ignoresTally && (followsTurns(turn) || !isOut);
}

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

/**
 * @param {Turn} turn @param {number} starter @param {Counts} counts
 * @param {{unchecked?: boolean, uncounted?: true, workedOut?: string[]}} [how]
 */
export function saving(turn, starter, counts, { workedOut = [], ...flags } = {}) {
  const { players, dealer } = turn.row;
  const starter_chosen = players[starter] !== tableOf(turn.row).starter;
  return turn.save({
    players,
    counts,
    starter: followsTurns(turn) ? players[starter] : null,
    unchecked: false,
    ...flags,
    ...(workedOut.length > 0 && { worked_out: { players: workedOut, dealer, starter_chosen } }),
  });
}
