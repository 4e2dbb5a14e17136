// The second tap of a double tap would undo the first, or land on whatever has come up under the
// finger. So it is ignored, except on keys that are meant to be tapped in quick succession.

/**
 * @typedef {object} Tap
 * @property {number} time @property {number} x @property {number} y
 * @property {string} [repeats] Keys with the same `data-repeats` may follow one another at once.
 */

const DOUBLE_TAP = { ms: 500, px: 24 };

/** @param {Tap} tap @param {Tap | undefined} first */
export function isSecondTap(tap, first) {
  if (!first || (tap.repeats && tap.repeats === first.repeats)) return false;
  const distance = Math.hypot(tap.x - first.x, tap.y - first.y);
  return tap.time - first.time < DOUBLE_TAP.ms && distance < DOUBLE_TAP.px;
}

/** @param {HTMLElement} area */
export function ignoreSecondTaps(area) {
  /** @type {Tap | undefined} */
  let first;
  /** The field that a tapped label is about to pass its click on to. @type {Element | null | undefined} */
  let labelled;
  /** @param {MouseEvent} click */
  function onClick(click) {
    const target = /** @type {Element} */ (click.target);
    const isPassedOn = target === labelled;
    labelled = undefined;
    // A keyboard's or a script's click has no count.
    if (isPassedOn || click.detail === 0) return;
    const repeats = target.closest("[data-repeats]")?.getAttribute("data-repeats") ?? undefined;
    const tap = { time: click.timeStamp, x: click.x, y: click.y, repeats };
    if (isSecondTap(tap, first)) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else {
      first = tap;
      if (!target.matches("input")) labelled = target.closest("label")?.control;
    }
  }
  area.addEventListener("click", onClick, true);
}
