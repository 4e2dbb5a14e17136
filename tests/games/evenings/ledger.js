// Every round as a screen showed it when Save was tapped, to be held against what is stored.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

const figures = (points) => Object.values(points).sort().join();
const sighting = (game, { number, points }) => `${game} ${number} ${figures(points)}`;

/** A game from the API, as rounds with points by name. */
const roundsOf = ({ players, rounds }) =>
  rounds
    .filter(({ counts }) => counts)
    .map(({ number, counts, points }) => {
      const played = players
        .map(({ name }, seat) => [name, points[seat]])
        .filter((_pair, seat) => Object.values(counts).some((row) => row[seat] !== null));
      return { number, points: Object.fromEntries(played) };
    });

export class Ledger {
  /** Each has `by`, `game`, `names`, and the round's `number`, `name` and `points`. */
  entries = [];
  /** For each game that a tap started: the game on whose screen that was, if any. */
  #startedGames = new Map();
  #takeovers = [];
  #sightings = new Set();

  noteStart(game, from) {
    this.#startedGames.set(game, from ?? this.#startedGames.get(game));
  }

  wasStartedFrom(game, earlier) {
    return this.#startedGames.get(game) === earlier;
  }

  wasStarted(game) {
    return this.#startedGames.has(game);
  }

  /** For a game that the evening begins with. */
  noteStored(game) {
    this.noteStart(game.id);
    const names = game.players.map(({ name }) => name);
    for (const round of roundsOf(game)) this.entries.push({ game: game.id, names, ...round });
  }

  noteTakeover(old, heir) {
    this.#takeovers.push([old, heir], [heir, old]);
  }

  noteSeen(by, { game, saved }) {
    for (const round of saved) this.#sightings.add(`${by} ${sighting(game, round)}`);
  }

  /** A correction may replace only what its author has seen. Saving the same again is none. */
  noteSave(by, { game, names, inPlay }) {
    const last = this.entries.findLast(
      (each) => each.game === game && each.by === by && each.number === inPlay.number,
    );
    const isAsBefore = last && isDeepStrictEqual(last.points, inPlay.points);
    this.giveUp(
      (entry) =>
        entry.number === inPlay.number && this.#sightings.has(`${by} ${sighting(game, entry)}`),
    );
    this.entries.push({ by, game, names, ...inPlay, isGivenUp: isAsBefore });
  }

  /** Someone has seen these and tapped them away, so they need not be there in the end. */
  giveUp(fits) {
    for (const entry of this.entries.filter(fits)) entry.isGivenUp = true;
  }

  /** A seat's points go along in a takeover, but never to someone who keeps points of their own in that round. */
  #namesFor(entry, name) {
    const keepsColumn = (each) =>
      each in entry.points &&
      !this.#takeovers.some(([from, to]) => from === each && !entry.names.includes(to));
    const found = new Set([name]);
    for (const each of found) {
      for (const [from, to] of this.#takeovers) {
        if (from === each && !keepsColumn(to)) found.add(to);
      }
    }
    return [...found];
  }

  #isStoredAs(entry, round) {
    return (
      entry.number === round.number &&
      figures(entry.points) === figures(round.points) &&
      Object.entries(entry.points).every(([name, points]) =>
        this.#namesFor(entry, name).some((each) => round.points[each] === points),
      )
    );
  }

  /** A game that no tap started is one that a phone has kept apart from another. */
  #mayHold(game, entry) {
    return game.id === entry.game || !this.wasStarted(game.id) || !this.wasStarted(entry.game);
  }

  holdAgainst(games) {
    const stored = games.flatMap((game) => roundsOf(game).map((round) => ({ game, round })));
    const fits = (entry, { game, round }) =>
      this.#mayHold(game, entry) && this.#isStoredAs(entry, round);
    for (const each of stored) {
      const said = `no screen showed ${JSON.stringify(each.round)} in game ${each.game.id}`;
      assert.ok(
        this.entries.some((entry) => fits(entry, each)),
        said,
      );
    }
    for (const entry of this.entries.filter(({ isGivenUp }) => !isGivenUp)) {
      assert.ok(
        stored.some((each) => fits(entry, each)),
        `lost: ${JSON.stringify(entry)}`,
      );
    }
  }
}
