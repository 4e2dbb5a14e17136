// On a laptop, a digit taps the key that it names, Enter saves and Backspace undoes.

import { all, one } from "../../web/dom.js";

// Longer than it takes to type the two digits of one number.
const NUMBER_MS = 700;

const keyFor = (/** @type {string} */ digits) => one(`#entry [aria-keyshortcuts="${digits}"]`);
const askedNow = () => one("#entry .pad")?.getAttribute("data-asks");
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
  /** The count just entered, which one more digit may extend: 1, then 12. @type {{digit: string, time: number, keys: (string | null)[], asked?: string | null, isHeld: boolean} | undefined} */
  let started;
  /** True for someone who ends each count with Enter. That Enter must then not save. */
  let endsCounts = false;

  /** @param {NonNullable<typeof started>} before @param {string} key @param {number} time */
  function continues({ digit, time: began, keys, asked, isHeld }, key, time) {
    const isOtherQuestion = askedNow() && askedNow() !== asked;
    const isInTime = isHeld || time - began < NUMBER_MS;
    return isInTime && !isOtherQuestion && keys.includes(digit + key);
  }

  /** @param {KeyboardEvent} event @param {string} digit */
  function enterHeld(event, digit) {
    event.preventDefault();
    keyFor(digit)?.click();
    one("#entry").focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event @param {typeof started} before */
  function onDigit({ key, timeStamp }, before) {
    if (before && continues(before, key, timeStamp)) {
      if (!before.isHeld) one("#undo").click();
      keyFor(before.digit + key).click();
    } else {
      if (before?.isHeld) keyFor(before.digit)?.click();
      if (before) endsCounts = false;
      const [keys, asked] = [keysOnPad(), askedNow()];
      // The last hand changes the question, so its first digit waits for the Enter that will come.
      const isHeld = endsCounts && asked === "cards_left" && keys.includes(`${key}0`);
      if (keyFor(key)) started = { digit: key, time: timeStamp, keys, asked, isHeld };
      if (isHeld) return keyFor(key).focus();
      keyFor(key)?.click();
      // A seat in the tally is no count, so an Enter after it always goes on.
      if (one("#entry .tally")) started = undefined;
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
    else if (before?.isHeld && key === "Enter") enterHeld(event, before.digit);
    else if (before?.isHeld && key === "Backspace") one("#entry").focus({ preventScroll: true });
    else if (key === "Backspace") one("#undo").click();
    else if (key === "Enter" && !isOnControl) onEnter(event, Boolean(before));
  });
}
