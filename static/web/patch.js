// Brings the page into line with a description. Only what differs is changed, which is quick and
// leaves the focus, and a finger that is already down, where they are.

/** @import { Child, Markup } from "./markup.js" */

const DRAWN_FROM = Symbol("markup");
const SVG = "http://www.w3.org/2000/svg";

/** @param {Node | null} node @returns {Markup | undefined} */
export const markupOf = (node) => (node ? Reflect.get(node, DRAWN_FROM) : undefined);

/** @param {Element} parent @param {Child[]} wanted */
export function patch(parent, wanted) {
  /** @type {ChildNode | null} */
  let old = parent.firstChild;
  for (const each of wanted) {
    const node = each instanceof Object ? asElement(parent, old, each) : asText(old, each);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    old = node.nextSibling;
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {ChildNode | null} old @param {Child} text */
function asText(old, text) {
  const node = old instanceof Text ? old : new Text();
  const value = text || text === 0 ? String(text) : "";
  if (node.data !== value) node.data = value;
  return node;
}

/** @param {Element} parent @param {ChildNode | null} old @param {Markup} markup */
function asElement(parent, old, markup) {
  const { name, attributes, children } = markup;
  const drawn = markupOf(old);
  const before = drawn?.name === name && drawn.attributes.id === attributes.id ? drawn : undefined;
  const namespace = name === "svg" ? SVG : parent.namespaceURI;
  const node = /** @type {HTMLElement} */ (
    before ? old : document.createElementNS(namespace, name)
  );
  if (before === markup) return node;
  Reflect.set(node, DRAWN_FROM, markup);
  if (attributes.html === undefined) patch(node, children);
  for (const key in { ...before?.attributes, ...attributes }) {
    setAttribute(node, key, attributes[key], before?.attributes[key]);
  }
  return node;
}

/** @param {HTMLElement} node @param {string} key @param {any} value @param {any} before */
function setAttribute(node, key, value, before) {
  if (key === "value" || key === "checked") {
    // Against the field itself, which typing has changed. Setting the same text would move the caret.
    if (Reflect.get(node, key) !== value) Reflect.set(node, key, value ?? "");
  } else if (value === before || key.startsWith("on")) {
    // Actions stay in the markup, where the listeners find them.
  } else if (key === "html") {
    if (value !== undefined) node.innerHTML = value;
  } else if (key === "style") {
    // The pages' security policy forbids the attribute.
    for (const name in { ...before, ...value }) {
      if (value?.[name] !== before?.[name]) node.style.setProperty(name, value?.[name] ?? null);
    }
  } else if (value === undefined || (value === false && !key.startsWith("aria-"))) {
    node.removeAttribute(key);
  } else {
    node.setAttribute(key, String(value));
  }
}
