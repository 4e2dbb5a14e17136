// A round of tricks: one step for each counter, and one pad that all the players share.

/** @import { Counter } from "../../rules/types.js" */
/** @import { Person } from "../types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _, capitalised, listed } from "../../language/text.js";
import { countedElsewhere, counterName, question, thing, things } from "../../language/words.js";
import { isWithin, points, sum } from "../../rules/deal.js";
import { keyed } from "../../rules/state.js";
import { button } from "../markup/controls.js";
import { entryScreen } from "./entry-screen.js";
import { nameKeys, numberPad } from "./keys.js";
import { countedOfTotal } from "./sums.js";

/** How far the counting has come. @param {Turn} turn */
function progressOf({ players, row: { deal }, draft }) {
  // A card that is taken out is not asked for.
  const counters = deal.round.counters.filter(({ key }) => deal.most[key]);
  const ids = players.map(({ id }) => id);
  const step = Math.min(draft.step, counters.length - 1);
  const counter = counters[step];
  const [most, typed] = [deal.most[counter.key], draft.counts[counter.key]];
  const blank = players.filter(({ id }) => !(id in typed));
  const rest = most - sum(ids.map((id) => typed[id]));
  // Shown but not entered, so that it is compared with the pile before it is saved.
  const isReadOut = most > 1 && blank.length > 0 && rest >= 0 && (blank.length === 1 || rest === 0);
  const isComplete = isReadOut || !blank.length || (most === 1 && !rest);
  const filled = {
    ...draft.counts,
    [counter.key]: keyed(ids, (id) => typed[id] ?? (isComplete ? rest : 0)),
  };
  // Whoever has come in since a step was done has none of it.
  const counts = keyed(Object.keys(deal.most), (key) =>
    ids.map((id) => Math.min(filled[key][id] ?? 0, deal.most[key])),
  );
  const isLast = step === counters.length - 1;
  return {
    counters,
    counter,
    step,
    isLast,
    ids,
    most,
    typed,
    blank,
    rest,
    isReadOut,
    isComplete,
    filled,
    counts,
  };
}

/** @typedef {ReturnType<typeof progressOf>} Progress */

/** @param {Turn} turn @param {Progress} progress @returns {Panel["cells"]} */
function cellsOf({ row, draft }, { ids, counts, typed, isReadOut }) {
  const scores = points(row.deal, counts);
  const hasAny = (/** @type {string} */ id) =>
    Object.values(draft.counts).some((each) => id in each);
  const shown = ids.filter((id) => isReadOut || hasAny(id));
  return keyed(shown, (id) => ({ points: scores[ids.indexOf(id)], isWorkedOut: !(id in typed) }));
}

/** One card, which one player took. @param {Turn} turn @param {Progress} progress */
function whoTookIt({ players, row, draft, edit }, { counters, counter, step, isLast, ids, typed }) {
  const choose = (/** @type {string} */ taker) =>
    edit({
      counts: { ...draft.counts, [counter.key]: keyed(ids, (id) => (id === taker ? 1 : 0)) },
      step: isLast ? step : step + 1,
      marked: null,
    });
  const wider = counters.filter((other) => isWithin(counter, other)).map(things);
  const note = _("%(card)s counts here only, not among the %(others)s", {
    card: thing(counter),
    others: listed(wider),
  });
  const taker = ids.find((id) => typed[id]);
  return {
    question: question(row.deal.round, counter),
    note: wider.length ? capitalised(note) : "",
    keys: [nameKeys(players, taker, choose)],
    onCell: choose,
  };
}

/** @param {Person[]} blank @param {number} rest */
const readOutOf = (blank, rest) =>
  blank.length > 1
    ? _("None for the rest?")
    : _("Did %(name)s get %(count)s?", { name: blank[0].label, count: rest });

/** @param {Turn} turn @param {Progress} progress */
function howMany({ players, row: { deal }, draft, edit }, progress) {
  const { counter, ids, most, typed, blank, rest, isReadOut } = progress;
  const marked = players.find(({ id }) => id === draft.marked) ?? blank[0] ?? players[0];
  /** @param {number} count */
  function enter(count) {
    const own = { ...typed, [marked.id]: count };
    const onwards = ids.slice(ids.indexOf(marked.id));
    const next = [...onwards, ...ids].find((id) => !(id in own)) ?? onwards[1] ?? marked.id;
    return edit({ counts: { ...draft.counts, [counter.key]: own }, marked: next });
  }
  const room = blank.length ? rest + (typed[marked.id] ?? 0) : most;
  const apart = listed(countedElsewhere(deal.round, counter).map(thing));
  const values = { things: counterName(deal.round, counter), name: marked.label };
  const asked = _("How many %(things)s did %(name)s get?", values);
  const notCounting = apart && _("Not counting %(cards)s", { cards: apart });
  return {
    question: asked,
    note: rest < 0 ? countedOfTotal(deal, counter, most - rest) : notCounting,
    isWrong: rest < 0,
    spoken: isReadOut ? readOutOf(blank, rest) : "",
    keys: [numberPad(most, enter, { room, chosen: typed[marked.id] })],
    marked: marked.id,
  };
}

/** @param {Turn} turn @returns {Panel} */
function tricksPanel(turn) {
  const { deal } = turn.row;
  const progress = progressOf(turn);
  const { counters, counter, step, isLast, ids, blank, rest, isReadOut, isComplete, counts } =
    progress;
  const goOn = (unchecked = false) =>
    isLast
      ? turn.save({ players: ids, counts, starter: null, unchecked })
      : turn.edit({ counts: progress.filled, step: step + 1, marked: null });
  const isOff = (/** @type {Counter} */ { key }) => sum(counts[key]) !== deal.most[key];
  const off = isComplete ? (isLast ? counters : [counter]).find(isOff) : undefined;
  const panel = {
    ...(progress.most === 1 ? whoTookIt : howMany)(turn, progress),
    cells: cellsOf(turn, progress),
    main: {
      label: isLast ? _("Save") : _("Next"),
      readOut: isReadOut ? readOutOf(blank, rest) : undefined,
      action: isComplete && !off ? goOn() : undefined,
    },
  };
  if (!off) return panel;
  return {
    ...panel,
    note: countedOfTotal(deal, off, sum(counts[off.key])),
    isWrong: true,
    extras: [
      off !== counter &&
        button(
          ".small",
          turn.pointAt({ step: counters.indexOf(off), marked: null }),
          _("Count them again"),
        ),
      button(".small", goOn(true), isLast ? _("Save anyway") : _("Go on anyway")),
    ],
  };
}

export const screen = entryScreen(tricksPanel);
