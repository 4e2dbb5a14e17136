// Fan Tan as it is played: passes are tallied as they are said, and the cards left follow from them.

/** @import { Person } from "../types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _ } from "../../language/text.js";
import { fits, handOf, repairs, workOutCardsLeft } from "../../rules/fantan.js";
import { passesMarked } from "../../rules/marks.js";
import { keyed } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { changeSettings, openDialog } from "../actions.js";
import { button } from "../markup/controls.js";
import { cellsOf, followsTurns, repairInWords, saving, starterButton } from "./fan-tan-common.js";
import { addPass, takePassBack } from "./passes.js";

/** @typedef {{passes: number[], out: number, left: number[], isCounted: boolean}} Tally */

/** @param {Turn} turn @param {number} starter @returns {Tally} */
function tallyOf(turn, starter) {
  const { game, row, draft } = turn;
  const [ids, typed] = [row.players, draft.counts.cards_left];
  const passes = ids.map((id) => passesMarked(game.state.rounds[row.id], id));
  const out = ids.indexOf(draft.out ?? ids.find((id) => typed[id] === 0) ?? "");
  const workedOut = out >= 0 && followsTurns(turn) ? workOutCardsLeft(passes, starter, out) : [];
  const left = ids.map((id, place) => {
    const cards = typed[id] ?? workedOut[place] ?? 1;
    return place === out ? 0 : Math.min(Math.max(cards, 1), handOf(place, ids.length));
  });
  // Once a hand has been changed, the hands are as counted, and no longer follow the passes.
  return { passes, out, left, isCounted: ids.some((id) => typed[id] > 0) };
}

/** @param {Turn} turn @param {Tally} tally @param {Person} player */
function handControls({ players, row, draft, edit }, { out, left }, player) {
  const { id, label: name } = player;
  const place = row.players.indexOf(id);
  if (out < 0 || out === place) {
    // Taking it back also drops the hands, which were counted with that player out.
    const undone = { out: null, counts: { ...draft.counts, cards_left: {} }, step: 0 };
    const attributes = {
      "aria-label": _("%(name)s went out", { name }),
      "aria-pressed": place === out,
      "aria-keyshortcuts": draft.step ? players.indexOf(player) + 1 : undefined,
      onclick: edit(place === out ? undone : { out: id, step: 0 }),
    };
    return element("button.key.hand", attributes, _("Went out"));
  }
  /** @param {number} cards @param {string} label @param {string} sign */
  function stepTo(cards, label, sign) {
    const isPossible = cards >= 1 && cards <= handOf(place, left.length);
    const cards_left = keyed(row.players, (each, at) => (each === id ? cards : left[at]));
    const onclick = isPossible ? edit({ counts: { ...draft.counts, cards_left } }) : undefined;
    const attributes = {
      "aria-label": label,
      "aria-disabled": !isPossible,
      "data-repeats": label,
      onclick,
    };
    return element("button.key.step", attributes, sign);
  }
  return element(
    "div.hand",
    {},
    stepTo(left[place] - 1, _("One card fewer for %(name)s", { name }), "−"),
    element("span", {}, element("b", {}, left[place]), " ", element("small", {}, _("left"))),
    stepTo(left[place] + 1, _("One card more for %(name)s", { name }), "+"),
  );
}

/** @param {Turn} turn @param {Tally} tally @param {Person} player @param {number} seat */
function tallyRow(turn, tally, player, seat) {
  const { game, row, draft } = turn;
  const { id, label: name } = player;
  const passes = tally.passes[row.players.indexOf(id)];
  const fewer = {
    "aria-label": _("One pass fewer for %(name)s", { name }),
    "aria-disabled": !passes,
    onclick: takePassBack(game, row, id),
  };
  const more = {
    "aria-label": _("%(name)s passed", { name }),
    "aria-keyshortcuts": draft.step ? undefined : seat + 1,
    "data-repeats": id,
    onclick: addPass(game, row, id),
  };
  return element(
    "li",
    { "data-colour": player.colour },
    element("button.key.step", fewer, "−"),
    element(
      "span.passes",
      {},
      element("button.key", more, element("bdi", {}, name)),
      element("b", {}, passes),
    ),
    handControls(turn, tally, player),
  );
}

/** @param {Turn} turn @param {number} starter @param {Tally} tally */
function repairButtons(turn, starter, { passes, out, left, isCounted }) {
  const { game, row, edit } = turn;
  return repairs(passes, starter, out, isCounted ? left : undefined).map((repair) => {
    const id = row.players[repair.seat];
    const action = {
      pass_short: addPass(game, row, id),
      pass_too_many: takePassBack(game, row, id),
      started: edit({ starter: id }),
    }[repair.kind];
    return action && button(".small", action, repairInWords(turn, repair));
  });
}

/** @param {Turn} turn @param {number} starter @returns {Panel} */
export function tallyPanel(turn, starter) {
  const { players, row, draft, pointAt } = turn;
  const tally = tallyOf(turn, starter);
  const { passes, out, left } = tally;
  const keys = [
    element(
      "ol.tally",
      {},
      players.map((player, seat) => tallyRow(turn, tally, player, seat)),
    ),
  ];
  const afterwards = button(".small", changeSettings({ tallies: false }), _("Count afterwards"));
  if (out < 0) {
    const marked = players.find(({ id }) => id === draft.lastTallied);
    const inTheMiddle = openDialog({ kind: "middleOfTable", round: row.id });
    return {
      question: draft.step ? _("Who went out?") : _("Tap whoever says pass"),
      spoken: marked && `${marked.name}: ${passes[row.players.indexOf(marked.id)]}`,
      extras: [
        starterButton(turn, starter),
        button(".small", inTheMiddle, _("Everyone taps")),
        afterwards,
      ],
      keys,
      cells: {},
      main: { untilReady: pointAt({ step: 1 }) },
    };
  }
  const counts = { passes, cards_left: left };
  const panel = {
    question: followsTurns(turn)
      ? _("Do the cards left match the hands?")
      : _("Count the cards left in each hand"),
    spoken: players.map(({ id, name }) => `${name} ${left[row.players.indexOf(id)]}`).join(", "),
    hidesBriefing: true,
    extras: [starterButton(turn, starter), afterwards],
    keys,
    cells: cellsOf(turn, counts),
  };
  if (!followsTurns(turn) || fits(passes, starter, out, left)) {
    return { ...panel, main: { action: saving(turn, starter, counts) } };
  }
  return {
    ...panel,
    question: undefined,
    note: tally.isCounted
      ? _("The passes and cards left do not fit the order of turns")
      : _("The passes cannot be right. Check the hands"),
    isWrong: true,
    extras: [
      ...repairButtons(turn, starter, tally),
      afterwards,
      button(".small", saving(turn, starter, counts, { unchecked: true }), _("Save anyway")),
    ],
    main: {},
  };
}
