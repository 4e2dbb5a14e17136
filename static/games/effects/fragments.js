// Fetches the parts of a screen that need the group's whole history, and so come from the server.

/** @import { Device, Phone, Store } from "../types.js" */
import { fragmentPath, shownGame, shownGroupId } from "../screens/in-view.js";
import { gamesOf } from "../sync/holdings.js";

// A phone at a cup's table does not hear of the other tables.
const CUP_REFRESH_MS = 15000;

/** Changes when any of the group's games begins or ends, or is changed afterwards. @param {Phone} phone */
const stampOf = (phone) =>
  gamesOf(phone, shownGroupId(phone) ?? "")
    .map(({ id, version, sheet }) => (sheet.finished ? `${id} ${version}` : id))
    .join();

/** @param {Store} store @param {Device} device */
export function fragmentsEffect(store, device) {
  let lastAsked = "";
  let cancelRefresh = () => {};

  /** @param {string} path @param {string} asked */
  async function fetchFragment(path, asked) {
    const html = await device.fetchText(path);
    if (asked !== lastAsked) return;
    // What could not be fetched again is not shown as if it were fresh.
    store.dispatch((phone) => ({ ...phone, fragments: html ? { [path]: html.trim() } : {} }));
    if (shownGame(store.current())?.cup) {
      cancelRefresh = device.after(CUP_REFRESH_MS, () => fetchFragment(path, asked));
    }
  }

  return (/** @type {Phone} */ phone) => {
    const path = phone.isInContact && fragmentPath(phone);
    const asked = path ? `${path} ${stampOf(phone)}` : "";
    if (asked === lastAsked) return;
    lastAsked = asked;
    cancelRefresh();
    if (path) fetchFragment(path, asked);
  };
}
