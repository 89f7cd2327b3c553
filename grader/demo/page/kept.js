// What a reload keeps. It lasts as long as the tab, so the next lesson starts afresh.

const KEPT_PREFIX = "fenkit-demo-1:";

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(KEPT_PREFIX + name);
  } catch {
    return null; // A course site's frame may forbid storage.
  }
}

/** @param {Record<string, string | boolean>} values */
export function keep(values) {
  try {
    for (const [name, value] of Object.entries(values)) {
      sessionStorage.setItem(KEPT_PREFIX + name, String(value));
    }
  } catch {
    // The page works without it.
  }
}
