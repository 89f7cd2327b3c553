// The Files dialog: download, upload, reset, files of one's own, and earlier versions.
import { button, node, part } from "../shared/elements.js";
import { Refusal, asRefusal } from "./server.js";
import { openDialog } from "./widgets.js";

const MOST_UPLOAD_BYTES = 2 << 20;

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
 * Has the server change some files, once it has all that was typed.
 * @param {Page} page
 * @param {string} route
 * @param {object} body
 */
async function changeFiles({ work, server }, route, body) {
  await work.save();
  const answer = await server.ask(route, body);
  await work.refresh();
  return answer;
}

/**
 * @param {Page} page
 * @param {import("./types.js").Copy} copy
 */
export async function restoreCopy(page, copy) {
  await changeFiles(page, "restore", { copy: copy.name });
  page.editor.open(copy.file);
  page.showFileTabs();
  page.notify(`That version of ${copy.file} is back. The one it replaced is kept too.`);
}

/**
 * As in the terminal, what is handed in is checked too.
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
  /** @type {{files: string[], remarks: string[]}} */
  const { files, remarks } = await page.askInTurn(
    "upload",
    { files: Object.fromEntries(parts) },
    "Uploading",
  );
  const outcome =
    files.length > 0
      ? `Took ${files.join(", ")}. What they replaced is kept under Files.`
      : "The upload has nothing new.";
  page.notify([outcome, ...remarks].join(" "));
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
      await changeFiles(page, "save", { files: { [name]: "" }, bases: { [name]: "" } });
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
  const promise = node("p", "A copy is kept under Files.");
  if (await openDialog(question, [promise], hasStub ? "Reset" : "Delete")) {
    await (hasStub
      ? changeFiles(page, "reset", { file })
      : changeFiles(page, "save", { files: { [file]: null } }));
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
  const copyItem = (copy) => {
    const time = new Date(copy.time * 1000).toLocaleString();
    const restore = button("button.link", "Bring back", closeAnd(() => restoreCopy(page, copy)));
    return node("li", `${copy.file}, ${time} `, restore);
  };

  part("files").onclick = () =>
    attempt(async () => {
      const file = editor.current;
      part("reset").textContent = `${assignment.files.includes(file) ? "Reset" : "Delete"} ${file}`;
      part("download-file").textContent = `Download ${file}`;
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
