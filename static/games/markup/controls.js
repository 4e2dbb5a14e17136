// Small things that many screens draw.

/** @import { Children } from "../../web/markup.js" */
/** @import { Action } from "../types.js" */
import { element } from "../../web/markup.js";

const FILLED = ["clubs", "diamonds", "hearts", "spades", "crown"];

/** The shell has the drawings, from templates/web/icons.html. @param {string} name */
export const icon = (name) =>
  element(
    FILLED.includes(name) ? `svg.shape.${name}` : "svg.icon",
    { "aria-hidden": true },
    element("use", { href: `#icon-${name}` }),
  );

/** For screen readers only. @param {string} text */
export const spoken = (text) => element("span.spoken", {}, text);

/** @param {string} kind As in ".primary". @param {Action} onclick @param {...Children} label */
export const button = (kind, onclick, ...label) =>
  element(`button${kind}.button`, { type: "button", onclick }, ...label);
