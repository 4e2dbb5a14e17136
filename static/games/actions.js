// Actions that any screen may use. An action is a pure step from one state to the next.

/** @import { Action, Dialog, Errand, Phone } from "./types.js" */
import { Refused } from "../rules/state.js";

/** @param {...Action} actions @returns {Action} */
export const inOrder =
  (...actions) =>
  (phone) =>
    actions.reduce((next, action) => action(next), phone);

/** @param {Dialog} dialog @returns {Action} */
export const openDialog = (dialog) => (phone) => ({ ...phone, dialog });

/** @type {Action} */
export const closeDialog = (phone) => ({ ...phone, dialog: null });

/** Asks for something that only an effect can do. @param {Errand} errand @returns {Action} */
export const runErrand = (errand) => (phone) => ({ ...phone, errands: [...phone.errands, errand] });

/** @param {Partial<Phone["settings"]>} changes @returns {Action} */
export const changeSettings = (changes) => (phone) => ({
  ...phone,
  settings: { ...phone.settings, ...changes },
});

/** What a person has typed wrong, in words. */
export class Complaint extends Error {}

/** @param {unknown} holds @param {string} complaint @returns {asserts holds} */
export function demand(holds, complaint) {
  if (!holds) throw new Complaint(complaint);
}

/** Says it where the person is looking. @param {Complaint | Refused} reason @returns {Action} */
export const complain = (reason) => (phone) => {
  if (phone.dialog) return { ...phone, dialog: { ...phone.dialog, complaint: reason } };
  if (phone.tableForm && reason instanceof Complaint) {
    return { ...phone, tableForm: { ...phone.tableForm, complaint: reason.message } };
  }
  return { ...phone, dialog: { kind: "complaint", reason } };
};

/** An action that is refused changes nothing, and says why. @param {Action} action @param {unknown} [input] @returns {Action} */
export const orComplain = (action, input) => (phone) => {
  try {
    return action(phone, input);
  } catch (error) {
    if (error instanceof Complaint || error instanceof Refused) return complain(error)(phone);
    throw error;
  }
};
