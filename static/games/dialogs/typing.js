// What is typed or chosen in a dialog is kept with it in the state.

/** @import { Action } from "../types.js" */

/** @param {Record<string, unknown>} changes @returns {Action} */
export const changeDialog = (changes) => (phone) => ({
  ...phone,
  dialog: phone.dialog && { ...phone.dialog, ...changes, complaint: undefined },
});

/** The attributes of a field that shows and changes one of the dialog's values. @param {Record<string, any>} dialog @param {string} name */
export const boundTo = (dialog, name) => ({
  value: dialog[name] ?? "",
  /** @type {Action} */
  oninput: (phone, typed) => changeDialog({ [name]: typed })(phone),
});
