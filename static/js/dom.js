/** @param {string} selector @param {ParentNode} [within] */
export const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} selector */
export const embedded = (selector) => JSON.parse(one(selector).textContent);

/** @param {number} number */
export const signed = (number) => String(number).replace("-", "−");

/** @param {string} wording @param {Record<string, string | number>} values */
export const fill = (wording, values) =>
  wording.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/**
 * Builds an element. A string is always text, never markup.
 * @param {string} tag As in "button.key".
 * @param {Record<string, unknown>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, { onclick, ...attributes } = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  if (classes.length) node.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(key, String(value));
  }
  node.onclick = /** @type {() => void} */ (onclick);
  node.append(...children);
  return node;
}

/**
 * Changes the children in place, so that focus, and a finger already down, stay put.
 * @param {Element} parent @param {(Node | string)[]} wanted
 */
export function patch(parent, wanted) {
  wanted.forEach((child, index) => {
    const node = typeof child === "string" ? new Text(child) : child;
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (
      old instanceof HTMLElement &&
      node instanceof HTMLElement &&
      old.tagName === node.tagName
    ) {
      for (const key of old.getAttributeNames())
        if (!node.hasAttribute(key)) old.removeAttribute(key);
      for (const { name, value } of node.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      old.onclick = node.onclick;
      patch(old, [...node.childNodes]);
    } else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * Copies text, also on plain HTTP, which has no `navigator.clipboard`.
 * @param {string} text @param {HTMLElement} button Says that it is done, by its `data-copied`.
 */
export function copy(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  button.after(field);
  field.select();
  // If the browser refuses, the text stays there, selected, to be copied by hand.
  if (!document.execCommand("copy")) return;
  field.remove();
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied ?? "";
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), 2000);
}
