// What each page does once, so that the phone can go on with no signal.

/** @import { Device, Phone, Store } from "../games/types.js" */

// The worker's downloads must not be in the way of the first screen's.
const WORKER_DELAY_MS = 200;

/** Only on HTTPS or localhost: has the service worker keep the shell and its files. @param {Device["edition"]} edition */
function registerWorker({ isPocket, root, language }) {
  const script = isPocket ? `${root}/worker.js` : `${root}/worker.js?language=${language}`;
  navigator.serviceWorker?.register(script).catch(() => {
    // Refused in some private windows. The app then works as it does on plain HTTP.
  });
}

/** @param {Pick<Device, "edition" | "storage">} device */
function holdsFirstFormat({ edition, storage }) {
  try {
    return Object.keys(storage()).some((key) => key.startsWith(`5-kamp.1${edition.root}.`));
  } catch {
    return false;
  }
}

/** The drafts in which an earlier release tallied passes. Today's have `asking` once they have passes. @param {Phone} phone */
const oldTallies = ({ drafts }) =>
  Object.keys(drafts).filter((key) => {
    const { replaces, trail } = drafts[key];
    const last = trail[trail.length - 1];
    return !replaces && Object.keys(last.counts.passes ?? {}).length > 0 && !("asking" in last);
  });

/** @param {Store} store @param {Pick<Device, "edition" | "storage" | "request">} device */
export async function setUpOffline(store, device) {
  setTimeout(() => registerWorker(device.edition), WORKER_DELAY_MS);
  if (holdsFirstFormat(device)) {
    const { carryOverAll } = await import("./first-format.js");
    await carryOverAll(store, device);
  }
  for (const key of oldTallies(store.current())) {
    const { asMarks } = await import("./old-tallies.js");
    store.dispatch(asMarks(key));
  }
}
