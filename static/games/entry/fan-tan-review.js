// Fan Tan before it is saved: each player's line, with what was worked out marked as such.

/** @import { Counts } from "../../rules/types.js" */
/** @import { Person } from "../types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _, ngettext, signed } from "../../language/text.js";
import { points } from "../../rules/deal.js";
import { fits, repairs, workOutPasses } from "../../rules/fantan.js";
import { present, same } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { button, spoken } from "../markup/controls.js";
import {
  cellsOf,
  followsTurns,
  hasTally,
  passesGiven,
  priceOf,
  repairInWords,
  saving,
  starterButton,
} from "./fan-tan-common.js";

/** Whose passes the others' are worked out from. @param {Turn} turn */
export function witnessOf(turn) {
  const [{ players, draft }, given] = [turn, passesGiven(turn)];
  const known = players.map(({ id }) => id).filter((id) => id in given);
  return known.find((id) => id === draft.witness) ?? known[0] ?? null;
}

/** Everyone's, from that player's, or else the fewest possible. @param {Turn} turn @param {number} starter @param {string | null} witness */
export function passesFrom(turn, starter, witness) {
  const { row, draft } = turn;
  const left = row.players.map((id) => draft.counts.cards_left[id]);
  const known = row.players.map((id) => (id === witness ? passesGiven(turn)[id] : null));
  return workOutPasses(left, starter, known, row.deal.rules);
}

/** As in "3 passes + 2 cards = 5". @param {Turn} turn @param {Counts} counts @param {Person} player */
function line(turn, counts, { id, label, colour }) {
  const { row, pointAt } = turn;
  const place = row.players.indexOf(id);
  /** @param {"passes" | "cards_left"} key @param {string} said */
  function term(key, said) {
    const price = priceOf(turn, key);
    const isWorkedOut = key === "passes" && !(id in passesGiven(turn));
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
    const id = row.players[repair.seat];
    const mended = { ...draft.counts.passes, [id]: repair.passes[repair.seat] };
    const changes =
      repair.kind === "started" ? { starter: id } : { counts: { ...draft.counts, passes: mended } };
    return button(".small", edit(changes), repairInWords(turn, repair));
  });
  const trusted = [...new Set([draft.marked ?? "", witnessOf(turn) ?? ""])].filter((id) => {
    const theirs = id in draft.counts.passes && passesFrom(turn, starter, id);
    return theirs && !single.some((repair) => same(repair.passes, theirs));
  });
  const trustButtons = trusted.map((id) =>
    button(
      ".small",
      edit({
        counts: { ...draft.counts, passes: { [id]: draft.counts.passes[id] } },
        witness: id,
        ignoresTally: draft.ignoresTally || hasTally(turn),
      }),
      _("Go by what %(name)s says", { name: game.people[id].label }),
    ),
  );
  const leaveOut = button(".small", edit({ ignoresTally: true }), _("Leave the tally out"));
  return [...singleButtons, ...trustButtons, hasTally(turn) && !trusted.length && leaveOut];
}

/** @param {Turn} turn */
function uncountedNote(turn) {
  const { game, row } = turn;
  if (!priceOf(turn, "passes"))
    return _("Passes cost nothing, so nobody counted, and the round is marked unchecked");
  // Other stand-in scores rise and fall with the passes.
  const isAnyAtZero =
    game.state.rules.absent_score === "zero" &&
    present(game.state).some((id) => !row.players.includes(id));
  return isAnyAtZero
    ? _(
        "Nobody counted, so these are the fewest passes possible. Whoever sits out may be placed wrong, and the round is marked unchecked",
      )
    : _(
        "Nobody counted, so these are the fewest passes possible. The order is right, and the round is marked unchecked",
      );
}

/** @param {Turn} turn @param {number} starter @returns {Panel} */
export function reviewPanel(turn, starter) {
  const { players, row, draft, pointAt } = turn;
  const [given, found] = [passesGiven(turn), passesFrom(turn, starter, witnessOf(turn))];
  const passes = row.players.map((id, place) => given[id] ?? found?.[place] ?? 0);
  const left = row.players.map((id) => draft.counts.cards_left[id]);
  const counts = { passes, cards_left: left };
  const workedOut = row.players.filter((id) => !(id in given));
  const panel = {
    question: _("Is this right?"),
    note: workedOut.length ? _("What is in italics is worked out. Tap a number to change it") : "",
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
  if (workedOut.length === players.length) {
    const action = saving(turn, starter, counts, { uncounted: true, workedOut });
    return { ...panel, note: uncountedNote(turn), main: { action } };
  }
  if (!followsTurns(turn) || fits(passes, starter, left.indexOf(0), left)) {
    return { ...panel, main: { action: saving(turn, starter, counts, { workedOut }) } };
  }
  return {
    ...panel,
    question: undefined,
    note: _("The passes and cards left do not fit the order of turns"),
    isWrong: true,
    extras: [
      ...repairButtons(turn, starter, counts),
      button(
        ".small",
        saving(turn, starter, counts, { unchecked: true, workedOut }),
        _("Save anyway"),
      ),
    ],
    main: {},
  };
}
