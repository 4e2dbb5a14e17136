// Describes elements as plain values. patch.js puts them on the page.

/**
 * @typedef {{name: string, attributes: Record<string, any>, children: Child[]}} Markup
 * @typedef {Markup | string | number | false | null | undefined} Child A string is always text.
 *   What is left out still takes a place, so that its neighbours keep theirs.
 * @typedef {Child | Child[]} Children
 */

/**
 * @param {string} tag As in "button#save.key".
 * @param {Record<string, any>} [attributes] `html` is a fragment from our own server, and `style`
 *   an object of properties. `onclick`, `oninput`, `onfile` and `onsubmit` are actions.
 * @param {...Children} children
 * @returns {Markup}
 */
export function element(tag, attributes = {}, ...children) {
  const [head, ...classes] = tag.split(".");
  const [name, id] = head.split("#");
  // `concat` takes in lists as `flat` does, in a fraction of the time.
  const allClasses = classes.concat(attributes.class).filter(Boolean).join(" ") || undefined;
  const allChildren = /** @type {Child[]} */ ([]).concat(...children);
  return { name, attributes: { id, ...attributes, class: allClasses }, children: allChildren };
}
