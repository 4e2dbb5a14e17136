// The service worker. It keeps this release's shell and files, never a score: those are in the
// page's own storage, which no upgrade touches.

/** Whoever serves this file puts `kit` in front of it. The first of `files` is the shell. */
const worker = /** @type {ServiceWorkerGlobalScope & {kit: {release: string, files: string[]}}} */ (
  /** @type {unknown} */ (self)
);
const { scope } = worker.registration;
const { release, files } = worker.kit;
const CACHE_PREFIX = `5-kamp ${scope} `;
const CACHE = CACHE_PREFIX + release;
const PATIENCE_MS = 2500;
// As in static/games/routes.js.
const DRAWN_BY_THE_PHONE = /^(play)?$|^groups\/\w+(\/new(\/[\w-]+)?)?$|^games\/[\w-]+$/;

/** After a form or a redirect, the server's page may hold a message that the shell lacks. */
let followsFormOrRedirect = false;

/** @param {RequestInfo} request */
const cached = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

worker.addEventListener("install", (event) => {
  event.waitUntil(fillCache().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(deleteOtherReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [path, query] = request.url.slice(scope.length).split("#")[0].split("?");
  const isPage = request.mode === "navigate";
  if (request.method !== "GET") {
    followsFormOrRedirect ||= isPage;
  } else if (isPage && !path.startsWith("api/")) {
    event.respondWith(openPage(request, path, new URLSearchParams(query)));
  } else if (path.startsWith("static/") && !request.headers.has("Range")) {
    event.respondWith(cached(request).then((file) => file ?? fetch(request)));
  }
});

async function fillCache() {
  const cache = await caches.open(CACHE);
  // A static file's address changes with its content, so the browser's own copy will do.
  const requests = files.map(
    (file) => new Request(file, { cache: file.includes("static/") ? "default" : "reload" }),
  );
  await cache.addAll(requests);
  // Static hosts may redirect index.html to ./ and en.html to en. A browser refuses a redirected
  // answer as a page, so such a file is kept as a plain answer, at both its addresses.
  for (const request of requests) {
    const file = await cached(request);
    if (!file?.redirected) continue;
    const plain = new Response(await file.blob(), { headers: file.headers });
    await cache.put(file.url, plain.clone());
    await cache.put(request, plain);
  }
}

async function deleteOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** @param {Request} request @param {string} path @param {URLSearchParams} query */
async function openPage(request, path, query) {
  const mustAskServer = followsFormOrRedirect || query.has("lang");
  followsFormOrRedirect = false;
  const shell = await cached(files[0]);
  const ready = (await cached(scope + path)) ?? (DRAWN_BY_THE_PHONE.test(path) && shell);
  if (ready && !mustAskServer) return ready;
  const page = fetch(request);
  const answer = await Promise.race([page, failIfServerIsSilent(page)]).catch(() => null);
  if (!answer || isFromProxyAlone(answer)) return shell ?? page;
  followsFormOrRedirect = answer.type === "opaqueredirect";
  // The next page registers a worker for the new language.
  if (query.has("lang")) await worker.registration.unregister();
  return answer;
}

/** A proxy answers 502 to 504 for a server that is down. Our own pages all have this header. */
const isFromProxyAlone = (/** @type {Response} */ answer) =>
  answer.status > 501 && !answer.headers.has("X-Frame-Options");

/**
 * Fails if the page is slow and a quick question goes unanswered too: a signal with no network
 * behind it. A page that is merely slow is waited for.
 * @param {Promise<Response>} page
 */
async function failIfServerIsSilent(page) {
  const patience = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const isAlive =
    (await Promise.race([page, patience()])) ??
    (await Promise.race([fetch(`${scope}healthz`), patience()]));
  if (!isAlive) throw new Error("no answer");
  return page;
}
