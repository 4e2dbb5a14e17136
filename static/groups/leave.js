// Clears what this phone holds of a group that it leaves or deletes.

import { forgetGroupOnThisPhone, hasUnsent } from "../games/sync/leaving.js";
import { one } from "../web/dom.js";

const form = /** @type {HTMLFormElement} */ (one("#leave"));
const { group = "" } = form.dataset;

const warn = () => one("#unsent")?.toggleAttribute("hidden", !hasUnsent(group));

form.onsubmit = async (event) => {
  event.preventDefault();
  const sent = { method: "POST", body: new FormData(form) };
  const answer = await fetch(form.action, { ...sent, redirect: "manual" }).catch(() => null);
  // Nothing is cleared unless the phone has really left. A plain submit shows why it has not.
  if (answer?.type !== "opaqueredirect") return form.submit();
  forgetGroupOnThisPhone(group);
  location.replace(`${document.body.dataset.root}/groups`);
};

// The status line changes as what waits is sent.
new MutationObserver(warn).observe(one("#sync"), { attributes: true });
warn();
