// Fields. What they hold is in the state, and comes back to them as `value`.

/** @import { Children } from "../../web/markup.js" */
/** @import { Action } from "../types.js" */
import { element } from "../../web/markup.js";

/** @param {string} label @param {string} name @param {Record<string, unknown>} attributes */
export const field = (label, name, { tag = "input", ...attributes }) =>
  element(
    "div.field",
    {},
    element("label", { for: `field-${name}` }, label),
    element(`${tag}#field-${name}`, { autocomplete: "off", ...attributes }),
  );

/**
 * A few short choices, side by side.
 * @template T @param {string} legend @param {[value: T, label: Children][]} options
 * @param {T} chosen @param {(value: T) => Action} choose
 */
export const segments = (legend, options, chosen, choose) =>
  element(
    "fieldset.field",
    {},
    element("legend", {}, legend),
    element(
      "div.segments",
      {},
      options.map(([value, label]) =>
        element(
          "label",
          {},
          element("input", {
            type: "radio",
            name: legend,
            checked: value === chosen,
            oninput: choose(value),
          }),
          element("span", {}, label),
        ),
      ),
    ),
  );

/** @param {string} label @param {boolean} checked @param {Action} oninput */
export const tickBox = (label, checked, oninput) =>
  element("label.choice", {}, element("input", { type: "checkbox", checked, oninput }), label);

/** @param {Action} onsubmit @param {string} label Of its button. @param {...Children} content */
export const form = (onsubmit, label, ...content) =>
  element(
    "form.stack",
    { onsubmit, novalidate: true },
    ...content,
    element("button.button.primary.big.pinned", { type: "submit" }, label),
  );

/** On one line, as the server would store it. @param {string} typed @param {number} most */
export function tidy(typed, most) {
  const text = typed
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cs}]/gu, "")
    .trim();
  return [...text].slice(0, most).join("");
}
