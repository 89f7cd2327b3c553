// What lets a student in: first the code and then a name, or a word that they were here before.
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
    part("join-form").oninput = () => part("join-problem").replaceChildren();
    part("join").hidden = false;
    codeField.focus();
    if (code) {
      codeField.value = code;
      goOn();
    }
    part("join-problem").textContent = problem;
  });
}

/**
 * @param {string} name Of whoever used this browser last.
 * @returns {Promise<boolean>}
 */
export async function isThatStudent(name) {
  part("who-question").textContent = `Are you ${name}?`;
  part("who").hidden = false;
  const answer = await new Promise((resolve) => {
    part("who-yes").onclick = () => resolve(true);
    part("who-no").onclick = () => resolve(false);
  });
  part("who").hidden = true;
  return answer;
}
