// Reads a view's markup as a person or a screen reader would, with no browser.

import { remembered } from "../../static/web/remembered.js";

/** Every element, with those around it, outermost first. */
function elementsIn(children, around = [], found = []) {
  for (const node of children) {
    if (!(node instanceof Object)) continue;
    found.push({ node, around });
    elementsIn(node.children, [...around, node], found);
  }
  return found;
}

const allIn = remembered((nodes) => elementsIn(nodes));

export const hasClass = (node, name) => (node.attributes.class ?? "").split(" ").includes(name);

const BLOCKS = ["div", "p", "li", "h1", "h2", "h3", "th", "td", "small", "section", "button", "a"];

function rawText(node, isSkipped) {
  if (!(node instanceof Object)) return node || node === 0 ? String(node) : "";
  if (isSkipped(node)) return "";
  const inner =
    node.attributes.html?.replace(/<[^>]*>/g, " ") ??
    node.children.map((child) => rawText(child, isSkipped)).join("");
  return BLOCKS.includes(node.name) ? ` ${inner} ` : inner;
}

const tidy = (text) => text.replace(/\s+/g, " ").replaceAll("\ufe0e", "").trim();

/** What is seen. */
export const textOf = (node) => tidy(rawText(node, (each) => hasClass(each, "spoken")));

const spokenText = (node) => tidy(rawText(node, (each) => each.attributes["aria-hidden"]));

function nameOf({ node, around }, all) {
  const { id, "aria-label": label } = node.attributes;
  if (label) return label;
  if (!["input", "textarea"].includes(node.name)) return spokenText(node);
  const own =
    around.findLast(({ name }) => name === "label") ??
    all.find((each) => id && each.node.attributes.for === id)?.node;
  return own ? spokenText(own) : "";
}

/** What can be tapped or typed in. Under an open dialog nothing can. */
export const controlsOf = remembered((page) => {
  const everything = allIn(page.body);
  const dialog = everything.find(({ node }) => node.name === "dialog");
  const within = dialog ? elementsIn([dialog.node]) : everything;
  return within
    .filter(({ node }) => ["button", "a", "input", "textarea"].includes(node.name))
    .filter(({ node, around }) => ![node, ...around].some((each) => hasClass(each, "unusable")))
    .map((found) => ({ ...found, name: nameOf(found, within) }));
});

/** The first element that a test such as ".score-sheet", "#sync" or "dialog" fits. */
export function find(nodes, selector) {
  return findAll(nodes, selector)[0];
}

export function findAll(nodes, selector) {
  const fits = (node) => {
    if (selector.startsWith(".")) return hasClass(node, selector.slice(1));
    return selector.startsWith("#")
      ? node.attributes.id === selector.slice(1)
      : node.name === selector;
  };
  return allIn(nodes)
    .map(({ node }) => node)
    .filter(fits);
}

/** The sheet as it is seen: for each line, its label and then a text for each player. */
export function sheetOf(nodes) {
  const sheet = find(nodes, ".score-sheet");
  return findAll([sheet], "tr").map((line) => line.children.filter(Boolean).map(textOf));
}
