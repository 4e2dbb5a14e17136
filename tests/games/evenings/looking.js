// What a person sees when they look at a phone.

import { find, findAll, hasClass, textOf } from "../../support/screen.js";

const numberIn = (text) => (/^−?\d+$/.test(text) ? Number(text.replace("−", "-")) : undefined);

/** `points` is by name, and has no stand-in scores. */
function roundOn(line, at, names) {
  const [label, ...cells] = line.children.filter(Boolean).map(textOf);
  const points = names
    .map((name, seat) => [name, numberIn(cells[seat])])
    .filter(([, value]) => value !== undefined);
  return {
    number: at + 1,
    name: label.replace(" unchecked", ""),
    isInPlay: hasClass(line, "in-play"),
    points: Object.fromEntries(points),
  };
}

/** With no sheet on the screen, it has no names and no rounds. */
export function lookAt(phone) {
  const sheet = find([find(phone.page.body, "main")], ".score-sheet");
  const names = sheet ? findAll([find([sheet], "thead")], "bdi").map(textOf) : [];
  const lines = sheet ? findAll([find([sheet], "tbody")], "tr") : [];
  const rounds = lines.map((line, at) => roundOn(line, at, names));
  return {
    game: phone.address.match(/^\/games\/([\w-]+)/)?.[1],
    names,
    saved: rounds.filter(({ isInPlay, points }) => !isInPlay && Object.keys(points).length),
    inPlay: rounds.find(({ isInPlay }) => isInPlay),
  };
}

/** What one of the things that are counted costs, as the round's briefing says. */
export const priceOn = (phone) =>
  numberIn(phone.text(".briefing").match(/(−?\d+) points? per /)?.[1] ?? "");

export const canTap = (phone, name) =>
  phone.named(name).some(({ node }) => !node.attributes["aria-disabled"]);
