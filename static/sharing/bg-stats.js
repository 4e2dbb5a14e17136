// A link that opens a play in the Board Game Stats app. docs/statistics.md names their format.

/** @import { Sheet, State } from "../rules/types.js" */
import { rulesName } from "../language/words.js";

const HOUR = 3_600_000;

/**
 * When the game ended, in UTC, as their format asks. Noon stands for a time that is not known,
 * as for a game that was typed in or sent days later.
 * @param {string} playedOn @param {string | null | undefined} endedAt
 */
function playDate(playedOn, endedAt) {
  const noon = new Date(`${playedOn}T12:00`);
  const ended = endedAt ? new Date(endedAt) : noon;
  const hoursAfterNoon = (ended.getTime() - noon.getTime()) / HOUR;
  const isThatDayOrNight = hoursAfterNoon >= -12 && hoursAfterNoon < 18;
  return (isThatDayOrNight ? ended : noon).toISOString().slice(0, 19).replace("T", " ");
}

/**
 * @param {{id: string, state: State, sheet: Sheet, people: Record<string, {name: string}>,
 *   ended_at?: string | null}} game
 */
export function bgStatsLink({ id, state, sheet, people, ended_at }) {
  const { rules } = state;
  // Their Android app refuses a play without `noPoints`, `winner` or `startPlayer`.
  const play = {
    sourceName: "5-kamp",
    sourcePlayId: id,
    playDate: playDate(state.played_on, ended_at),
    location: state.place || undefined,
    game: {
      name: rulesName(rules),
      sourceGameId: rules.name || rules.preset,
      highestWins: Boolean(rules.wins),
      noPoints: false,
    },
    players: state.seats
      .filter((seat) => seat in sheet.places)
      .map((seat) => ({
        name: people[seat].name,
        sourcePlayerId: seat,
        score: sheet.totals[seat],
        rank: sheet.places[seat],
        winner: sheet.places[seat] === 1,
        startPlayer: seat === sheet.dealt[0].players[0],
      })),
  };
  const data = encodeURIComponent(JSON.stringify(play));
  return `https://app.bgstatsapp.com/createPlay.html?data=${data}`;
}
