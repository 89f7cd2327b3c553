// Talks to the room's server, and keeps the key that opens it.

const SECONDS_FOR_AN_ANSWER = 15;

export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server was not reached.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Asking again may well work. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** What was sent is at fault, and something else may well be taken. */
  get isAboutTheContent() {
    return this.status === 400 || this.status === 413;
  }
}

/** @param {unknown} error Anything but a Refusal is a fault of the page, and is thrown again. */
export function asRefusal(error) {
  if (error instanceof Refusal) {
    return error;
  }
  throw error;
}

/**
 * Uses the browser's storage, which may be full or turned off.
 * @template Result
 * @param {(storage: Storage) => Result} use
 * @param {"localStorage" | "sessionStorage"} [which] The second lasts only as long as the tab.
 */
export function withStorage(use, which = "localStorage") {
  try {
    return use(window[which]);
  } catch {
    return undefined;
  }
}

/**
 * Takes a value out of the address, where a neighbour or a projector would show it.
 * @param {string} name
 */
export function takeFromAddress(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) {
    history.replaceState(null, "", location.pathname);
  }
  return value;
}

export class Server {
  /** What stands before each route: "practice/" for the warm-ups. */
  prefix = "";

  /** @param {"student" | "teacher" | "projector"} role The key of each is remembered apart. */
  constructor(role) {
    const slot = `fenkit-key-${role}`;
    const read = (/** @type {Storage} */ storage) => storage.getItem(slot);
    const linked = takeFromAddress("key");
    const ofThisTab = withStorage(read, "sessionStorage");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    this.slot = slot;
    // The teacher's key opens everyone's work, so it is not left for the computer's next user.
    this.outlivesTheTab = role !== "teacher";
    this.key = linked ?? ofThisTab ?? (this.outlivesTheTab ? withStorage(read) : null) ?? "";
    /** The key was found in the browser, where someone else may have left it. */
    this.keyWasLeftHere = !linked && !(ofThisTab && visit?.type === "reload");
    // A link that is pasted into an open tab does not load the page anew.
    addEventListener("hashchange", () => location.reload());
  }

  /** @param {string} key */
  remember(key = this.key) {
    const write = (/** @type {Storage} */ storage) => storage.setItem(this.slot, key);
    this.key = key;
    withStorage(write, "sessionStorage");
    withStorage(this.outlivesTheTab ? write : (storage) => storage.removeItem(this.slot));
  }

  /** Leaves alone a newer key that another tab has stored. */
  forget() {
    const erase = (/** @type {Storage} */ storage) => {
      if (storage.getItem(this.slot) === this.key) {
        storage.removeItem(this.slot);
      }
    };
    withStorage(erase);
    withStorage(erase, "sessionStorage");
    this.key = "";
  }

  /**
   * Throws a Refusal.
   * @param {string} route
   * @param {object} [body] With one, it is a POST.
   * @param {{queued?: boolean}} [options] What waits in the queue has no time limit.
   * @returns {Promise<any>} The JSON, or else a Blob.
   */
  async ask(route, body, { queued = false } = {}) {
    let response;
    let answer;
    try {
      response = await fetch(`/api/${this.prefix}${route}`, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${encodeURIComponent(this.key)}` },
        body: body && JSON.stringify(body),
        signal: queued ? null : AbortSignal.timeout(SECONDS_FOR_AN_ANSWER * 1000),
      });
      const isZip = response.headers.get("Content-Type") === "application/zip";
      answer = await (isZip ? response.blob() : response.json());
    } catch {
      throw new Refusal(0, "The server cannot be reached.");
    }
    if (!response.ok) {
      throw new Refusal(response.status, answer.error);
    }
    return answer;
  }
}

/**
 * Calls `look` now, and again a while after each call has ended. Returns a way to call it sooner.
 * @param {() => Promise<void>} look
 * @param {() => number} seconds
 */
export function keepLooking(look, seconds) {
  let timer = 0;
  const again = async () => {
    clearTimeout(timer);
    try {
      await look();
    } finally {
      clearTimeout(timer);
      timer = setTimeout(again, seconds() * 1000);
    }
  };
  again();
  return again;
}
