// What the phones without a browser live in: a real server, a clock that moves only when asked
// to, and streams whose events come whenever the world settles.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { NodePhone } from "./node-phone.js";
import { cwd, python } from "./python.js";

const FORM = "application/x-www-form-urlencoded";

export const NAMES = ["Kari", "Per", "Ola", "Liv"];
export const REFERENCE_ROUNDS = [
  { tricks: [3, 4, 5, 1] },
  { clubs: [2, 5, 0, 6] },
  { queens: [1, 2, 0, 1] },
  { passes: [2, 3, 4, 2], cards_left: [0, 2, 3, 1] },
  { tricks: [6, 3, 2, 2] },
];
export const REFERENCE_TOTALS = [5, 19, 10, 12];

export class Server {
  folder = mkdtempSync(join(tmpdir(), "scorekeeper-"));
  port = 0;

  async start() {
    const options = ["--host", "127.0.0.1", "--port", this.port, "--data-dir", this.folder];
    const env = { ...process.env, SCOREKEEPER_RATELIMIT_ENABLED: "false" };
    this.process = spawn(python, ["-m", "scorekeeper", ...options], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    let printed = "";
    for await (const chunk of this.process.stdout.iterator({ destroyOnReturn: false })) {
      printed += chunk;
      if (/:\d+\n/.test(printed)) break;
    }
    this.process.stdout.resume();
    this.port = Number(printed.match(/:(\d+)\n/)[1]);
    return this;
  }

  async kill(signal = "SIGKILL") {
    this.process.kill(signal);
    await once(this.process, "exit");
  }

  /** While nothing is being saved. Gives a function that starts the killed server from that copy. */
  backUp() {
    const copy = `${this.folder}-backup`;
    cpSync(this.folder, copy, { recursive: true });
    return () => {
      rmSync(this.folder, { recursive: true });
      renameSync(copy, this.folder);
      return this.start();
    };
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** As much of `fetch` as the app uses. Node's own takes longer than the server does. */
  async fetch(path, { method = "GET", body, ...options }) {
    const form = body instanceof URLSearchParams && { "Content-Type": FORM };
    const headers = { "Accept-Language": "en", ...form, ...options.headers };
    const asking = request({ host: "127.0.0.1", port: this.port, path, method, headers });
    const [answer] = await once(asking.end(body?.toString()), "response");
    const text = Buffer.concat(await answer.toArray()).toString();
    return {
      status: answer.statusCode,
      ok: answer.statusCode < 300,
      headers: { get: (name) => answer.headers[name.toLowerCase()]?.toString() },
      text: async () => text,
      json: async () => JSON.parse(text),
    };
  }
}

/** One server for the tests of a file. */
export function serverForTheseTests() {
  const server = new Server();
  before(() => server.start());
  after(() => server.remove());
  return server;
}

/** A new group with one game, which has those rounds entered, on a keeper's phone. */
export async function tableWith(server, rounds = [], fields = {}) {
  const world = new World(server);
  const group = await world.newGroup();
  const game = await group.play(await group.start(fields), rounds);
  const phone = await world.newPhone(group.keeper_key, game.url);
  return { world, group, game, phone };
}

export class World {
  now = 0;
  #timers = [];
  #underWay = new Set();
  #streams = new Set();
  #commands = 0;
  /** By game: the answer to its last commands, which is also what its stream says. */
  #commanded = new Map();
  /** After one of these, any stream may have something to say. */
  #otherWrites = 0;

  constructor(server) {
    this.server = server;
  }

  async fetch(path, options = {}) {
    const response = await this.server.fetch(path, options);
    if (!options.method || options.method === "GET" || response.status >= 400) return response;
    if (path.endsWith("/commands")) {
      this.#commands += 1;
      this.#commanded.set(JSON.parse(options.body).game, await response.text());
    } else {
      this.#otherWrites += 1;
    }
    return response;
  }

  /** A group, and its API as a program uses it. */
  async newGroup(name = "Hytta") {
    const call = async (method, path, body, key) => {
      const headers = {
        "Content-Type": "application/json",
        ...(key && { Authorization: `Bearer ${key}` }),
      };
      const response = await this.fetch(path, { method, headers, body: JSON.stringify(body) });
      const answer = await response.json();
      assert.ok(response.ok, JSON.stringify(answer));
      return answer;
    };
    const group = await call("POST", "/api/groups", { name });
    group.call = (method, path, body) => call(method, path, body, group.keeper_key);
    group.start = (fields) =>
      group.call("POST", `/api/groups/${group.id}/games`, { players: NAMES, ...fields });
    group.fetch = (game) => group.call("GET", `/api/games/${game.id}`);
    group.games = async () => (await group.call("GET", `/api/groups/${group.id}/games`)).games;
    group.saveHouseRules = (rules) =>
      group.call("POST", `/api/groups/${group.id}/house-rules`, rules);
    group.give = (game, command) =>
      group.call("POST", `/api/groups/${group.id}/commands`, {
        game: game.id,
        commands: [{ id: randomUUID(), command }],
      });
    group.play = async (game, rounds) => {
      for (const [at, counts] of rounds.entries())
        await group.call("PUT", `/api/games/${game.id}/rounds/${at + 1}`, { counts });
      return group.fetch(game);
    };
    return group;
  }

  /** It has joined with that key, and shows that address. */
  async newPhone(key, path) {
    return new NodePhone(this).join(key, path);
  }

  /** Its requests whose path fits wait until the function that this gives is called. */
  slowDown(phone, pattern) {
    const { wait, release } = this.holdBack();
    phone.line = async (url, _options, send) => {
      if (pattern.test(url)) await wait();
      return send();
    };
    return release;
  }

  newPocketPhone() {
    return new NodePhone(this, { isPocket: true }).open("/");
  }

  after(ms, job) {
    const timer = { due: this.now + ms, job };
    this.#timers.push(timer);
    return () => {
      this.#timers = this.#timers.filter((each) => each !== timer);
    };
  }

  track(promise) {
    this.#underWay.add(promise);
    promise.finally(() => this.#underWay.delete(promise));
  }

  /** Lets `settle` go on without a request, until the function that it gives is called. */
  holdBack() {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    return {
      wait: async () => {
        this.heldBack += 1;
        await released;
        this.heldBack -= 1;
      },
      release: async () => {
        release();
        await new Promise(setImmediate);
        await this.settle();
      },
    };
  }

  heldBack = 0;

  watch(stream) {
    this.#streams.add(stream);
    return () => this.#streams.delete(stream);
  }

  /** As the server's: a game's gives the whole game, and a group's only says that something changed. False if it had nothing to say. */
  async #speak(stream) {
    const { phone, address, onOpen, poll } = stream;
    const [, game] = address.match(/games\/([\w-]+)/) ?? [];
    const connection = phone.hasSignal && this.server.process?.pid;
    const news = game ? this.#commanded.get(game) : this.#commands;
    const isAsBefore = connection === stream.connection && this.#otherWrites === stream.otherWrites;
    if (isAsBefore && (!connection || news === stream.news)) return false;
    if (connection !== stream.connection) stream.onEvent = null;
    Object.assign(stream, { connection, news, otherWrites: this.#otherWrites });
    const onEvent = stream.onEvent ?? onOpen();
    const isHeard = isAsBefore && stream.onEvent;
    const data = connection && (game ? (isHeard ? news : await this.#gameFor(phone, game)) : "{}");
    if (!data) poll();
    else if (!game || !stream.onEvent || data !== stream.data) onEvent(data);
    Object.assign(stream, { onEvent: data ? onEvent : null, data });
    return true;
  }

  async #gameFor({ cookie }, game) {
    const asking = this.fetch(`/api/games/${game}`, { headers: { Cookie: cookie } });
    const response = await asking.catch(() => null);
    return response?.ok && response.text();
  }

  /** Until no phone has anything to do, and no stream anything to say. */
  async settle() {
    for (;;) {
      await new Promise(setImmediate);
      const timer = this.#timers.find(({ due }) => due <= this.now);
      if (timer) {
        this.#timers.splice(this.#timers.indexOf(timer), 1);
        timer.job();
      } else if (this.#underWay.size > this.heldBack) {
        await Promise.race([...this.#underWay, new Promise((resolve) => setTimeout(resolve, 5))]);
      } else if (!(await this.#letStreamsSpeak())) {
        return;
      }
    }
  }

  async #letStreamsSpeak() {
    for (const stream of this.#streams) {
      if (!stream.tab.isOpen) this.#streams.delete(stream);
      else if (await this.#speak(stream)) return true;
    }
    return false;
  }

  async wait(ms) {
    this.now += ms;
    await this.settle();
  }
}
