// The running totals, with the best at the top.

/** @import { Sheet, State } from "../rules/types.js" */
import { _, signed } from "../language/text.js";
import { roundName } from "../language/words.js";
import { sum } from "../rules/deal.js";
import { cost } from "../rules/state.js";
import { element } from "../web/markup.js";

const [LEFT, RIGHT, TOP, BOTTOM, BADGE] = [36, 296, 14, 190, 23];
const MOST_LABELS = 12;

/** Up to six steps of 1, 2 or 5 times a power of ten that span the values. @param {number[]} values */
function roundNumbers(values) {
  const low = Math.min(...values);
  const high = Math.max(...values, low + 1);
  const unit = 10 ** Math.max(Math.floor(Math.log10((high - low) / 5)), 0);
  const step = unit * ([1, 2, 5].find((size) => (high - low) / (unit * size) <= 5) ?? 10);
  const first = Math.floor(low / step);
  return Array.from(
    { length: Math.ceil(high / step) - first + 1 },
    (_tick, at) => (first + at) * step,
  );
}

/** Moves badges apart, so that a tie shows both players. @param {number[]} wanted */
function spread(wanted) {
  const order = [...wanted.keys()].sort((one, other) => wanted[one] - wanted[other]);
  const placed = [...wanted];
  let free = TOP;
  order.forEach((index, rank) => {
    placed[index] = Math.max(
      Math.min(wanted[index], BOTTOM - BADGE * (order.length - 1 - rank)),
      free,
    );
    free = placed[index] + BADGE;
  });
  return placed;
}

/**
 * Nothing until there are two rounds to draw a line through.
 * @param {{state: State, sheet: Sheet,
 *   people: Record<string, {name: string, badge: string, colour: number}>}} game
 */
export function chart({ state, sheet, people }) {
  const { scored } = sheet;
  if (scored.length < 2 || (state.stated_totals && scored.length < sheet.rows.length)) return null;
  const ids = state.seats.filter((id) => id in sheet.places);
  const names = scored.map(({ deal }) => roundName(deal.round));
  const series = ids.map((id) => [
    0,
    ...scored.map((_row, at) => sum(scored.slice(0, at + 1).map(({ points }) => points?.[id]))),
  ]);
  if (state.adjustments.length) {
    names.push(_("Adjustment"));
    for (const [at, id] of ids.entries()) series[at].push(sheet.totals[id]);
  }
  const ticks = roundNumbers(series.flat()).sort((one, other) => cost(state.rules, one - other));
  const x = (/** @type {number} */ at) => LEFT + ((RIGHT - LEFT) * at) / names.length;
  const y = (/** @type {number} */ value) =>
    TOP + ((BOTTOM - TOP) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  const badges = spread(ids.map((id) => y(sheet.totals[id])));

  const gridLines = ticks.flatMap((tick) => [
    element("path.rule", { d: `M${LEFT} ${y(tick)}H${RIGHT}` }),
    element("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, signed(tick)),
  ]);
  // Aslant, so that no label is ever in the way of the next.
  const labels = names.map(
    (name, at) =>
      (names.length - 1 - at) % Math.ceil(names.length / MOST_LABELS) === 0 &&
      element(
        "text",
        {
          transform: `translate(${x(at + 1) + 4} ${BOTTOM + 14}) rotate(-40)`,
          "text-anchor": "end",
        },
        name.length > 11 ? `${name.slice(0, 10)}…` : name,
      ),
  );
  const lines = ids.map((id, at) =>
    element(
      "g",
      { "data-colour": people[id].colour },
      element("polyline", {
        points: series[at].map((value, step) => `${x(step)},${y(value)}`).join(" "),
      }),
      element("path.tether", { d: `M${RIGHT} ${y(sheet.totals[id])}L${RIGHT + 22} ${badges[at]}` }),
      element("circle", { cx: RIGHT + 26, cy: badges[at], r: 11 }),
      element(
        "text.initial",
        { x: RIGHT + 26, y: badges[at] + 4, "text-anchor": "middle" },
        people[id].badge,
      ),
    ),
  );
  const spoken = ids.map(
    (id, at) => `${people[id].name}: ${series[at].slice(1).map(signed).join(", ")}`,
  );
  const label = [_("The running totals, with the best at the top"), ...spoken].join(". ");
  return element(
    "section.charted",
    {},
    element("h2", {}, _("Round by round")),
    element(
      "svg.chart",
      { viewBox: "0 0 340 252", role: "img", "aria-label": label },
      gridLines,
      labels,
      lines,
    ),
  );
}
