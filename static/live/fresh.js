// Keeps the parts of a page that are marked `data-live` as the server would draw them now.

import { _ } from "../language/text.js";
import { all, one } from "../web/dom.js";
import { watch } from "./watch.js";

const POLL_MS = 10000;
const { group, root } = document.body.dataset;
const source = all("[data-source]")[0]?.dataset.source ?? location.pathname;
let isAsking = false;
let isStale = false;

async function ask() {
  const response = await fetch(source).catch(() => null);
  // The link is no longer good, and the page that says so should replace this one.
  if (response?.status === 401 || response?.status === 404) return location.reload();
  const html = response?.ok && (await response.text().catch(() => null));
  one("#sync").textContent = html ? "" : _("No contact with the server");
  if (!html) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  // Only what differs, so that a QR code stays still and only news is read aloud.
  for (const part of all("[data-live]")) {
    const wanted = fresh.getElementById(part.id);
    if (!wanted) part.replaceChildren();
    else if (!part.isEqualNode(wanted)) part.innerHTML = wanted.innerHTML;
  }
}

/** One request at a time, however many tables save at once. */
async function refresh() {
  isStale = true;
  if (isAsking) return;
  isAsking = true;
  while (isStale) {
    isStale = false;
    await ask();
  }
  isAsking = false;
}

// A read-only link opens no stream.
if (group) watch(`${root}/api/groups/${group}/events`, () => refresh, refresh);
else setInterval(() => document.hidden || refresh(), POLL_MS);
