// A phone with no browser: the real app on a device made of plain objects. It is tapped by the
// names of its buttons, and talks to the server through the line that it is given.

import assert from "node:assert/strict";
import { inOrder } from "../../static/games/actions.js";
import { startApp } from "../../static/games/app.js";
import { PARTS } from "../../static/games/parts.js";
import { afterServed } from "../../static/games/sync/answers.js";
import { withPocketGroup } from "../../static/offline/pocket.js";
import { createRequests } from "../../static/web/requests.js";
import { isSecondTap } from "../../static/web/second-tap.js";
import { controlsOf, find, findAll, sheetOf, textOf } from "./screen.js";

/** As localStorage, whose own keys are the stored ones. */
class Storage {
  #isFull = false;
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    if (this.#isFull) throw new Error("QuotaExceededError");
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
  fillUp() {
    this.#isFull = true;
  }
}

export class NodePhone {
  storage = new Storage();
  hasSignal = true;
  cookie = "";
  taps = 0;
  /** What the app has asked the browser to share, save or print. */
  errands = [];
  /** The server's page that the last link led to, if it did. */
  leftFor = null;
  /** May stand between the phone and the server: `(url, options, send) => response`. */
  line = (_url, _options, send) => send();
  /** What belongs to the open page, and goes with it. */
  #tab = null;
  #history = { entries: [], at: -1 };
  #lastTap;

  /** @param world What keeps the time and reaches the server: see world.js. */
  constructor(world, { isPocket = false } = {}) {
    this.world = world;
    this.isPocket = isPocket;
  }

  async fetch(path, options = {}) {
    if (!this.hasSignal) throw new TypeError("no signal");
    const headers = { ...options.headers, Cookie: this.cookie };
    const response = await this.line(path, options, () =>
      this.world.fetch(path, { ...options, headers }),
    );
    this.cookie = response.headers.get("Set-Cookie")?.split(";")[0] ?? this.cookie;
    return response;
  }

  /** Opens the link of a group's key, or the path of a table's, and goes to that path or where the link leads. */
  async join(key, path) {
    const answer = await this.fetch(key.startsWith("/") ? key : `/join/${key}`);
    return this.open(path ?? answer.headers.get("Location"));
  }

  /** `fromWorker` opens the kept shell, as on HTTPS, and asks the server for no page. */
  async open(path, { fromWorker = this.isPocket } = {}) {
    this.close();
    const html = fromWorker ? "" : await this.#pageAt(path);
    const served = JSON.parse(html.match(/id="served">(.*?)<\/script>/s)?.[1] ?? "null");
    if (path !== this.address) this.#push(path, false);
    const tab = { isOpen: true };
    this.#tab = tab;
    this.leftFor = null;
    const opening = inOrder(afterServed(served), ...(this.isPocket ? [withPocketGroup] : []));
    tab.app = startApp(this.#device(tab, html.match(/data-csrf="(.*?)"/)?.[1] ?? ""), opening);
    await this.world.settle();
    return this;
  }

  async #pageAt(path) {
    const answer = await this.fetch(path);
    const next = answer.headers.get("Location");
    if (next) return this.#pageAt(next);
    assert.equal(answer.status, 200, `${path} gave ${answer.status}`);
    return answer.text();
  }

