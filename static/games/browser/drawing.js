// Puts a view on the page, with the little that markup cannot say: focus, scrolling, modal dialogs.

/** @import { Device } from "../types.js" */
import { one } from "../../web/dom.js";
import { patch } from "../../web/patch.js";

/** Makes room for the row between the names and the sums, and scrolls the sheet alone to it. @param {HTMLElement} row */
function bringIntoView(row) {
  const sheet = /** @type {HTMLElement} */ (row.closest(".score-sheet"));
  const [names, sums] = [one("thead", sheet), one("tfoot", sheet)];
  const least = `${names.offsetHeight + row.offsetHeight + sums.offsetHeight}px`;
  sheet.style.setProperty("--least-height", least);
  const box = row.getBoundingClientRect();
  const hiddenAbove = names.getBoundingClientRect().bottom - box.top;
  const hiddenBelow = box.bottom - sums.getBoundingClientRect().top;
  if (hiddenAbove > 0) sheet.scrollTop -= hiddenAbove;
  else if (hiddenBelow > 0) sheet.scrollTop += hiddenBelow;
}

/** @param {HTMLElement} area @returns {Device["draw"]} */
export function createDrawing(area) {
  let last = { scene: "", dialog: "" };
  /** @type {Element | null} */
  let opener = null;

  function showDialog() {
    const dialog = /** @type {HTMLDialogElement | null} */ (one("dialog", area));
    const name = dialog?.dataset.kind ?? "";
    if (dialog && !dialog.open) {
      opener = document.activeElement;
      dialog.showModal();
    }
    if (dialog && name !== last.dialog) {
      one("h2", dialog).focus();
      one(".dialog-body", dialog).scrollTo(0, 0);
    }
    if (!dialog && last.dialog && opener instanceof HTMLElement)
      opener.focus({ preventScroll: true });
    return name;
  }

  return ({ title, kind, scene, body }) => {
    const wanted = title === "5-kamp" ? title : `${title} · 5-kamp`;
    if (document.title !== wanted) document.title = wanted;
    if (document.body.className !== kind) document.body.className = kind;
    patch(area, body);
    const dialog = showDialog();
    if (scene !== last.scene && last.scene && !dialog) {
      scrollTo(0, 0);
      one("main h2[tabindex]", area)?.focus({ preventScroll: true });
    }
    last = { scene, dialog };
    // In the frame that lays the page out anyway.
    requestAnimationFrame(() => {
      const row = one(".score-sheet .in-play", area);
      if (row) bringIntoView(row);
    });
  };
}
