// Where two texts differ.

/**
 * How many items the two share at their start, and how many of the rest at their end.
 * @param {string | string[]} one
 * @param {string | string[]} other
 */
export function sharedEnds(one, other) {
  const most = Math.min(one.length, other.length);
  let start = 0;
  let end = 0;
  while (start < most && one[start] === other[start]) {
    start++;
  }
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) {
    end++;
  }
  return { start, end };
}
