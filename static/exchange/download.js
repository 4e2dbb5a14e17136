// A download strands an iPhone's home-screen app, so there an export goes to the share sheet.

import { _ } from "../language/text.js";
import { all, one } from "../web/dom.js";
import { handOver } from "../web/hand-over.js";

// An older iPhone cannot be asked whether a tap still counts, and allows it about a second.
const TAP_LASTS_MS = 900;

/** The file, or why there is none. @param {string} url @returns {Promise<File | string>} */
async function fetched(url) {
  const answer = await fetch(url);
  if (!answer.ok) return (await answer.json()).detail;
  const name = answer.headers.get("Content-Disposition")?.replace(/.*=(UTF-8'')?/, "") ?? "";
  const content = await answer.blob();
  return new File([content], decodeURIComponent(name), { type: content.type.split(";")[0] });
}

for (const link of Reflect.get(navigator, "standalone") ? all("#exports a") : []) {
  const status = Object.assign(one("small", link), { ariaLive: "polite" });
  const about = status.textContent;
  /** @type {File | string} */
  let file = "";

  link.onclick = async (event) => {
    event.preventDefault();
    if (link.ariaBusy) return;
    const tappedAt = performance.now();
    if (typeof file === "string") {
      [link.ariaBusy, status.textContent] = ["true", _("Making the file…")];
      file = await fetched(link.getAttribute("href") ?? "").catch(() =>
        _("The file did not arrive. Try again"),
      );
      link.ariaBusy = null;
    }
    if (typeof file === "string") status.textContent = file;
    // The share sheet opens only just after a tap, and a large group takes longer.
    else if (performance.now() - tappedAt > TAP_LASTS_MS) {
      status.textContent = _("The file is ready. Tap again to save it");
    } else {
      handOver(file);
      [file, status.textContent] = ["", about];
    }
  };
}
