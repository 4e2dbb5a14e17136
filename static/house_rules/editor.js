// The editor of house rules. The server does the editing; this spares the page a reload for each
// button, and keeps the draft when the server cannot be reached.

import { all, one } from "../web/dom.js";

const GIVE_UP_MS = 12000;
const DOUBLE_TAP_MS = 500;

const form = /** @type {HTMLFormElement} */ (one("#editor"));
const unsent = one("#unsent");
let isDirty = false;
/** Counts requests, so that a slow refresh cannot paint over a later answer. */
let latest = 0;

/** @param {string} button */
async function send(button) {
  for (const round of all(".rounds > li > details", form)) {
    one("[name$=-open]", round).setAttribute("value", round.hasAttribute("open") ? "y" : "");
  }
  const body = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  body.set("do", button);
  const abort = new AbortController();
  setTimeout(() => abort.abort(), GIVE_UP_MS);
  const response = await fetch(form.action, { method: "POST", body, signal: abort.signal });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/** @param {string} button */
async function press(button) {
  latest += 1;
  // Anything typed before the answer comes would be lost with the old fields.
  form.inert = true;
  const answer = await send(button).catch(() => null);
  form.inert = false;
  if (answer?.response.redirected) {
    isDirty = false;
    return location.assign(answer.response.url);
  }
  isDirty = true;
  const edited = answer?.page.querySelector("#editor");
  unsent.hidden = Boolean(edited);
  if (!edited) {
    const reason = answer?.page.querySelector("main .lead")?.textContent;
    unsent.textContent = reason ?? unsent.dataset.noContact ?? "";
    return unsent.focus();
  }
  form.setAttribute("action", edited.getAttribute("action") ?? "");
  const unfolded = all("details[id][open]", form);
  form.replaceChildren(...edited.childNodes);
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  const next = one("[autofocus], [aria-invalid], [role=alert]", form);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: next.autofocus ? "nearest" : "center" });
}

/** Updates the rounds' summaries and questions, and leaves the fields alone. */
async function refresh() {
  const mine = ++latest;
  const answer = await send("refresh").catch(() => null);
  if (!answer || mine !== latest) return;
  for (const part of all("[data-derived]", answer.page)) {
    const shown = document.getElementById(part.id);
    if (!shown || shown.dataset.derived === part.dataset.derived) continue;
    shown.dataset.derived = part.dataset.derived;
    shown.replaceChildren(...part.childNodes);
  }
}

/** The answer moves the buttons, and may come between the two taps of a double tap. */
function ignoreSecondTap() {
  form.style.pointerEvents = "none";
  setTimeout(() => form.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter?.getAttribute("value");
  if (button) ignoreSecondTap();
  if (!form.inert) press(button ?? "save");
});
form.addEventListener("input", () => {
  isDirty = true;
});
form.addEventListener("change", () => form.inert || refresh());
addEventListener("beforeunload", (event) => isDirty && event.preventDefault());
