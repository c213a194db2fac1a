// Small helpers over arrays.

export const compare = (a, b) => (a < b ? -1 : Number(a > b));

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const leastBy = (items, valueOf) =>
  items.reduce((least, item) => (valueOf(item) < valueOf(least) ? item : least), items[0]);

// As in SQL, the median of an even count lies halfway between the middle two.
export const median = (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
