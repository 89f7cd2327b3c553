// The form that lets a student in: first the code, then a name.
import { node, part } from "../shared/elements.js";
import { asRefusal } from "./server.js";

/**
 * Resolves once the server has given a key.
 * @param {import("./server.js").Server} server
 * @param {{code: string | null, problem: string}} start
 * @returns {Promise<void>}
 */
export function join(server, { code, problem }) {
  const codeField = /** @type {HTMLInputElement} */ (part("code"));
  /** @type {HTMLInputElement | HTMLSelectElement | undefined} */
  let nameField;

  async function askForName() {
    /** @type {{names: string[] | null}} */
    const { names } = await server.ask("names", { code: codeField.value });
    nameField = document.createElement(names ? "select" : "input");
    if (names) {
      const sorted = names.sort((one, other) => one.localeCompare(other));
      nameField.append(new Option("Choose…", ""), ...sorted.map((name) => new Option(name, name)));
    }
    nameField.required = true;
    part("name-place").replaceChildren(node("label", "Your name", nameField));
    part("join-button").textContent = "Join";
    nameField.focus();
  }

  return new Promise((resolve) => {
    let busy = false;
    const goOn = async () => {
      busy = true;
      part("join-problem").textContent = "";
      try {
        if (nameField) {
          const answer = await server.ask("join", { code: codeField.value, name: nameField.value });
          server.remember(answer.token);
          part("join").hidden = true;
          resolve();
        } else {
          await askForName();
        }
      } catch (error) {
        part("join-problem").textContent = asRefusal(error).message;
      }
      busy = false;
    };
    part("join-form").onsubmit = (event) => {
      event.preventDefault();
      if (!busy) {
        goOn();
      }
    };
    part("join").hidden = false;
    part("join-problem").textContent = problem;
    codeField.focus();
    if (code) {
      codeField.value = code;
      goOn();
    }
  });
}
