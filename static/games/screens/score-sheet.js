// The sheet, as on paper: a column for each player, a row for each round, and the sums.

/** @import { Row } from "../../rules/types.js" */
/** @import { Child, Children } from "../../web/markup.js" */
/** @import { Action, Game, Phone } from "../types.js" */
import { _, listed, ngettext, signed } from "../../language/text.js";
import { roundName } from "../../language/words.js";
import { passesMarked } from "../../rules/marks.js";
import { dealersOf } from "../../rules/sheet.js";
import { cost, isEmpty, keyed, lapOf } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { icon, spoken } from "../markup/controls.js";
import { sheetSizes } from "./sheet-sizes.js";

/** @typedef {Pick<Game, "state" | "sheet" | "people">} Scored */
/** @typedef {{points: number, text?: string, isWorkedOut?: boolean}} TypedCell */

/**
 * @typedef {object} SheetOptions
 * @property {Row} [inPlay]
 * @property {Record<string, TypedCell>} [typed] By player: what that row shows until it is saved.
 * @property {string | null} [marked]
 * @property {(player: string) => Action} [onName]
 * @property {(row: Row, player: string) => Action | undefined} [onCell]
 * @property {(player: string) => Action} [onCellInPlay] In place of `onCell`, for that row.
 * @property {(adjustment: string) => Action} [onAdjustment]
 * @property {(row: Row) => [symbol: string, said: string] | undefined} [flagOf]
 * @property {Record<string, string>} [needs]
 * @property {Record<string, number>} [totalsBefore] In the preview of a change.
 */

/** A button if there is something to do. @param {Action | undefined} onclick @param {Record<string, unknown>} attributes @param {...Children} content */
const tappable = (onclick, attributes, ...content) =>
  onclick
    ? element("button", { onclick, ...attributes }, ...content)
    : element("span", {}, ...content);

/** @param {Scored} game @param {SheetOptions} options @param {string} id */
function nameHead({ state, people }, { onName, marked }, id) {
  const hasLeft = state.left.includes(id);
  return element(
    "th",
    {
      scope: "col",
      "data-colour": people[id].colour,
      class: [hasLeft && "left", id === marked && "marked"],
    },
    tappable(
      onName?.(id),
      { "aria-haspopup": "dialog" },
      element("bdi", {}, people[id].label),
      hasLeft && element("small", {}, _("left the game")),
    ),
  );
}

/** A Norwegian table calls a pass a dot. @param {number} passes */
export const dots = (passes) => (passes > 6 ? `${passes}•` : "•".repeat(passes));

/** @param {Scored} game @param {Row} row @param {string} id */
function savedText({ state }, { id: round, points, players }, id) {
  if (points && id in points)
    return players.includes(id) ? signed(points[id]) : `(${signed(points[id])})`;
  if (points || !players.includes(id)) return "–";
  return dots(passesMarked(state.rounds[round], id));
}

/** @param {Scored} game @param {SheetOptions} options @param {Row} row @param {string} id */
function cell(game, { inPlay, typed, marked, onCell, onCellInPlay }, row, id) {
  const own = row === inPlay ? typed?.[id] : undefined;
  const text = own ? (own.text ?? signed(own.points)) : savedText(game, row, id);
  const isMarked = row === inPlay && id === marked;
  const place = `${game.people[id].name}, ${roundName(row.deal.round)}`;
  const classes = [
    isMarked && "marked",
    own?.isWorkedOut && "worked-out",
    !row.players.includes(id) && "absent",
    text.endsWith("•") && "dots",
  ];
  const attributes = {
    "aria-label": text ? `${place}: ${text}` : place,
    "aria-current": isMarked || undefined,
  };
  const isOwnTap = onCellInPlay && row === inPlay && row.players.includes(id);
  const onclick = isOwnTap ? onCellInPlay(id) : onCell?.(row, id);
  return element("td", { class: classes }, tappable(onclick, attributes, text));
}

/** @param {Phone} phone @param {Scored} game @param {SheetOptions} options @param {Row} row @returns {Child[]} */
function roundLines({ moment }, game, options, row) {
  const { rules, seats } = game.state;
  const { deal, entry } = row;
  const isUnchecked = entry && (!("counts" in entry) || entry.unchecked);
  const [symbol, said] = options.flagOf?.(row) ?? [];
  const line = element(
    "tr",
    { class: [row === options.inPlay && "in-play", row.id === moment.savedRound && "just-saved"] },
    element(
      "th",
      { scope: "row" },
      roundName(deal.round),
      symbol && element("i", { role: "img", "aria-label": said }, icon(symbol)),
      isUnchecked && element("small", {}, _("unchecked")),
    ),
    seats.map((id) => cell(game, options, row, id)),
  );
  if (!rules.each_deals_all || (deal.number - 1) % rules.rounds.length) return [line];
  const dealers = dealersOf(game.sheet, lapOf(rules, deal.number)).map(
    (id) => game.people[id].name,
  );
  const deals = ngettext("%(names)s deals", "%(names)s deal", dealers.length, {
    names: listed(dealers),
  });
  return [element("tr.lap", {}, element("th", { colspan: seats.length + 1 }, deals)), line];
}

