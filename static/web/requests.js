// Asking the server, in JSON or for a piece of a page.

/** @typedef {{status: number, body: any}} Answer */

const PATIENCE_MS = 12000;

/** `AbortSignal.timeout` needs iOS 16. */
export function giveUpSoon() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  return abort.signal;
}

/** A proxy or a hotel's login page may answer too. @param {Answer | null} answer */
const isFromOurServer = (answer) =>
  Boolean(answer?.body?.id ?? answer?.body?.code ?? answer?.body?.group);

/**
 * @param {string} root @param {string} firstToken Against CSRF. The server renews one that is stale.
 * @param {typeof fetch} send
 */
export function createRequests(root, firstToken, send) {
  let token = firstToken;

  /** @param {string} method @param {string} path @param {unknown} body @returns {Promise<Answer | null>} */
  const ask = (method, path, body) =>
    send(root + path, {
      method,
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      signal: giveUpSoon(),
    })
      .then(async (response) => ({ status: response.status, body: await response.json() }))
      .catch(() => null);

  return {
    /** Null unless our own server answered. @param {string} method @param {string} path @param {unknown} [body] */
    async request(method, path, body) {
      let answer = await ask(method, path, body);
      if (answer?.body?.csrf_token) {
        token = answer.body.csrf_token;
        answer = await ask(method, path, body);
      }
      return isFromOurServer(answer) ? answer : null;
    },
    /** @param {string} path */
    fetchText: (path) =>
      send(root + path, { signal: giveUpSoon() })
        .then((response) => (response.ok ? response.text() : null))
        .catch(() => null),
  };
}
