// A browser fires no click while two fingers are down. Where several people tap one screen at once,
// each finger that is lifted is made a click.

/** @param {TouchEvent} event */
function onTouchEnd(event) {
  const target = /** @type {Element} */ (event.target);
  const button = target.closest("[data-many-fingers] button");
  if (!button) return;
  // Or a single finger would click twice.
  event.preventDefault();
  for (const { target: touched, clientX, clientY } of Array.from(event.changedTouches)) {
    if (touched !== target || !button.contains(document.elementFromPoint(clientX, clientY)))
      continue;
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
  }
}

/** @param {HTMLElement} area */
export const listenToEveryFinger = (area) => area.addEventListener("touchend", onTouchEnd);
