// A round of free points, typed digit by digit for one player at a time.

/** @import { Action } from "../types.js" */
/** @import { Panel, Turn } from "./entry-screen.js" */
import { _, signed } from "../../language/text.js";
import { MAX_FREE_POINTS, sum } from "../../rules/deal.js";
import { keyed } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { button, icon } from "../markup/controls.js";
import { entryScreen } from "./entry-screen.js";
import { countedOfTotal } from "./sums.js";

/** @param {(digit: number) => Action | undefined} type @param {Action | undefined} negate @param {Action} next */
function digitPad(type, negate, next) {
  const digit = (/** @type {number} */ each) =>
    element(
      "button.key",
      { "aria-keyshortcuts": each, "data-repeats": "digit", onclick: type(each) },
      each,
    );
  return element(
    "div.digits",
    {},
    [1, 2, 3, 4, 5].map(digit),
    element(
      "button.key",
      { "aria-label": _("Minus"), "aria-keyshortcuts": "-", onclick: negate },
      "−",
    ),
    [6, 7, 8, 9, 0].map(digit),
    element("button.key", { "aria-label": _("Next player"), onclick: next }, icon("next")),
  );
}

/** @param {Turn} turn @returns {Panel} */
function freePointsPanel({ players, row: { deal }, draft, edit, pointAt, save }) {
  const ids = players.map(({ id }) => id);
  const [counter] = deal.round.counters;
  const [typed, digits] = [draft.counts.free, draft.digits ?? ""];
  const blank = players.filter(({ id }) => !(id in typed));
  const marked = players.find(({ id }) => id === draft.marked) ?? blank[0] ?? players[0];
  const hasTotal = counter.total !== undefined;
  const counted = sum(ids.map((id) => typed[id]));
  const rest = (counter.total ?? 0) - counted;
  const isReadOut = hasTotal && blank.length === 1 && Math.abs(rest) <= MAX_FREE_POINTS;
  const free = ids.map((id) => typed[id] ?? rest);
  // A minus alone is the start of a number, and not yet one.
  const isWhole = (isReadOut || !blank.length) && digits !== "-";
  const isOff = isWhole && hasTotal && sum(free) !== counter.total;

  /** @param {string} text @param {string} [digitsSoFar] */
  function type(text, digitsSoFar = text.replace(/^(-?)0+(?=\d)/, "$1")) {
    const points = Number(text) || 0;
    if (Math.abs(points) > MAX_FREE_POINTS) return undefined;
    const { [marked.id]: _earlier, ...others } = typed;
    const own = /\d/.test(text) ? { [marked.id]: points } : {};
    return edit({
      counts: { free: { ...others, ...own } },
      marked: marked.id,
      digits: digitsSoFar,
    });
  }
  // Minus turns the number that stands in the cell, also if it was typed earlier.
  const negate =
    !digits && typed[marked.id]
      ? type(String(-typed[marked.id]), "")
      : type(digits.startsWith("-") ? digits.slice(1) : `-${digits}`);
  const next = pointAt({ marked: ids[(ids.indexOf(marked.id) + 1) % ids.length] });
  const saving = (unchecked = false) =>
    save({ players: ids, counts: { free }, starter: null, unchecked });

  const shown = ids.filter((id) => id in typed || isReadOut);
  const cells = keyed(shown, (id) => ({ points: typed[id] ?? rest, isWorkedOut: !(id in typed) }));
  const readOut = isReadOut && digits !== "-";
  return {
    question: _("How many points for %(name)s?", { name: marked.label }),
    note: hasTotal ? countedOfTotal(deal, counter, counted, isOff) : "",
    spoken: marked.id in typed ? signed(typed[marked.id]) : "",
    isWrong: isOff,
    extras: [isOff && button(".small", saving(true), _("Save anyway"))],
    keys: [digitPad((digit) => type(digits + digit), negate, next)],
    cells: digits === "-" ? { ...cells, [marked.id]: { points: 0, text: "−" } } : cells,
    marked: marked.id,
    main: {
      readOut: readOut
        ? _("Did %(name)s get %(count)s?", { name: blank[0].label, count: signed(rest) })
        : undefined,
      action: isWhole && !isOff ? saving() : undefined,
      untilReady: next,
    },
  };
}

export const screen = entryScreen(freePointsPanel);
