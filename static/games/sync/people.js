// Players as they are shown side by side. scorekeeper/groups/people.py gives the same badges and colours.

/** @import { Person, Player } from "../types.js" */

export const COLOURS = 10;
// What two lines hold under the narrowest of buttons.
const LONGEST_LABEL = 14;

/** How many letters it starts with that another starts with too. @param {string[]} letters @param {string[]} others */
function shared(letters, others) {
  const start = (/** @type {number} */ size) => letters.slice(0, size).join("").toLowerCase();
  let size = letters.length;
  while (size && !others.some((other) => other.toLowerCase().startsWith(start(size)))) size--;
  return size;
}

/** The start of a long name, and the place where it parts from the others. @param {string[]} letters @param {number} parts */
function shortened(letters, parts) {
  if (letters.length <= LONGEST_LABEL) return letters.join("");
  if (parts < LONGEST_LABEL - 1) return `${letters.slice(0, LONGEST_LABEL - 1).join("")}…`;
  const from = Math.min(parts, letters.length - 7);
  return `${letters.slice(0, 6).join("")}…${letters.slice(from, from + 7).join("")}`;
}

/** No two get the same label or badge, nor the same colour while there are any to spare. @param {Player[]} players */
export function atOneTable(players) {
  const own = players.map(({ colour }) => colour);
  const spare = [...Array(COLOURS).keys()].filter((colour) => !own.includes(colour));
  /** @type {Person[]} */
  const people = [];
  players.forEach((player, seat) => {
    const letters = [...player.name];
    const others = players.filter((other) => other !== player).map(({ name }) => name);
    const parts = shared(letters, others);
    const initial = [...letters[0].toUpperCase()][0];
    const parting = (parts && letters.slice(parts).find((each) => each.trim())) || "";
    const badge =
      [parting, letters[1]?.trim() ?? ""]
        .map((letter) => initial + letter)
        .find((each) => people.every((other) => other.badge !== each)) ?? initial + (seat + 1);
    const { short_name: short = "" } = player;
    let label =
      short && !others.includes(short) ? shortened([...short], 0) : shortened(letters, parts);
    if (people.some((other) => other.label === label)) label += ` ${seat + 1}`;
    const colour =
      own.indexOf(player.colour) < seat ? (spare.shift() ?? player.colour) : player.colour;
    people.push({ ...player, label, badge, colour });
  });
  return people;
}
