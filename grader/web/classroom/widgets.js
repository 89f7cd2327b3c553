// Small parts that more than one of the classroom's pages use.
import { button, node } from "../shared/elements.js";

/**
 * Gives `parent` a button for each choice. While the choices stay the same, so do the buttons.
 * @param {HTMLElement} parent
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(choice: string) => void} onChoose
 */
export function showTabs(parent, choices, chosen, onChoose) {
  if ([...parent.children].map((tab) => tab.textContent).join("/") !== choices.join("/")) {
    parent.replaceChildren(
      ...choices.map((choice) => button("button.tab", choice, () => onChoose(choice))),
    );
  }
  for (const tab of parent.children) {
    const isChosen = tab.textContent === chosen;
    if (isChosen && tab.getAttribute("aria-pressed") !== "true") {
      tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    tab.setAttribute("aria-pressed", String(isChosen));
  }
}

/**
 * Wraps `show`, so that it is called only with data that differs from the last.
 * @template Data
 * @param {(data: Data) => void} show
 */
export function whenChanged(show) {
  let last = "";
  return (/** @type {Data} */ data) => {
    if (JSON.stringify(data) !== last) {
      last = JSON.stringify(data);
      show(data);
    }
  };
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
 * @param {{otherwise?: string, interrupts?: boolean}} [options] The other button's label; and
 *     whether it opens unasked, so that keys that are still being typed must not answer it.
 * @returns {Promise<boolean>}
 */
export function openDialog(title, content, action, { otherwise, interrupts = false } = {}) {
  const dialog = document.createElement("dialog");
  const confirm = action ? [node("button.primary", action)] : [];
  const leave = button("button", otherwise ?? (action ? "Cancel" : "Close"), () => dialog.close());
  const heading = node("h2", title);
  const form = node("form", heading, ...content, node("p.buttons", ...confirm, leave));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close("yes");
  });
  dialog.setAttribute("aria-label", title);
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  if (interrupts) {
    heading.tabIndex = -1;
    heading.focus();
  }
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * @param {string} link
 * @param {string} [label]
 */
export function linkField(link, label = "Private link") {
  const field = document.createElement("input");
  field.readOnly = true;
  field.value = link;
  field.addEventListener("focus", () => field.select());
  return node("label", label, field);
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
