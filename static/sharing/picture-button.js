// The picture button of a page from the server. templates/sharing/buttons.html makes it.

import { handOver } from "../web/hand-over.js";
import { paintPicture } from "./picture.js";

// On the document, since a page that follows play replaces its buttons.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-picture]");
  if (!(button instanceof HTMLElement)) return;
  /** @type {import("./picture.js").Picture} */
  const picture = JSON.parse(button.dataset.picture ?? "");
  paintPicture(picture).toBlob((png) => {
    if (png) handOver(new File([png], `${picture.subtitle}.png`, { type: png.type }));
  });
});
