// Small parts that more than one of the classroom's pages use.
import { button, node } from "../shared/elements.js";

/**
 * Fills `parent` with a button for each choice. The focus stays on the one that had it.
 * @param {HTMLElement} parent
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(choice: string) => void} onChoose
 */
export function showTabs(parent, choices, chosen, onChoose) {
  const tabs = choices.map((choice) => {
    const tab = button("button.tab", choice, () => onChoose(choice));
    tab.dataset.key = choice;
    tab.setAttribute("aria-pressed", String(choice === chosen));
    return tab;
  });
  replaceKeepingFocus(parent, tabs);
}

/**
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children What can have the focus is known by its data-key.
 */
export function replaceKeepingFocus(parent, children) {
  const focused = /** @type {HTMLElement | null} */ (parent.querySelector(":focus"));
  parent.replaceChildren(...children);
  if (focused?.dataset.key) {
    const same = parent.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
    /** @type {HTMLElement | null} */ (same)?.focus({ preventScroll: true });
  }
}

/**
 * A screen reader would say a live text again each time that it is set.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * Opens a dialog. Resolves to whether its action was chosen.
 * @param {string} title
 * @param {(Node | string)[]} content
 * @param {string} [action] Without one, it can only be closed.
 * @returns {Promise<boolean>}
 */
export function openDialog(title, content, action) {
  const dialog = document.createElement("dialog");
  const confirm = action ? [node("button.primary", action)] : [];
  const leave = button("button", action ? "Cancel" : "Close", () => dialog.close());
  const form = node("form", node("h2", title), ...content, node("p.buttons", ...confirm, leave));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close("yes");
  });
  dialog.setAttribute("aria-label", title);
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** @param {string} link */
export function linkField(link) {
  const field = document.createElement("input");
  field.readOnly = true;
  field.value = link;
  field.addEventListener("focus", () => field.select());
  return node("label", "Private link", field);
}

/** @param {string[]} rows Of "0" and "1". */
export function qrCode(rows) {
  const quietZone = 4;
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = rows.length + 2 * quietZone;
  canvas.className = "qr";
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The address as a QR code");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "black";
  rows.forEach((row, y) => {
    for (const { index } of row.matchAll(/1/g)) {
      pen.fillRect(index + quietZone, y + quietZone, 1, 1);
    }
  });
  return canvas;
}

/**
 * The assignment's own files come first, in its order.
 * @param {Map<string, string>} files
 * @param {import("./types.js").Assignment} assignment
 */
export function fileNames(files, assignment) {
  return [...new Set([...assignment.files, ...files.keys()])].filter((name) => files.has(name));
}
