// On a page opened by the server's numeric address: moves the phone to the server's name, with all
// that it holds. scorekeeper/groups/moving.py describes the move, and move-in.js completes it.
//
// It is not a module, so that it runs before the page is drawn and can miss no touch.

(() => {
  const { origin, proof } = /** @type {HTMLElement} */ (document.currentScript).dataset;
  const PATIENCE_MS = 4000;
  const RETRY_AFTER_MS = 20_000;
  const LAST_TRY = "5-kamp.moving";

  /** Aborted once the page is in use, after which it must stay where it is. */
  const whileLoading = new AbortController();
  const { signal } = whileLoading;
  for (const type of ["pointerdown", "keydown", "input", "click", "wheel"]) {
    addEventListener(type, () => whileLoading.abort(), { capture: true, passive: true, signal });
  }
  const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  loaded.then(() => setTimeout(() => whileLoading.abort(), PATIENCE_MS));

  function mustStay() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    return (
      // An app on the home screen would open the name in a browser with a storage of its own.
      Reflect.get(navigator, "standalone") ||
      matchMedia("(display-mode: standalone)").matches ||
      // The browser puts back what was typed in the page's fields.
      arrival?.type === "back_forward" ||
      // A move that fails comes back here.
      Math.abs(Date.now() - Number(sessionStorage.getItem(LAST_TRY))) < RETRY_AFTER_MS ||
      // What the first release stored is carried over at this address first.
      Object.keys(localStorage).some((key) => key.startsWith("5-kamp.1."))
    );
  }

  async function nameIsThisServer() {
    const answer = await fetch(`${origin}/home-address/proof`, { signal, credentials: "omit" });
    return (await answer.text()) === proof;
  }

  /** @returns {Promise<string | undefined>} The ticket for it. */
  async function handInParcel() {
    const { csrf = "" } = document.body.dataset;
    const stored = Object.entries(localStorage).filter(([key]) => key.startsWith("5-kamp.2."));
    const notices = [...document.querySelectorAll(".flash")].map((each) => each.textContent);
    const answer = await fetch("/home-address/parcels", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
      body: JSON.stringify({ storage: Object.fromEntries(stored), notices }),
      signal,
    });
    return (await answer.json()).ticket;
  }

  async function move() {
    if (mustStay() || !(await nameIsThisServer())) return;
    await loaded;
    const ticket = await handInParcel();
    if (!ticket || signal.aborted) return;
    sessionStorage.setItem(LAST_TRY, String(Date.now()));
    // Whatever was entered from now on would be left behind.
    document.body.inert = true;
    setTimeout(() => document.body.removeAttribute("inert"), PATIENCE_MS);
    const details = new URLSearchParams({ ticket, from: location.href });
    location.replace(`${origin}/home-address#${details}`);
  }

  move().catch(() => {
    // The name is out of this phone's reach, or its storage is blocked. It works on from here.
  });
})();
