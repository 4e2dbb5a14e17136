// On a laptop, a digit taps the key that it names, Enter saves and Backspace undoes.

import { all, one } from "../../web/dom.js";

// Longer than it takes to type the two digits of one number.
const NUMBER_MS = 700;

const keyFor = (/** @type {string} */ digits) => one(`#entry [aria-keyshortcuts="${digits}"]`);
const keysOnPad = () => all("#entry .pad .key:not(.unlikely)").map((key) => key.textContent);

/** In a list of names, Enter goes on to the next field, and starts the game from an empty one. @param {KeyboardEvent} event @param {HTMLInputElement} field */
function moveToNextName(event, field) {
  const fields = all("[enterkeyhint=next]");
  const next = fields[fields.indexOf(field) + 1];
  if (event.key !== "Enter" || !fields.includes(field) || !field.value.trim() || !next) return;
  event.preventDefault();
  next.focus();
}

export function listenToKeyboard() {
  /** The count just entered, which one more digit may extend: 1, then 12. @type {{digit: string, time: number, keys: unknown[]} | undefined} */
  let started;
  /** True for someone who ends each count with Enter. That Enter must then not save. */
  let endsCounts = false;

  /** @param {KeyboardEvent} event @param {typeof started} before */
  function onDigit({ key, timeStamp }, before) {
    const longer = before && timeStamp - before.time < NUMBER_MS && before.digit + key;
    if (longer && before.keys.includes(longer)) {
      one("#undo").click();
      keyFor(longer).click();
    } else {
      if (before) endsCounts = false;
      // A pass in the tally is no count, so an Enter after it always goes on.
      if (keyFor(key) && !one("#entry .tally"))
        started = { digit: key, time: timeStamp, keys: keysOnPad() };
      keyFor(key)?.click();
    }
    // Off any button that was clicked, so that Enter does not press that again.
    one("#entry").focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event @param {boolean} followsDigit */
  function onEnter(event, followsDigit) {
    event.preventDefault();
    const isReady = one("#save").getAttribute("aria-disabled") === "false";
    if (followsDigit && !isReady) endsCounts = true;
    if (!followsDigit || !endsCounts) one("#save").click();
  }

  addEventListener("pointerdown", () => {
    started = undefined;
  });
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    if (target instanceof HTMLInputElement) return moveToNextName(event, target);
    if (ctrlKey || metaKey || altKey || repeat || !one("#save") || one("dialog")) return;
    const before = started;
    started = undefined;
    const isOnControl = target instanceof Element && target.matches("a, button:focus-visible");
    if (/^[\d-]$/.test(key)) onDigit(event, before);
    else if (key === "Backspace") one("#undo").click();
    else if (key === "Enter" && !isOnControl) onEnter(event, Boolean(before));
  });
}
