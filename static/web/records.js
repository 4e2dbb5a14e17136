// Copies of objects with entries added, changed or left out.

/** @template T @param {Record<string, T>} record @param {(value: T, key: string) => unknown} stays */
export const keeping = (record, stays) =>
  Object.fromEntries(Object.entries(record).filter(([key, value]) => stays(value, key)));

/** @template T @param {Record<string, T>} record @param {...string} keys */
export const omitting = (record, ...keys) =>
  keys.some((key) => key in record)
    ? keeping(record, (_value, key) => !keys.includes(key))
    : record;

/** @template T, U @param {Record<string, T>} record @param {(value: T, key: string) => U} change */
export const mapped = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
