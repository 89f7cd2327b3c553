// Asks the demo's program about what is typed.

// Short enough for the server to take, and so long that it still refuses the text and says why.
const LONGEST_SENT = 5000;
const GRACE_MS = 200; // An answer that comes sooner replaces the last one without a flicker.
const PATIENCE_MS = 6000;
const RETRY_MS = 1000;
export const WAITING = "Waiting for the demo's program…";
const STOPPED = "The demo's program has stopped. Run fenkit demo again, and this page goes on.";

/**
 * @param {string} path
 * @param {string} text
 * @returns {Promise<{answer?: any, trouble: string}>}
 */
async function post(path, text) {
  const body = [...text.slice(0, 2 * LONGEST_SENT)].slice(0, LONGEST_SENT).join("");
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(path, { method: "POST", body, signal });
    const answer = await response.json();
    return response.ok ? { answer, trouble: "" } : { trouble: answer.error };
  } catch {
    return { trouble: STOPPED };
  }
}

/**
 * Keeps one question on its way at a time, and drops an answer that typing has overtaken.
 * @template Answer
 */
export class Asker {
  /** Why the last answer must not be seen: it is not for what the box holds now. Else empty. */
  trouble = "";
  /** @type {[string, string]} */
  #newest = ["", ""];
  #timer = 0;

  /**
   * @param {HTMLElement} box Has aria-busy while a question is on its way, and gets a "trouble"
   *     event when `trouble` changes.
   * @param {(answer: Answer) => void} show
   */
  constructor(box, show) {
    this.box = box;
    this.show = show;
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  async ask(path, text) {
    this.#newest = [path, text];
    if (this.box.hasAttribute("aria-busy")) {
      return;
    }
    this.box.setAttribute("aria-busy", "true");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#report(this.trouble || WAITING), GRACE_MS);
    let asked;
    let reply;
    do {
      asked = this.#newest;
      reply = await post(...asked);
    } while (asked !== this.#newest && reply.trouble !== STOPPED);
    clearTimeout(this.#timer);
    this.box.removeAttribute("aria-busy");
    this.#report(reply.trouble);
    if (reply.answer) {
      this.show(reply.answer);
    } else if (reply.trouble === STOPPED) {
      this.#timer = setTimeout(() => this.ask(...this.#newest), RETRY_MS);
    }
  }

  /** @param {string} trouble */
  #report(trouble) {
    if (trouble !== this.trouble) {
      this.trouble = trouble;
      this.box.dispatchEvent(new Event("trouble", { bubbles: true }));
    }
  }
}

/** @param {{trouble: string} | undefined} asker That of the screen that is open, if it has one. */
export function drawTrouble(asker) {
  const cover = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  const trouble = asker?.trouble ?? "";
  cover.textContent = trouble;
  cover.hidden = !trouble;
  cover.dataset.mood = trouble === WAITING ? "working" : "thrown";
  document.body.classList.toggle("stale", Boolean(trouble));
}
