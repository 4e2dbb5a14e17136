// Fan Tan is entered afterwards, unless this phone has chosen to count passes as they are said.

/** @import { Panel, Turn } from "./entry-screen.js" */
import { _ } from "../../language/text.js";
import { leaderOf } from "../../rules/sheet.js";
import { tableOf } from "./drafts.js";
import { entryScreen } from "./entry-screen.js";
import { afterwardsPanel } from "./fan-tan-afterwards.js";
import { canTally } from "./fan-tan-common.js";
import { tallyPanel } from "./fan-tan-tally.js";
import { nameKeys } from "./keys.js";

/** Null until it has been said, where the holder of the opening card starts. @param {Turn} turn */
function starterOf({ row, draft }) {
  const { fantan_starter, fantan_extra_turn } = row.deal.rules;
  if (draft.starter && row.players.includes(draft.starter)) return draft.starter;
  return fantan_starter === "holder" && !fantan_extra_turn ? null : leaderOf(row);
}

/** @param {Turn} turn @param {string | null} starter @returns {Panel} */
function starterPanel({ players, row, edit }, starter) {
  // The usual starter is no choice, and goes on following the dealer.
  const choose = (/** @type {string} */ id) =>
    edit({ starter: id === tableOf(row).starter ? null : id, asking: null });
  const holder = row.deal.rules.opening_rank
    ? _("Who starts?")
    : _("Who has the seven, and starts?");
  return {
    question: starter ? _("Who had the first turn?") : holder,
    keys: [nameKeys(players, starter, choose)],
    cells: {},
    onCell: choose,
    main: {},
  };
}

/** Whoever went out in the tally has no cards left, in both ways of entering. @param {Turn} turn @returns {Turn} */
function withHandOfOut(turn) {
  const { out, counts } = turn.draft;
  if (!out) return turn;
  const cards_left = { ...counts.cards_left, [out]: 0 };
  return { ...turn, draft: { ...turn.draft, counts: { ...counts, cards_left } } };
}

/** @param {Turn} typed */
function fanTanPanel(typed) {
  const turn = withHandOfOut(typed);
  const starter = starterOf(turn);
  if (!starter || turn.draft.asking === "starter") return starterPanel(turn, starter);
  const isTallied = turn.phone.settings.tallies && canTally(turn);
  return (isTallied ? tallyPanel : afterwardsPanel)(turn, turn.row.players.indexOf(starter));
}

export const screen = entryScreen(fanTanPanel);
