// Which page the service worker opens when the network misbehaves. test_installed.py installs it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SCOPE = "https://127.0.0.1/kort/";
const SOURCE = readFileSync(new URL("../../static/offline/worker.js", import.meta.url), "utf8");
const STANDINGS = "groups/hytta/standings";

const never = () => new Promise(() => {});
const ourPage = (status) =>
  new Response("the server's page", { status, headers: { "X-Frame-Options": "DENY" } });

/** The worker's patience runs out at once. */
async function pageAt(path, fetch) {
  const listeners = {};
  const self = {
    registration: { scope: SCOPE },
    kit: { release: "1", files: ["play"] },
    addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
  };
  const caches = {
    match: async (file) => (file === "play" ? new Response("the shell") : undefined),
  };
  const setTimeout = (job) => setImmediate(job);
  runInNewContext(SOURCE, { self, caches, fetch, setTimeout, URLSearchParams });
  const request = { url: SCOPE + path, mode: "navigate", method: "GET" };
  const answer = await new Promise((respondWith) => listeners.fetch({ request, respondWith }));
  return answer.text();
}

test("the phone's own screens open without asking the server", async () => {
  for (const path of ["", "groups/hytta", "groups/hytta/new", "games/a-1?round=2"]) {
    assert.equal(await pageAt(path, () => assert.fail("the server was asked")), "the shell");
  }
});

test("the shell opens when the network is gone or hangs, or a proxy answers", async () => {
  const gone = () => Promise.reject(new TypeError("no signal"));
  const proxy = async () => new Response("Bad gateway", { status: 503 });
  for (const network of [gone, never, proxy]) {
    assert.equal(await pageAt(STANDINGS, network), "the shell");
  }
});

test("the server's own page is shown, also if it is slow or says that it is busy", async () => {
  const slow = async (asked) => {
    if (asked !== `${SCOPE}healthz`) await new Promise((resolve) => setTimeout(resolve, 20));
    return ourPage(200);
  };
  for (const network of [slow, async () => ourPage(503)]) {
    assert.equal(await pageAt(STANDINGS, network), "the server's page");
  }
});
