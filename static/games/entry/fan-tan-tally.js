// Fan Tan as it is played: passes are tallied as they are said, and the cards left follow from them.

/** @import { Person } from "../types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _ } from "../../language/text.js";
import { fits, handOf, repairs, workOutCardsLeft } from "../../rules/fantan.js";
import { passesMarked } from "../../rules/marks.js";
import { element } from "../../web/markup.js";
import { omitting } from "../../web/records.js";
import { changeSettings, openDialog } from "../actions.js";
import { button } from "../markup/controls.js";
import { cellsOf, repairInWords, saving, starterButton } from "./fan-tan-common.js";
import { nameKeys } from "./keys.js";
import { addPass, takePassBack } from "./passes.js";

/** @typedef {{passes: number[], out: number, left: number[], isCounted: boolean}} Tally */

/** A hand that is typed is as counted, and the others follow from the passes. @param {Turn} turn @param {number} starter @returns {Tally} */
function tallyOf({ game, row, draft }, starter) {
  const [ids, typed] = [row.players, draft.counts.cards_left];
  const passes = ids.map((id) => passesMarked(game.state.rounds[row.id], id));
  const out = ids.findIndex((id) => typed[id] === 0);
  if (out < 0) return { passes, out, left: [], isCounted: false };
  const workedOut = workOutCardsLeft(passes, starter, out);
  const left = ids.map((id, place) => {
    const cards = typed[id] || workedOut[place];
    return place === out ? 0 : Math.min(Math.max(cards, 1), handOf(place, ids.length));
  });
  return { passes, out, left, isCounted: ids.some((id) => typed[id] > 0) };
}

/** The cards that are typed for the others stay. @param {Turn} turn @param {string | null} out */
function wentOut({ row, draft, edit }, out) {
  const typed = draft.counts.cards_left;
  const cards_left = omitting(typed, ...row.players.filter((id) => id === out || !typed[id]));
  return edit({ out, counts: { ...draft.counts, cards_left }, marked: null, step: 0 });
}

/** @param {Turn} turn @param {Tally} tally @param {Person} player */
function handControls(turn, { out, left }, player) {
  const { row, draft, edit } = turn;
  const { id, label: name } = player;
  const place = row.players.indexOf(id);
  if (out < 0 || out === place) {
    const attributes = {
      "aria-label": _("%(name)s went out", { name }),
      "aria-pressed": place === out,
      onclick: wentOut(turn, place === out ? null : id),
    };
    return element("button.key.hand", attributes, _("Went out"));
  }
  /** @param {number} cards @param {string} label @param {string} sign */
  function stepTo(cards, label, sign) {
    const isPossible = cards >= 1 && cards <= handOf(place, left.length);
    const cards_left = { ...draft.counts.cards_left, [id]: cards };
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
  const { game, row } = turn;
  const { id, label: name } = player;
  const passes = tally.passes[row.players.indexOf(id)];
  const fewer = {
    "aria-label": _("One pass fewer for %(name)s", { name }),
    "aria-disabled": !passes,
    onclick: takePassBack(game, row, id),
  };
  const more = {
    "aria-label": _("%(name)s passed", { name }),
    "aria-keyshortcuts": seat + 1,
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

/** @param {Turn} turn @returns {Panel} */
function whoWentOutPanel(turn) {
  const inFull = (/** @type {string} */ name) => _("%(name)s went out", { name });
  return {
    question: _("Who went out?"),
    hidesBriefing: true,
    extras: [button(".small", turn.edit({ step: 0 }), _("Nobody is out yet"))],
    keys: [nameKeys(turn.players, null, (id) => wentOut(turn, id), inFull)],
    cells: {},
    onCell: (id) => wentOut(turn, id),
    main: {},
  };
}

/** @param {Turn} turn @param {number} starter @returns {Panel} */
export function tallyPanel(turn, starter) {
  const { players, row, draft, edit } = turn;
  const tally = tallyOf(turn, starter);
  const { passes, out, left } = tally;
  if (out < 0 && draft.step) return whoWentOutPanel(turn);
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
      question: _("Tap whoever says pass"),
      showsTally: true,
      spoken: marked && `${marked.name}: ${passes[row.players.indexOf(marked.id)]}`,
      extras: [
        starterButton(turn, starter),
        button(".small", inTheMiddle, _("Everyone taps")),
        afterwards,
      ],
      keys,
      cells: {},
      main: { untilReady: edit({ step: 1 }) },
    };
  }
  const counts = { passes, cards_left: left };
  const panel = {
    question: _("Do the cards left match the hands?"),
    showsTally: true,
    spoken: players.map(({ id, name }) => `${name} ${left[row.players.indexOf(id)]}`).join(", "),
    hidesBriefing: true,
    extras: [starterButton(turn, starter), afterwards],
    keys,
    cells: cellsOf(turn, counts),
  };
  if (fits(passes, starter, out, left)) {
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
