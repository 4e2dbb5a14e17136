// Someone who keeps score on one phone. They go by what is on the screen, and by nothing else.

import assert from "node:assert/strict";
import { hasClass } from "../../support/screen.js";
import { canTap, lookAt, priceOn } from "./looking.js";

const WAYS_OUT = [
  /^Use mine/,
  "Keep what is saved",
  "Keep mine as a separate game",
  "Play on with my round",
  "Put them back",
  "Put the whole game back",
  /^After /,
  /^Before /,
  "The new rules",
  "The same as last time",
];

export class Scorer {
  /** The game that was on the screen when they last looked. */
  shownGame;

  constructor(evening, name, phone) {
    Object.assign(this, { evening, name, phone, random: evening.random, ledger: evening.ledger });
  }

  look() {
    const seen = lookAt(this.phone);
    this.ledger.noteSeen(this.name, seen);
    return seen;
  }

  /** Now and then the finger bounces, and lands on whatever has come up under it. */
  async press(control) {
    const { phone, evening } = this;
    evening.note("taps", `${this.name} taps ${control.name} at ${phone.address}`);
    phone.press(control);
    const beneath = phone.controls.filter(({ node }) => !node.attributes["data-repeats"]);
    if (beneath.length && this.random.chance(0.1)) {
      const before = phone.app.store.current();
      evening.note("second taps");
      phone.press(this.random.pick(beneath), { isQuick: true });
      assert.ok(phone.app.store.current() === before, "a second tap did something");
    }
    await evening.world.settle();
  }

  /** False, and taps no further, where one of them is not there. */
  async tap(...names) {
    for (const name of names) {
      if (!canTap(this.phone, name)) return false;
      await this.press(this.random.pick(this.phone.named(name)));
    }
    return true;
  }

  /** For the taps that are meant to lead to another game, or away from it. */
  async go(move) {
    const isDone = await move();
    this.shownGame = this.look().game;
    return isDone;
  }

  async start(name) {
    const before = this.look().game;
    if (!(await this.go(() => this.tap(name)))) return false;
    const hasStarted = this.shownGame && this.shownGame !== before;
    if (hasStarted) this.ledger.noteStart(this.shownGame, before);
    return hasStarted;
  }

  /** Answers the question over the pad. False once the round is saved, or nothing is asked. */
  async count() {
    const { phone } = this;
    await this.tap(/^The table has changed/);
    const seen = this.look();
    if (!seen.inPlay || phone.text("dialog")) return false;
    const [question, note] = [phone.text(".question"), phone.text(".note")];
    const isBegun = canTap(phone, "Undo");
    const save = isBegun && ["Save", "Save anyway"].find((name) => canTap(phone, name));
    if (save) {
      this.evening.note("rounds saved", JSON.stringify(seen.inPlay));
      this.ledger.noteSave(this.name, seen);
      await this.tap(save);
      return false;
    }
    const [, asked] = question.match(/did (.+) get\?$/) ?? [];
    if (asked) return this.#countFor(asked);
    if (phone.text(".wrong")) return this.tap("Undo");
    if (/pass\?$/.test(question)) return this.tap(3 + this.random.below(4));
    const isSomeoneOut = Object.values(seen.inPlay.points).includes(0);
    return /left\?$/.test(`${question} ${note}`.trim())
      ? this.tap(isSomeoneOut ? 1 + this.random.below(3) : 0)
      : false;
  }

  async #countFor(name) {
    const price = priceOn(this.phone);
    const keys = this.phone.named(/^\d+$/).filter(({ node }) => !hasClass(node, "unlikely"));
    if (!keys.length) return this.tap("Undo");
    const key = this.random.pick(keys);
    await this.press(key);
    if (price !== undefined) {
      const said = `${key.name} was tapped for ${name}, at ${price} each`;
      assert.ok(this.look().inPlay.points[name] === Number(key.name) * price, said);
    }
    return true;
  }

  /** Picks any way out of the dialog that is open, and gives up what it names for that way. */
  async answer() {
    const { phone, ledger } = this;
    const offered = WAYS_OUT.filter((name) => phone.has(name));
    if (!offered.length && !(await this.tap(/^Throw (it|them) away$/))) {
      return this.tap(/^(Close|Cancel|Decide later|Stay here|Done)$/);
    }
    const choice =
      (offered.length ? phone.named(this.random.pick(offered))[0].name : null) ??
      "Yes, throw it away";
    if (/^(After|Before) /.test(choice)) return this.tap(choice);
    if (/rules|last time/.test(choice)) return this.start(choice);
    const text = phone.text("dialog");
    const isNamed = (entry) => new RegExp(`${entry.name ?? ".*"}(:| Yours)`).test(text);
    const game = this.#gameInDialog();
    const isOwn = (entry) => entry.by === this.name;
    const isAtStake = (entry) =>
      (entry.game === game || !ledger.wasStarted(game)) && isNamed(entry);
    if (/^(Use mine|Put them)/.test(choice))
      ledger.giveUp((each) => isAtStake(each) && !isOwn(each));
    if (/^(Keep what|Yes)/.test(choice)) ledger.giveUp((each) => isAtStake(each) && isOwn(each));
    this.evening.note("questions answered", text);
    return choice.includes("separate") ? this.go(() => this.tap(choice)) : this.tap(choice);
  }

  /**
   * If others play on in a restored game, what they enter can pass for a correction. The author of
   * what was there is then told so, and is not asked.
   */
  readNotices() {
    const notices = this.phone.named(/^Another phone has changed what you entered/);
    for (const { name: said } of notices) {
      const fits = (entry) => entry.by === this.name && said.includes(entry.name);
      this.ledger.giveUp(fits);
    }
  }

  /** The dialog names it by its rules, day and players, which two games may share. */
  #gameInDialog() {
    const { dialog, waiting } = this.phone.app.store.current();
    return Object.values(waiting).find(({ game }) => game === dialog.game)?.lost ?? dialog.game;
  }
}
