// The buttons that hand a link on. They are hidden where they would not work.

import { copy } from "../web/copy.js";

for (const button of document.querySelectorAll("button")) {
  const { copy: toCopy, send: toSend } = button.dataset;
  if (toCopy) {
    button.hidden = false;
    button.onclick = () => copy(toCopy, button);
  }
  // Browsers have a share sheet on HTTPS only, and report closing it as an error.
  if (toSend && "share" in navigator) {
    button.hidden = false;
    button.onclick = () => navigator.share({ url: toSend }).catch(() => {});
  }
}
