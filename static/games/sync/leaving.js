// For the page where a phone leaves or deletes a group.

import { withoutGroup } from "./holdings.js";
import { allWaiting, withoutWaiting } from "./outbox.js";
import { openStore } from "./server-pages.js";

/** @param {import("../types.js").Phone} phone @param {string} group */
const unsentOf = (phone, group) => allWaiting(phone).filter((each) => each.group === group);

/** @param {string} group */
export const hasUnsent = (group) => unsentOf(openStore().store.current(), group).length > 0;

/** @param {string} group */
export function forgetGroupOnThisPhone(group) {
  openStore().store.dispatch((phone) =>
    withoutWaiting(withoutGroup(phone, group), unsentOf(phone, group)),
  );
}
