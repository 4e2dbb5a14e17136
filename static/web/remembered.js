/**
 * For a pure function of a value that never changes: works each answer out once.
 * @template {object} K @template V @param {(key: K) => V} workOut
 */
export function remembered(workOut) {
  const known = new WeakMap();
  return (/** @type {K} */ key) => {
    if (!known.has(key)) known.set(key, workOut(key));
    return /** @type {V} */ (known.get(key));
  };
}
