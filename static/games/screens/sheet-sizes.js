// How large names and figures can be in their columns. A name is never broken or printed over
// its neighbour: if it would be too small to read, all the names stand upright.

/** @import { Phone } from "../types.js" */

const SMALLEST_NAME_PX = 11;
const PADDING_PX = 4;
const FIGURE_EM = 0.68;

/** On the safe side, for a bold typeface. @param {string} letter */
function emsOf(letter) {
  if (/[ijlrtf'. -]/.test(letter)) return 0.44;
  if (/[a-ln-vx-zøå\d]/.test(letter)) return 0.69;
  return /[A-LN-VX-ZØÅ]/.test(letter) ? 0.8 : 1.1;
}

/** @param {string} text */
const emsIn = (text) => [...text].reduce((width, letter) => width + emsOf(letter), 0);

/** @param {string[]} texts */
const widestWord = (texts) => Math.max(...texts.flatMap((text) => text.split(" ")).map(emsIn));

/** @param {Phone["measures"]} measures @param {{names: string[], rounds: string[], figures: string[]}} texts */
export function sheetSizes({ sheetWidth, rem }, { names, rounds, figures }) {
  const labelWidth = Math.min(sheetWidth * (names.length > 5 ? 0.2 : 0.23), 7 * rem);
  const room = (sheetWidth - labelWidth) / names.length - PADDING_PX;
  const nameSize = Math.min(1.0625 * rem, room / widestWord(names));
  const isUpright = nameSize < SMALLEST_NAME_PX;
  const digits = Math.max(2, ...figures.map((figure) => figure.length));
  const labelSize = Math.min(rem, (labelWidth - 3 * PADDING_PX) / widestWord(rounds));
  const uprightSize = Math.min(0.8125 * rem, room * 0.7);
  const px = (/** @type {number} */ size) => `${Math.floor(size)}px`;
  return {
    isUpright,
    isNarrow: room < 3.4 * rem,
    style: {
      "--label-width": px(labelWidth),
      "--label-size": px(Math.max(labelSize, SMALLEST_NAME_PX)),
      "--name-size": px(isUpright ? uprightSize : nameSize),
      "--figure-size": px(Math.min(1.375 * rem, room / (digits * FIGURE_EM))),
    },
  };
}
