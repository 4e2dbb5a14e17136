// Holds the phone's one state. An action gives the next, and the listeners are then told.

/** @import { Action, Edition, Phone } from "./types.js" */

/** @typedef {(phone: Phone, before: Phone) => void} Listener */

/** @param {Edition} edition @returns {Phone} */
export const blankPhone = (edition) => ({
  groups: {},
  games: {},
  waiting: {},
  drafts: {},
  wrote: {},
  tables: {},
  settings: {},
  edition,
  route: { screen: "home" },
  steps: 0,
  dialog: null,
  tableForm: null,
  typingIn: null,
  lastChange: null,
  moment: {},
  awaitsRematchOf: null,
  flashes: [],
  isInContact: true,
  isDelayed: false,
  refusals: {},
  postponed: [],
  trouble: null,
  freshGroups: [],
  unstored: [],
  fragments: {},
  parts: {},
  hasMissingParts: false,
  errands: [],
  measures: { sheetWidth: 374, rem: 16 },
  awakeVideo: { isNeeded: false, isOn: false },
  duel: [],
});

/**
 * @param {Phone} first
 * @param {(phone: Phone, before: Phone) => Phone} withConsequences What follows from any action.
 */
export function createStore(first, withConsequences) {
  let phone = first;
  let lastNotified = first;
  let isNotifying = false;
  /** @type {Listener[]} */
  const listeners = [];

  /** @param {Action} action */
  function dispatch(action) {
    phone = withConsequences(action(phone), phone);
    // A listener may dispatch too. It is heard of once the others have had their turn.
    if (isNotifying) return;
    isNotifying = true;
    try {
      while (lastNotified !== phone) {
        const before = lastNotified;
        lastNotified = phone;
        for (const listener of listeners) listener(lastNotified, before);
      }
    } finally {
      isNotifying = false;
    }
  }

  return {
    dispatch,
    current: () => phone,
    listen: (/** @type {Listener[]} */ ...more) => void listeners.push(...more),
  };
}
