// The errands that hand something to the person or to another app.

/** @import { Errand } from "../types.js" */
import { paintPicture } from "../../sharing/picture.js";
import { one } from "../../web/dom.js";
import { handOver } from "../../web/hand-over.js";

/** Plain HTTP has no `navigator.clipboard`. @param {string} text */
function copy(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  const focused = document.activeElement;
  one("dialog").append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/** @type {Record<string, (errand: Errand) => unknown>} */
export const ERRANDS = {
  /** Gives "shared", "copied" or "refused". */
  shareText({ text }) {
    if (!navigator.share) return copy(text) ? "copied" : "refused";
    // Closing the share sheet is reported as an error.
    navigator.share({ text }).catch(() => {});
    return "shared";
  },
  sharePicture({ name, picture }) {
    paintPicture(picture).toBlob(
      (png) => png && handOver(new File([png], name, { type: png.type })),
    );
  },
  saveFile: ({ name, text }) => handOver(new File([text], name, { type: "application/json" })),
  readFile: ({ file }) => file.text(),
  print: () => print(),
};
