// Clears what this phone holds of a group that it leaves or deletes.

import { forget, outbox } from "../games/phone.js";
import { one } from "../web/dom.js";
import { root } from "../web/server.js";

const form = /** @type {HTMLFormElement} */ (one("#leave"));
const { group = "" } = form.dataset;

function warn() {
  one("#unsent")?.toggleAttribute("hidden", !outbox.waiting().some((item) => item.group === group));
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const sent = { method: "POST", body: new FormData(form) };
  const answer = await fetch(form.action, { ...sent, redirect: "manual" }).catch(() => null);
  // Nothing is cleared unless the phone has really left. A plain submit shows why it has not.
  if (answer?.type !== "opaqueredirect") return form.submit();
  forget(group);
  location.replace(`${root}/groups`);
};

addEventListener("synced", warn);
warn();
