// Sends what waits, and keeps at it until all is sent. A game that is stuck holds up no other.

/** @import { Device, Phone, Store } from "../types.js" */
import { afterDelivery, shouldTryAgain } from "../sync/answers.js";
import { deliveryOf, nextToSend } from "../sync/outbox.js";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 8000];

/** @param {Store} store @param {Pick<Device, "request" | "after" | "afterPaint">} device */
export function sendingEffect(store, device) {
  let isSending = false;
  let pause = FIRST_PAUSE_MS;
  let cancelRetry = () => {};

  /** False if it should be tried again. @param {import("../types.js").WaitingCommand[]} commands */
  async function deliver(commands) {
    const { group, game } = commands[0];
    const versionAsked = store.current().games[game]?.version;
    const path = `/api/groups/${group}/commands`;
    const answer = await device.request("POST", path, deliveryOf(store.current(), commands));
    store.dispatch(afterDelivery(commands, answer, versionAsked));
    return !shouldTryAgain(answer);
  }

  async function sendNow() {
    if (isSending) return;
    isSending = true;
    cancelRetry();
    /** @type {string[]} */
    const failed = [];
    for (;;) {
      const commands = nextToSend(store.current(), failed);
      if (!commands.length) break;
      if (!(await deliver(commands))) failed.push(commands[0].game);
    }
    isSending = false;
    const isDelayed = failed.length > 0;
    if (isDelayed) cancelRetry = device.after(pause, sendNow);
    pause = isDelayed ? Math.min(pause * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    if (isDelayed !== store.current().isDelayed) store.dispatch((now) => ({ ...now, isDelayed }));
  }

  return {
    sendNow,
    /** @param {Phone} phone @param {Phone} before */
    onChange(phone, before) {
      const hasChanged = phone.waiting !== before.waiting || phone.refusals !== before.refusals;
      // The tap shows first. If the page is hidden before that, being hidden sends it.
      if (hasChanged && !isSending && nextToSend(phone, []).length) device.afterPaint(sendNow);
    },
  };
}
