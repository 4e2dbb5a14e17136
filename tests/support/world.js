// What the phones without a browser live in: a real server, a clock that moves only when asked
// to, and streams whose events come whenever the world settles.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { NodePhone } from "./node-phone.js";
import { cwd, python } from "./python.js";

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

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  fetch(path, options) {
    const headers = { "Accept-Language": "en", ...options.headers };
    return fetch(`http://127.0.0.1:${this.port}${path}`, {
      ...options,
      headers,
      redirect: "manual",
    });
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
  /** Rises with each write, after which the streams may have something to say. */
  #writes = 0;

  constructor(server) {
    this.server = server;
  }

  async fetch(path, options = {}) {
    const response = await this.server.fetch(path, options);
    if ((options.method ?? "GET") !== "GET") this.#writes += 1;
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

  /** False if it had nothing to say. */
  async #speak(stream) {
    const { phone, address, onOpen, poll } = stream;
    const standing = phone.hasSignal ? `${this.#writes} ${this.server.process?.pid}` : "no signal";
    if (standing === stream.standing) return false;
    if (!phone.hasSignal || !stream.standing?.endsWith(` ${this.server.process?.pid}`))
      stream.onEvent = null;
    stream.standing = standing;
    const source = address.includes("/games/")
      ? address.replace("/events", "")
      : address.replace("/events", "/kit");
    const onEvent = stream.onEvent ?? onOpen();
    const response =
      phone.hasSignal &&
      (await this.fetch(source, { headers: { Cookie: phone.cookie } }).catch(() => null));
    if (!response?.ok) {
      poll();
      return true;
    }
    const data = await response.text();
    if (!stream.onEvent || data !== stream.data) onEvent(data);
    Object.assign(stream, { onEvent, data });
    return true;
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
