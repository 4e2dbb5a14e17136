// A result in words, and as a picture.

/** @import { Game } from "../games/types.js" */
/** @import { Round, Row } from "../rules/types.js" */
import { dayOf } from "../language/days.js";
import { _, listed, signed } from "../language/text.js";
import { roundName, rulesName } from "../language/words.js";
import { keyed, roundAt } from "../rules/state.js";

/** Those who have a place, best first. @param {Game} game */
const ranking = ({ state, sheet: { places }, people }) =>
  state.seats
    .filter((id) => id in places)
    .sort((one, other) => places[one] - places[other])
    .map((id) => people[id]);

/** @param {Game} game */
export function whoWon(game) {
  const winners = ranking(game).filter(({ id }) => game.sheet.places[id] === 1);
  const names = listed(winners.map(({ name }) => name));
  return winners.length > 1
    ? _("%(names)s share the win!", { names })
    : _("%(names)s wins!", { names });
}

/** @param {Game} game */
const heading = ({ state }) => `${rulesName(state.rules)} · ${dayOf(state)}`;

/** A round that each player deals gets one line, as in the spreadsheets. @param {Game} game */
function summedRounds({ state, sheet }) {
  /** @type {Map<Round, {points: Record<string, number>, played: string[]}>} */
  const rounds = new Map();
  for (const { deal, points, players } of sheet.scored) {
    const round = roundAt(state.rules, deal.number);
    const sums = rounds.get(round) ?? { points: {}, played: [] };
    for (const id in points) sums.points[id] = (sums.points[id] ?? 0) + points[id];
    rounds.set(round, { points: sums.points, played: [...sums.played, ...players] });
  }
  return [...rounds].map(([round, sums]) => ({ label: roundName(round), ...sums }));
}

/** In the form that the importer reads back. @param {Game} game */
export function resultAsText(game) {
  const { state, sheet, people } = game;
  const left = _("Left the game").toLowerCase();
  const places = [
    ...ranking(game).map(
      ({ id, name }) => `${sheet.places[id]}. ${name} ${signed(sheet.totals[id])}`,
    ),
    ...state.left.map((id) => `– ${people[id].name} ${left}`),
  ];
  const adjustments = state.adjustments.map(({ player, points, reason }) => ({
    label: _("Adjustment") + (reason && ` (${reason})`),
    points: keyed(state.seats, (id) => (id === player ? points : 0)),
    played: state.seats,
  }));
  const lines = [...summedRounds(game), ...adjustments].map(({ label, points, played }) => {
    const missed = (/** @type {string} */ id) => (id in points ? `[${signed(points[id])}]` : left);
    const scores = state.seats.map(
      (id) => `${people[id].name} ${played.includes(id) ? signed(points[id]) : missed(id)}`,
    );
    return `${label}: ${scores.join(", ")}`;
  });
  const title = heading(game) + (state.ended ? ` · ${_("Game ended early")}` : "");
  return [title, whoWon(game), ...places, "", ...lines].join("\n").trim();
}

/** @param {Row} row @param {string} id */
function cellText({ points, players }, id) {
  if (!points || !(id in points)) return "–";
  return players.includes(id) ? signed(points[id]) : `(${signed(points[id])})`;
}

/** @param {Game} game @returns {import("./picture.js").Picture} */
export function resultAsPicture(game) {
  const { state, sheet, people } = game;
  const { seats } = state;
  const rounds = sheet.rows
    .filter(({ entry }) => entry)
    .map((row) => [roundName(row.deal.round), ...seats.map((id) => cellText(row, id))]);
  const adjustments = state.adjustments.map(({ player, points, reason }) => [
    reason || _("Adjustment"),
    ...seats.map((id) => (id === player ? signed(points) : "")),
  ]);
  return {
    title: whoWon(game),
    subtitle: heading(game),
    podium: ranking(game).map(({ id, name, colour }) => ({
      place: sheet.places[id],
      name,
      colour,
      score: signed(sheet.totals[id]),
    })),
    head: ["", ...seats.map((id) => people[id].label)],
    rows: [...rounds, ...adjustments],
    foot: [_("Total"), ...seats.map((id) => signed(sheet.totals[id]))],
    notes: state.left.map((id) => _("%(name)s has left", { name: people[id].name })),
  };
}
