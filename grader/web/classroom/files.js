// The Files dialog: download, upload, reset, files of one's own, and earlier versions.
import { button, node, part } from "../shared/elements.js";
import { Refusal, asRefusal } from "./server.js";
import { openDialog } from "./widgets.js";

const MOST_UPLOAD_BYTES = 2 << 20;
const REASONS = {
  edited: "before an edit",
  replaced: "before it was replaced",
  clashed: "from a device that lacked newer work",
};

/** @typedef {import("./student.js").Page} Page */

/**
 * @param {Blob} blob
 * @param {string} name
 */
function offerDownload(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal(400, `${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/**
 * Has the server change one file, once it has all else that was typed.
 * @param {Page} page
 * @param {string} name
 * @param {string} route
 * @param {object} body
 */
async function changeFile({ work, server }, name, route, body) {
  await work.saveOrDrop(name);
  await server.ask(route, body);
  await work.refresh();
}

/**
 * @param {Page} page
 * @param {number} copy
 */
async function restoreCopy(page, copy) {
  await page.work.save();
  /** @type {{files: string[]}} */
  const { files } = await page.server.ask("restore", { copy });
  await page.work.refresh();
  page.editor.open(files.includes(page.editor.current) ? page.editor.current : files[0]);
  page.showFileTabs();
  page.notify("That version is back. The one it replaced is kept too, under Files.");
}

/**
 * Asks about each file that had newer work than this browser's text. The newer work stays unless
 * the student says otherwise.
 * @param {Page} page
 */
export async function askAboutClashes(page) {
  const { work } = page;
  const explanation =
    "It was saved from another tab or device, and is now in the editor. This browser had other " +
    "changes, to an older version. Whichever you choose, the other is kept under Files.";
  for (const name of work.clashes.keys()) {
    const takesOwn = await openDialog(
      `There is newer work on ${name}`,
      [node("p", explanation)],
      "Use this browser's text",
      { otherwise: "Keep the newer work", interrupts: true },
    );
    await work.save().catch(asRefusal); // What was typed last may make a later copy.
    const copy = work.clashes.get(name);
    work.clashes.delete(name);
    if (takesOwn && copy) {
      await page.attempt(() => restoreCopy(page, copy));
    }
  }
}

/**
 * What is handed in is checked too.
 * @param {Page} page
 * @param {() => Promise<void>} check
 */
async function downloadZip({ work, server, notify, isClosed }, check) {
  await work.save().catch(asRefusal);
  offerDownload(await server.ask("pack"), "submission.zip");
  if (!work.isSaved) {
    notify("The zip lacks your unsaved changes. Download the open file too, under Files.");
  } else if (!isClosed()) {
    await check();
    notify("submission.zip has the code whose result you see here.");
  }
}

/**
 * @param {Page} page
 * @param {File[]} chosen
 */
async function upload(page, chosen) {
  if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_UPLOAD_BYTES) {
    throw new Refusal(413, "An upload may have 2 MB at most. Leave out the build folder.");
  }
  const parts = await Promise.all(chosen.map(async (file) => [file.name, await base64Of(file)]));
  /** @type {{files: string[], remarks: string[], copy: number | null}} */
  const { files, remarks, copy } = await page.askInTurn(
    "upload",
    { files: Object.fromEntries(parts) },
    "Uploading",
  );
  const outcome =
    files.length > 0
      ? `Took ${files.join(", ")}. What they replaced is kept under Files.`
      : "The upload has nothing new.";
  const undo = () => page.attempt(() => copy && restoreCopy(page, copy));
  page.notify([outcome, ...remarks, ""].join(" "), copy ? button("button.link", "Undo", undo) : "");
}

/** @param {Page} page */
async function addFile(page) {
  const field = document.createElement("input");
  field.required = true;
  field.placeholder = "helpers.hpp";
  field.autocapitalize = "off";
  if (await openDialog("New file", [node("label", "Its name", field)], "Add")) {
    const name = field.value.trim();
    if (Object.hasOwn(page.assignment.given, name)) {
      throw new Refusal(400, `${name} is given. You can include it as it is.`);
    }
    if (!page.work.files.has(name)) {
      await changeFile(page, name, "save", { files: { [name]: "" }, bases: { [name]: "" } });
    }
    page.editor.open(name);
    page.showFileTabs();
    page.editor.focus();
  }
}

/** @param {Page} page */
async function resetOrDelete(page) {
  const file = page.editor.current;
  const hasStub = page.assignment.files.includes(file);
  const question = hasStub ? `Turn ${file} back into the stub?` : `Delete ${file}?`;
  const promise = page.work.isRefused(file)
    ? node("p", "Only its last saved text is kept under Files. To keep all, download it first.")
    : node("p", "A copy is kept under Files.");
  if (await openDialog(question, [promise], hasStub ? "Reset" : "Delete")) {
    await (hasStub
      ? changeFile(page, file, "reset", { file })
      : changeFile(page, file, "save", { files: { [file]: null } }));
  }
}

/**
 * @param {Page} page
 * @param {() => Promise<void>} check
 */
export function setUpFilesDialog(page, check) {
  const { work, editor, server, assignment, attempt } = page;
  const dialog = /** @type {HTMLDialogElement} */ (part("files-dialog"));
  const picker = /** @type {HTMLInputElement} */ (part("upload-picker"));
  const closeAnd = (/** @type {() => unknown} */ action) => () => {
    dialog.close();
    attempt(action);
  };

  /** @param {import("./types.js").Copy} copy */
  const copyItem = ({ id, time, reason, score, files }) => {
    const when = new Date(time * 1000).toLocaleString();
    const result = score === null ? "did not compile" : `${score} of ${assignment.max_score}`;
    const what =
      reason === "checked"
        ? `All files, checked${assignment.is_warm_ups ? "" : `: ${result}`}`
        : `${files.join(", ")}, ${REASONS[reason]}`;
    const restore = button("button.link", "Bring back", closeAnd(() => restoreCopy(page, id)));
    return node("li", node("span", what, node("small.soft", when)), restore);
  };

  part("files").onclick = () =>
    attempt(async () => {
      const file = editor.current;
      part("reset").textContent = `${assignment.files.includes(file) ? "Reset" : "Delete"} ${file}`;
      part("download-file").textContent = `Download ${file}`;
      part("copies").replaceChildren();
      dialog.showModal();
      const { copies } = await server.ask("copies");
      const items = copies.length > 0 ? copies.map(copyItem) : [node("li.soft", "None yet.")];
      part("copies").replaceChildren(...items);
    });
  part("close-files").onclick = () => dialog.close();
  part("download").onclick = closeAnd(() => downloadZip(page, check));
  // This one needs no server.
  part("download-file").onclick = closeAnd(() =>
    offerDownload(new Blob([work.files.get(editor.current) ?? ""]), editor.current),
  );
  part("upload").onclick = () => picker.click();
  picker.onchange = closeAnd(() => {
    const chosen = [...(picker.files ?? [])];
    picker.value = "";
    return upload(page, chosen);
  });
  part("new-file").onclick = closeAnd(() => addFile(page));
  part("reset").onclick = closeAnd(() => resetOrDelete(page));
}