  /** Sends a form on one of the server's pages, while the app stays open. */
  async submit(path, fields = {}, from = path) {
    const [, csrf_token] = (await this.#pageAt(from)).match(/data-csrf="(.*?)"/);
    const answer = await this.fetch(path, {
      method: "POST",
      body: new URLSearchParams({ csrf_token, ...fields }),
    });
    assert.ok(answer.status < 400, `${path} gave ${answer.status}`);
    await this.world.settle();
  }

  reload(options) {
    return this.open(this.address, options);
  }

  close() {
    if (this.#tab) this.#tab.isOpen = false;
  }

  #push(path, isOnTop) {
    const { entries, at } = this.#history;
    this.#history = { entries: [...entries.slice(0, at + 1), { path, isOnTop }], at: at + 1 };
  }

  #step(by) {
    const at = this.#history.at + by;
    if (!this.#history.entries[at]) return;
    this.#history.at = at;
    this.#tab.app.onBackOrForward();
  }

  #device(tab, token) {
    const { world } = this;
    const whileOpen = (job) => () => tab.isOpen && job();
    // Once the page is closed, no answer ever comes back to it.
    const forTab =
      (ask) =>
      (...asked) =>
        new Promise((resolve) =>
          world.track(ask(...asked).then((answer) => tab.isOpen && resolve(answer))),
        );
    const { request, fetchText } = createRequests(
      "",
      token,
      (url, { signal: _signal, ...options }) => this.fetch(url, options),
    );
    const recording = (result) => (errand) => {
      this.errands.push(errand);
      return result;
    };
    return {
      edition: { isPocket: this.isPocket, root: "", language: "en" },
      storage: () => this.storage,
      request: forTab(request),
      fetchText: forTab(fetchText),
      watch: (address, onOpen, poll) => world.watch({ phone: this, tab, address, onOpen, poll }),
      after: (ms, job) => world.after(ms, whileOpen(job)),
      afterPaint: (job) => world.after(0, whileOpen(job)),
      history: {
        current: () => this.#history.entries[this.#history.at],
        push: (path, isOnTop) => this.#push(path, isOnTop),
        replace: (path, isOnTop) => {
          this.#history.entries[this.#history.at] = { path, isOnTop };
        },
        back: () =>
          world.after(
            0,
            whileOpen(() => this.#step(-1)),
          ),
      },
      load: forTab((name) => PARTS[name]()),
      draw: (page) => {
        tab.page = page;
      },
      stayAwake: (isWanted) => {
        this.staysAwake = isWanted;
      },
      errands: {
        leave: ({ path }) => {
          this.leftFor = path;
        },
        shareText: recording("copied"),
        sharePicture: recording(),
        saveFile: recording(true),
        print: recording(),
        useVideo: recording(),
        readFile: ({ file }) => file.content,
      },
    };
  }

  get app() {
    return this.#tab.app;
  }

  get page() {
    return this.#tab.page;
  }

  get address() {
    return this.#history.entries[this.#history.at]?.path;
  }

  get controls() {
    return controlsOf(this.page);
  }

  /** The text of one part of the screen, or else of all of it. Empty if that part is not there. */
  text(selector) {
    const nodes = selector ? findAll(this.page.body, selector) : this.page.body;
    return nodes.map(textOf).filter(Boolean).join(" ");
  }

  get sheet() {
    return sheetOf([find(this.page.body, "main")]);
  }

  /** The cells of the sheet's line with that label. */
  row(label) {
    const line = this.sheet.find(([first]) => first === label || first.startsWith(`${label} `));
    assert.ok(line, `the sheet has no line ${label}`);
    return line.slice(1);
  }

  get totals() {
    return this.row("Total").map((text) => Number(text.replace("−", "-")));
  }

  /** By its whole name, or by a pattern. A menu's row also goes by its first line. */
  named(name) {
    const fits = (control) =>
      name instanceof RegExp ? name.test(control.name) : control.name === String(name);
    const firstLine = ({ node }) =>
      find(node.children, "small") && find(node.children, "span")?.children[0] === name;
    return this.controls.filter((control) => fits(control) || firstLine(control));
  }

  has(name) {
    return this.named(name).length > 0;
  }

  control(name) {
    const found = this.named(name);
    const names = this.controls.map((control) => control.name).join(" | ");
    assert.equal(found.length, 1, `${found.length} controls are named ${name}, among: ${names}`);
    return found[0];
  }

  /** One tap, with nothing awaited. `isQuick` makes it come at once, on the spot of the last. */
  press({ node, around }, { isQuick = false } = {}) {
    const { onclick, oninput, href, type, checked, "data-repeats": repeats } = node.attributes;
    const tap = { time: (this.#lastTap?.time ?? 0) + (isQuick ? 100 : 1000), x: 0, y: 0, repeats };
    if (isSecondTap(tap, this.#lastTap)) return;
    this.#lastTap = tap;
    this.taps += 1;
    if (onclick) this.app.run(onclick);
    else if (type === "submit")
      this.app.run(around.findLast(({ name }) => name === "form").attributes.onsubmit);
    else if (type === "checkbox" || (type === "radio" && !checked)) this.app.run(oninput, !checked);
    else if (href?.startsWith("http")) this.leftFor = href;
    else if (href) this.app.followLink(href.replace(/^#/, ""));
  }

  async tap(...names) {
    for (const name of names) {
      this.press(this.control(name));
      await this.world.settle();
    }
    return this;
  }

  /** The cell where that player's column meets that round's row. */
  tapCell(player, round) {
    return this.tap(new RegExp(`^${player}, ${round}(:|$)`));
  }

  /** A player's name at the top of the sheet. */
  async tapName(player) {
    const heads = this.named(new RegExp(`^${player}( left the game)?$`));
    this.press(heads.find(({ around }) => around.some(({ name }) => name === "thead")));
    await this.world.settle();
    return this;
  }

  /** A key with a player's name on it. */
  async tapKey(player) {
    this.press(
      this.named(player).find(({ around }) => !around.some(({ name }) => name === "thead")),
    );
    await this.world.settle();
    return this;
  }

  /** A file is given as `{size, content}`. */
  async type(name, value) {
    this.app.run(this.control(name).node.attributes.oninput, value);
    await this.world.settle();
    return this;
  }

  async back() {
    this.#step(-1);
    await this.world.settle();
  }

  async forward() {
    this.#step(1);
    await this.world.settle();
  }

  async loseSignal() {
    this.hasSignal = false;
    await this.world.settle();
  }

  async regainSignal() {
    this.hasSignal = true;
    this.app.sendNow();
    await this.world.settle();
  }

  async startGame(names) {
    for (const [seat, name] of names.entries()) await this.type(`Player ${seat + 1}`, name);
    return this.tap("Start the game");
  }

  /** As a person would, with no tap to spare. Fan Tan's `passes` are the first seat's. */
  async enter(counts, { starter } = {}) {
    if (starter) await this.tapKey(starter);
    if (counts.cards_left) return this.tap(...counts.cards_left, counts.passes[0], "Save");
    const rows = Object.values(counts);
    for (const row of rows) {
      const isLast = row === rows.at(-1);
      if (this.text(".question").startsWith("Who took")) {
        await this.tapKey(this.sheet[0][row.indexOf(1) + 1]);
        if (!isLast) continue;
      } else {
        await this.tap(...row.slice(0, -1).filter((_count, seat) => row.slice(seat).some(Boolean)));
      }
      await this.tap(isLast ? "Save" : "Next");
    }
    return this;
  }

  async play(rounds) {
    for (const counts of rounds) await this.enter(counts);
    return this;
  }
}
