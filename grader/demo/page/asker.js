// Asks the demo's program about what is typed.
import { byId } from "./dom.js";

/**
 * @param {string} path
 * @param {string} text
 */
async function post(path, text) {
  const response = await fetch(path, { method: "POST", body: text }).catch(() => {
    throw new Error("The demo's program has stopped. Run fenkit demo again, then type on.");
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

// Past every limit of the program, so that it still refuses the text and says why.
const LONGEST_SENT = 5000;

/**
 * Keeps one question on its way at a time, and drops an answer that typing has overtaken.
 * `busy` has aria-busy until the newest answer is shown.
 * @template Answer
 * @param {HTMLElement} busy
 * @param {(answer: Answer) => void} show
 * @returns {(path: string, text: string) => Promise<void>}
 */
export function makeAsker(busy, show) {
  /** @type {[string, string] | null} */
  let waiting = null;
  const trouble = byId("trouble");
  return async (path, text) => {
    waiting = [path, [...text.slice(0, 2 * LONGEST_SENT)].slice(0, LONGEST_SENT).join("")];
    if (busy.hasAttribute("aria-busy")) {
      return;
    }
    busy.setAttribute("aria-busy", "true");
    while (waiting) {
      const question = waiting;
      waiting = null;
      try {
        const answer = await post(...question);
        trouble.hidden = true;
        if (!waiting) {
          show(answer);
        }
      } catch (error) {
        trouble.textContent = /** @type {Error} */ (error).message;
        trouble.hidden = busy.hidden;
      }
    }
    busy.removeAttribute("aria-busy");
  };
}
