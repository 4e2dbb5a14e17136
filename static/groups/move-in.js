// At the server's name: collects what move-out.js handed in, and opens the page that was asked for.
// If any of it cannot be kept here, the phone goes back to the old address, which still has it all.

const PATIENCE_MS = 5000;

/** @param {string} ticket @param {URL} from */
async function collectParcel(ticket, from) {
  const marksKey = `5-kamp.brought-from.${from.host}`;
  const broughtBefore = JSON.parse(localStorage.getItem(marksKey) ?? "[]");
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const answer = await fetch("/home-address", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": document.body.dataset.csrf ?? "",
    },
    body: JSON.stringify({ ticket, brought_before: broughtBefore }),
    signal: giveUp.signal,
  });
  if (!answer.ok) throw new Error("The parcel is gone, or cookies are blocked here");
  const { storage, marks } = await answer.json();
  const added = Object.keys(storage).filter((key) => localStorage.getItem(key) === null);
  try {
    for (const key of added) localStorage.setItem(key, storage[key]);
    localStorage.setItem(marksKey, JSON.stringify(marks));
  } catch (storageIsFull) {
    // Half of a game's waiting rounds must not be sent without the rest.
    for (const key of added) localStorage.removeItem(key);
    throw storageIsFull;
  }
}

/** Anyone can make a link to this page, so it leads back to a numeric address only. */
function oldAddress(text = "") {
  const isNumeric = /^http:\/\/(\d+\.\d+\.\d+\.\d+|\[[\da-f:]+\])(:\d+)?\//.test(text);
  return isNumeric && new URL(text).port === location.port ? new URL(text) : null;
}

const details = new URLSearchParams(location.hash.slice(1));
const from = oldAddress(details.get("from") ?? "");
if (from) {
  collectParcel(details.get("ticket") ?? "", from).then(
    () => location.replace(location.origin + from.pathname + from.search + from.hash),
    () => location.replace(from),
  );
} else {
  location.replace("/");
}

export {};
