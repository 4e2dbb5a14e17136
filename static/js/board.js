import { stayAwake } from "./awake.js";
import { one } from "./dom.js";
import { announce, contact, root } from "./outbox.js";
import { watch } from "./watch.js";

const group = `/groups/${document.body.dataset.group}`;
let latest = 0;
let shown = "";

async function refresh() {
  const mine = ++latest;
  const response = await fetch(`${root}${group}/board/score`).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => null));
  if (mine !== latest) return;
  // The link was renewed, and the page that says so should replace the score.
  if (response?.status === 401) return location.reload();
  contact.made = Boolean(html);
  announce();
  if (html && html !== shown) {
    shown = html;
    one("#score").innerHTML = html;
  }
}

watch(`/api${group}/events`, () => refresh, refresh);
stayAwake(true);
