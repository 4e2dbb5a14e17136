// Fan Tan before it is saved: each player's line, with what was worked out marked as such.

/** @import { Counts } from "../../rules/types.js" */
/** @import { Person } from "../types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _, ngettext, signed } from "../../language/text.js";
import { points } from "../../rules/deal.js";
import { fits, repairs, workOutPasses } from "../../rules/fantan.js";
import { keyed, same } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { button, spoken } from "../markup/controls.js";
import { cellsOf, followsTurns, repairInWords, saving, starterButton } from "./fan-tan-common.js";

/** Whose passes the others' are worked out from. @param {Turn} turn */
export function witnessOf({ players, draft }) {
  const known = players.map(({ id }) => id).filter((id) => id in draft.counts.passes);
  return known.find((id) => id === draft.witness) ?? known[0] ?? null;
}

/** Everyone's, from that player's, or else the fewest possible. @param {Turn} turn @param {number} starter @param {string | null} witness */
export function passesFrom({ row, draft }, starter, witness) {
  const left = row.players.map((id) => draft.counts.cards_left[id]);
  const known = row.players.map((id) => (id === witness ? draft.counts.passes[id] : null));
  return workOutPasses(left, starter, known, row.deal.rules);
}

/** As in "3 passes + 2 cards = 5". @param {Turn} turn @param {Counts} counts @param {Person} player */
function line({ row, draft, pointAt }, counts, { id, label, colour }) {
  const place = row.players.indexOf(id);
  /** @param {"passes" | "cards_left"} key @param {string} said */
  function term(key, said) {
    const price = row.deal.round.counters.find((each) => each.key === key)?.points ?? 1;
    const isWorkedOut = !(id in draft.counts[key]);
    return element(
      "button",
      { class: isWorkedOut && "worked-out", onclick: pointAt({ marked: id, asking: key }) },
      spoken(`${label}: `),
      price === 1 ? said : `${said} × ${signed(price)}`,
      isWorkedOut && spoken(` (${_("worked out")})`),
    );
  }
  return element(
    "li",
    { "data-colour": colour },
    element("bdi", { "aria-hidden": true }, label),
    " ",
    term("passes", ngettext("%(num)s pass", "%(num)s passes", counts.passes[place])),
    " + ",
    term("cards_left", ngettext("%(num)s card", "%(num)s cards", counts.cards_left[place])),
    " = ",
    element("b", {}, signed(points(row.deal, counts)[place])),
  );
}

/** The single changes that would make it fit, and going by one player's memory alone. @param {Turn} turn @param {number} starter @param {Counts} counts */
function repairButtons(turn, starter, { passes, cards_left: left }) {
  const { game, row, draft, edit } = turn;
  const single = repairs(passes, starter, left.indexOf(0), left);
  const singleButtons = single.map((repair) => {
    const known = row.players.filter(
      (id, place) => id in draft.counts.passes || place === repair.seat,
    );
    const mended = keyed(known, (id) => repair.passes[row.players.indexOf(id)]);
    const changes = {
      counts: { ...draft.counts, passes: mended },
      starter: row.players[repair.starter],
    };
    return button(".small", edit(changes), repairInWords(turn, repair));
  });
  const trusted = [...new Set([draft.marked ?? "", witnessOf(turn) ?? ""])].filter((id) => {
    const theirs = id in draft.counts.passes && passesFrom(turn, starter, id);
    return theirs && !single.some((repair) => same(repair.passes, theirs));
  });
  const trustButtons = trusted.map((id) =>
    button(
      ".small",
      edit({ counts: { ...draft.counts, passes: { [id]: draft.counts.passes[id] } }, witness: id }),
      _("Go by what %(name)s says", { name: game.people[id].label }),
    ),
  );
  return [...singleButtons, ...trustButtons];
}

/** @param {Turn} turn @param {number} starter @returns {Panel} */
export function reviewPanel(turn, starter) {
  const { players, row, draft, pointAt } = turn;
  const workedOut = passesFrom(turn, starter, witnessOf(turn));
  const passes = row.players.map((id, place) => draft.counts.passes[id] ?? workedOut?.[place] ?? 0);
  const left = row.players.map((id) => draft.counts.cards_left[id]);
  const counts = { passes, cards_left: left };
  const isAnyWorkedOut = row.players.some((id) => !(id in draft.counts.passes));
  const panel = {
    question: _("Is this right?"),
    note: isAnyWorkedOut ? _("What is in italics is worked out. Tap a number to change it") : "",
    hidesBriefing: true,
    extras: [starterButton(turn, starter)],
    keys: [
      element(
        "ol.fan-tan-lines",
        {},
        players.map((player) => line(turn, counts, player)),
      ),
    ],
    cells: cellsOf(turn, counts),
    onCell: (/** @type {string} */ id) => pointAt({ marked: id, asking: "passes" }),
  };
  if (draft.uncounted) {
    const note = _(
      "Nobody counted, so these are the fewest passes possible. The order is right, and the round is marked unchecked",
    );
    return { ...panel, note, main: { action: saving(turn, starter, counts, { uncounted: true }) } };
  }
  if (!followsTurns(turn) || fits(passes, starter, left.indexOf(0), left)) {
    return { ...panel, main: { action: saving(turn, starter, counts) } };
  }
  return {
    ...panel,
    question: undefined,
    note: _("The passes and cards left do not fit the order of turns"),
    isWrong: true,
    extras: [
      ...repairButtons(turn, starter, counts),
      button(".small", saving(turn, starter, counts, { unchecked: true }), _("Save anyway")),
    ],
    main: {},
  };
}