/** @param {Scored} game @param {SheetOptions} options */
const adjustmentLines = ({ state, people }, { onAdjustment }) =>
  state.adjustments.map(({ id, player, points, reason }) => {
    const label = reason || (cost(state.rules, points) > 0 ? _("Penalty") : _("Bonus"));
    const text = (points > 0 ? "+" : "") + signed(points);
    const attributes = { "aria-label": `${people[player].name}, ${label}: ${text}` };
    return element(
      "tr.adjustment",
      {},
      element("th", { scope: "row" }, label),
      state.seats.map((seat) =>
        element("td", {}, seat === player && tappable(onAdjustment?.(id), attributes, text)),
      ),
    );
  });

/** With what is typed in place of what is saved. @param {Scored} game @param {SheetOptions} options */
function totalsShown({ state, sheet }, { inPlay, typed = {} }) {
  return keyed(state.seats, (id) => {
    if (state.stated_totals || !typed[id]) return sheet.totals[id];
    return sheet.totals[id] - (inPlay?.points?.[id] ?? 0) + typed[id].points;
  });
}

/** @param {Phone} phone @param {Scored} game @param {Record<string, number>} totals @param {string} label */
function sumLine({ moment }, { state, sheet }, totals, label) {
  const areSaved = state.seats.every((id) => totals[id] === sheet.totals[id]);
  const cells = state.seats.map((id) => {
    const leads = areSaved && !isEmpty(state) && sheet.places[id] === 1;
    const classes = [
      leads && "leads",
      moment.newLeaders?.includes(id) && "takes-the-lead",
      state.left.includes(id) && "left",
    ];
    return element(
      "td",
      { class: classes },
      element("b", {}, signed(totals[id])),
      leads && element("i", { role: "img", "aria-label": _("in the lead") }, icon("crown")),
    );
  });
  return element("tr.sum", {}, element("th", { scope: "row" }, label), cells);
}

/** Under each sum, or else in one line. @param {Scored} game @param {Record<string, string>} needs @param {boolean} isNarrow */
function needsLine({ state: { seats }, people }, needs, isNarrow) {
  const known = seats.filter((id) => needs[id]);
  if (!known.length) return null;
  const label = spoken(_("What each needs"));
  if (!isNarrow) {
    const cells = seats.map((id) => element("td", {}, needs[id]));
    return element("tr.needs", {}, element("th", { scope: "row" }, label), cells);
  }
  const namesBy = (/** @type {string} */ need) =>
    known.filter((id) => needs[id] === need).map((id) => people[id].label);
  const said = [...new Set(known.map((id) => needs[id]))].map(
    (need) => `${namesBy(need).join(", ")}: ${need}`,
  );
  return element("tr.needs", {}, element("td", { colspan: seats.length + 1 }, said.join(" · ")));
}

/** @param {Phone} phone @param {Scored} game @param {SheetOptions} options */
export function scoreSheet(phone, game, options) {
  const { state, sheet, people } = game;
  const { needs = {}, totalsBefore } = options;
  const totals = totalsShown(game, options);
  const { isUpright, isNarrow, style } = sheetSizes(phone.measures, {
    names: state.seats.map((id) => people[id].label),
    rounds: sheet.rows.map(({ deal }) => roundName(deal.round)),
    figures: Object.values(totals).map(signed),
  });
  const head = element(
    "tr",
    {},
    element("th", { scope: "col" }, spoken(_("Round"))),
    state.seats.map((id) => nameHead(game, options, id)),
  );
  const lines = sheet.rows.flatMap((row) => roundLines(phone, game, options, row));
  const before =
    totalsBefore &&
    element(
      "tr.before",
      {},
      element("th", { scope: "row" }, _("Until now")),
      state.seats.map((id) => element("td", {}, signed(totalsBefore[id]))),
    );
  return element(
    "div.score-sheet",
    {
      role: "region",
      "aria-label": totalsBefore ? _("New total") : _("The sheet"),
      tabindex: 0,
      class: isUpright && "upright",
      style,
    },
    element(
      "table",
      {},
      element("thead", {}, head),
      element("tbody", {}, lines, adjustmentLines(game, options)),
      element(
        "tfoot",
        {},
        sumLine(phone, game, totals, _("Total")),
        before,
        needsLine(game, needs, isNarrow),
      ),
    ),
  );
}
