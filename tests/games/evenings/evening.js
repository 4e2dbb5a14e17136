// One group's evening: phones at the same table, at two tables, or at a table and in a cup.

import assert from "node:assert/strict";
import { seeded } from "../../support/python.js";
import { NAMES, REFERENCE_ROUNDS, World } from "../../support/world.js";
import { raiseThePrice, saveHouseRules } from "./house-rules.js";
import { Ledger } from "./ledger.js";
import { MOVES } from "./moves.js";
import { Scorer } from "./scorer.js";

const OTHERS = ["Siv", "Jon", "Eva", "Nils"];
/** Where each of an evening's phones begins. */
const COMPANIES = [
  ["5-kamp", "5-kamp"],
  ["house rules", "house rules"],
  ["5-kamp", "house rules"],
  ["5-kamp", "house rules", "house rules"],
  ["house rules", "cup table", "cup keeper"],
];

const MOST_MOVES_IN_AN_ACT = 8;

/** Also some games on. The server names a game's rematch, and a phone changes only the id's end. */
function isRematch(phone, game, earlier) {
  const next = phone.app.store.current().games[earlier]?.rematch_id;
  return (
    game.slice(0, 24) === earlier.slice(0, 24) || Boolean(next && isRematch(phone, game, next))
  );
}

export class Evening {
  ledger = new Ledger();
  /** How often each thing has happened. */
  counts = {};
  /** What happened, for reading when something does not hold. */
  story = [];
  #releases = new Map();

  constructor(server, seed) {
    Object.assign(this, {
      seed,
      isRestored: seed % 2 === 1,
      random: seeded(seed),
      world: new World(server),
    });
  }

  note(what, detail) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
    if (detail) this.story.push(detail);
  }

  async begin() {
    this.group = await this.world.newGroup();
    this.house = await saveHouseRules(this.group);
    const places = this.random.pick(COMPANIES);
    const ways = {};
    for (const place of new Set(places)) ways[place] = await this.#wayTo(place);
    this.scorers = [];
    for (const [at, place] of places.entries()) {
      const scorer = new Scorer(this, "ABC"[at], await this.world.newPhone(...ways[place]));
      scorer.shownGame = scorer.look().game;
      await this.setLine(scorer, "good");
      this.scorers.push(scorer);
      if (place === "cup table") this.atCupTable = scorer;
    }
  }

  /** Sets that table, and gives the key and the address that lead to it. */
  async #wayTo(place) {
    const { group, random } = this;
    const rules = { house_rules: this.house.id };
    if (place.startsWith("cup")) {
      const cup = { name: "Påsken", players: [...NAMES, ...OTHERS], rules };
      this.cup ??= await group.call("POST", `/api/groups/${group.id}/cups`, cup);
      this.firstDraw ??= await this.drawTheCup();
      const { games, table_links } = this.firstDraw;
      if (place === "cup table") return [new URL(table_links[games[0].id]).pathname];
      return [group.keeper_key, random.pick(games).url];
    }
    const game =
      place === "5-kamp"
        ? await group.play(await group.start(), REFERENCE_ROUNDS.slice(0, random.below(5)))
        : await group.start({ players: random.pick([NAMES, OTHERS]), rules });
    this.ledger.noteStored(game);
    return [group.keeper_key, game.url];
  }

  async drawTheCup() {
    const draw = await this.group.call("POST", `/api/cups/${this.cup.id}/draws`, {});
    for (const game of draw.games) this.ledger.noteStart(game.id);
    await this.world.settle();
    return draw;
  }

  async raiseThePrice() {
    this.note("changes of house rules");
    this.editor ??= await this.world.newPhone(this.group.keeper_key);
    this.editor.close();
    this.price = (this.price ?? 1) + 1;
    return {
      link: await raiseThePrice(this.editor, this.group, this.house, this.price),
      price: this.price,
    };
  }

  /** On a slow line a request or its answer waits. On a lossy one it is lost, or comes twice. */
  async setLine({ name, phone }, kind) {
    const { world, random } = this;
    this.story.push(`${name}'s line is ${kind}`);
    const { wait, release } = world.holdBack();
    const lines = {
      async slow(send) {
        const answer = random.chance(0.5) && (await send());
        await wait();
        return answer || send();
      },
      async lossy(send) {
        const fate = random.pick(["lost", "unanswered", "repeated"]);
        if (fate !== "lost") await send();
        if (fate !== "repeated") throw new TypeError(fate);
        return send();
      },
    };
    phone.line = (url, _options, send) => {
      // The pieces of history hold no control, and take the server longest.
      if (/(story|tonight)$/.test(url)) throw new TypeError("left out");
      if (!lines[kind]) return send();
      this.note(`requests on a ${kind} line`);
      return lines[kind](send);
    };
    await this.#releases.get(phone)?.();
    this.#releases.set(phone, release);
    await (kind === "none" ? phone.loseSignal() : phone.regainSignal());
  }

  async play() {
    const moves = 2 + this.random.below(MOST_MOVES_IN_AN_ACT - 1);
    await this.#lookAround();
    for (let made = 0; made < moves; made++) {
      const scorer = this.random.pick(this.scorers);
      const isAsked = scorer.phone.text("dialog") && this.random.chance(0.8);
      if (isAsked) await scorer.answer();
      if (!scorer.phone.text("dialog") || !isAsked) {
        const move = this.random.pick(MOVES);
        this.story.push(`${scorer.name}: ${move.name}`);
        await move(scorer);
      }
      await this.#lookAround();
    }
  }

  async #lookAround() {
    await this.world.settle();
    for (const each of this.scorers) this.#holdThatItStayed(each);
  }

  /** A game that is kept apart gets a new id, and is still the same game. */
  #holdThatItStayed(scorer) {
    const [before, { game }] = [scorer.shownGame, scorer.look()];
    scorer.shownGame = game;
    if (game === before || (game && before && !this.ledger.wasStarted(game))) return;
    const said = `${scorer.name} went from game ${before} to ${game} with no tap`;
    assert.ok(game && before, said);
    assert.ok(
      this.ledger.wasStartedFrom(game, before) || isRematch(scorer.phone, game, before),
      said,
    );
    this.note("screens that went along to a rematch");
  }

  /** Everyone gets a good line, opens the app, and answers what it asks. */
  async end() {
    for (const scorer of this.scorers) await this.setLine(scorer, "good");
    for (const scorer of this.scorers) {
      const path = scorer === this.atCupTable ? scorer.phone.address : `/groups/${this.group.id}`;
      await scorer.phone.open(path, { fromWorker: true });
    }
    // One's answer may bring another a question.
    for (const scorer of [...this.scorers, ...this.scorers]) {
      const { phone } = scorer;
      while (phone.text("dialog") || (await scorer.tap(/^Something could not be saved/))) {
        assert.ok(await scorer.answer(), `${scorer.name} has no way out of a dialog`);
      }
    }
    if (this.isRestored) for (const scorer of this.scorers) scorer.readNotices();
    const games = await this.group.games();
    this.ledger.holdAgainst(games);
    for (const { name, phone } of this.scorers) {
      assert.deepEqual(phone.app.store.current().waiting, {}, `${name} has not sent everything`);
      phone.close();
    }
  }
}
