// How saving stands. Nothing is said while all is as expected.

/** @import { Phone } from "../types.js" */
import { _ } from "../../language/text.js";
import { firstStuck } from "./outbox.js";

/** Whether a score would be lost with the page. @param {Phone} phone */
export const holdsUnstoredScores = ({ unstored, edition }) =>
  unstored.some((key) => key.startsWith(edition.isPocket ? "game." : "waiting."));

/** Whether what waits will not be sent in a moment. @param {Phone} phone */
export const isSendingDelayed = (phone) =>
  !phone.isInContact || phone.isDelayed || Boolean(firstStuck(phone));

/** @param {Phone} phone */
export function syncWarning(phone) {
  if (holdsUnstoredScores(phone)) return _("Not saved: keep this page open");
  if (Object.keys(phone.waiting).length && isSendingDelayed(phone)) return _("On this phone only");
  return phone.isInContact ? "" : _("No contact with the server");
}
