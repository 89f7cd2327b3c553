// The student's page: lets them in, and ties its parts together.
import { button, node, part } from "../shared/elements.js";
import { Editor } from "./editor.js";
import { askAboutClashes, setUpFilesDialog } from "./files.js";
import { isThatStudent, join } from "./join.js";
import { Panels } from "./panels.js";
import { Results } from "./results.js";
import { Server, asRefusal, takeFromAddress, withStorage } from "./server.js";
import { Status } from "./status.js";
import { fileNames, linkField, openDialog, showTabs } from "./widgets.js";
import { Work } from "./work.js";

/**
 * @typedef {object} Page
 * @property {Server} server
 * @property {import("./types.js").Assignment} assignment
 * @property {Work} work
 * @property {Editor} editor
 * @property {Panels} panels
 * @property {Status["askInTurn"]} askInTurn
 * @property {() => boolean} isClosed
 * @property {() => void} showFileTabs
 * @property {typeof notify} notify
 * @property {typeof attempt} attempt
 */

const REPLACED_BY_A_LATER_REQUEST = 409;
const PREFIX_SLOT = "fenkit-prefix";

/** @param {(Node | string)[]} content */
function notify(...content) {
  const dismiss = button("button.link", "Dismiss", () => part("notice").replaceChildren());
  part("notice").replaceChildren(node("span", ...content), dismiss);
  part("notice").classList.remove("failed");
}

function dropOldRefusal() {
  if (part("notice").classList.contains("failed")) {
    part("notice").replaceChildren();
  }
}

/** @param {() => unknown} action If the server refuses it, the student is told why. */
async function attempt(action) {
  part("notice").replaceChildren();
  try {
    await action();
  } catch (error) {
    const { status, message } = asRefusal(error);
    if (status !== REPLACED_BY_A_LATER_REQUEST) {
      notify(message);
      part("notice").classList.add("failed");
    }
  }
}

/**
 * @param {Server} server
 * @returns {Promise<[import("./types.js").Assignment, import("./types.js").SavedWork]>}
 */
async function enter(server) {
  const code = takeFromAddress("code");
  let problem = "";
  let mustAsk = server.keyWasLeftHere || code !== null;
  for (;;) {
    if (!server.key) {
      server.prefix = "";
      await join(server, { code, problem });
      mustAsk = false;
    }
    try {
      const answers = await Promise.all([server.ask("assignment"), server.ask("work")]);
      part("loading").textContent = problem = "";
      if (!mustAsk || (await isThatStudent(answers[1].name))) {
        server.remember();
        return answers;
      }
      server.forget();
    } catch (error) {
      const refusal = asRefusal(error);
      problem = refusal.message;
      part("loading").textContent = refusal.passing ? `${problem} Trying again…` : "";
      if (refusal.passing) {
        await new Promise((resolve) => setTimeout(resolve, 2000));
      } else if (server.prefix) {
        server.prefix = ""; // The room may have no warm-ups any more.
      } else {
        server.forget();
      }
    }
  }
}

/**
 * The warm-ups are a second assignment, so the page loads anew for them.
 * @param {Page} page
 */
function offerWarmUps({ assignment, work }) {
  const turn = () =>
    attempt(async () => {
      await work.save();
      const prefix = assignment.is_warm_ups ? "" : "practice/";
      withStorage((storage) => storage.setItem(PREFIX_SLOT, prefix), "sessionStorage");
      location.reload();
    });
  const offer = assignment.is_warm_ups
    ? ["Warm-ups carry no points. ", button("button.link", "Go to the assignment", turn)]
    : ["New to C++? ", button("button.link", "Start with the warm-ups", turn)];
  part("warm-ups").append(...offer);
  part("warm-ups").hidden = !assignment.is_warm_ups && !assignment.has_warm_ups;
  for (const id of ["where", "review", "download", "upload", "new-file"]) {
    part(id).hidden = assignment.is_warm_ups;
  }
}

/** @param {Page} page */
function showAccount({ server, work }) {
  const leave = () =>
    attempt(async () => {
      await work.save();
      server.forget();
      location.reload();
    });
  openDialog("Your work on another device", [
    node("p", "This link opens your work. Whoever has it can change it, so keep it to yourself."),
    linkField(`${location.origin}/#key=${server.key}`),
    node("p", "On a shared computer, copy the link and then leave."),
    node("p", button("button", "Leave on this computer", leave)),
  ]);
}

/**
 * @param {Results} results
 * @param {Editor} editor
 */
function listenToKeys(results, editor) {
  addEventListener("keydown", (event) => {
    const withControl = event.ctrlKey || event.metaKey;
    if (document.querySelector("dialog[open]") || event.repeat) {
      return;
    }
    if (withControl && event.key === "Enter" && event.shiftKey) {
      attempt(() => results.run());
    } else if (withControl && (event.key === "Enter" || event.key === "s")) {
      attempt(() => results.check());
    } else if (event.key === "F8") {
      results.goToMark();
    } else if (event.key === "Escape" && part("editor").contains(document.activeElement)) {
      part("check").focus();
    } else if (event.key === "Escape") {
      editor.focus();
    } else {
      return;
    }
    event.preventDefault();
  });
}

const server = new Server("student");
server.prefix = withStorage((storage) => storage.getItem(PREFIX_SLOT), "sessionStorage") ?? "";
const [assignment, saved] = await enter(server);
withStorage((storage) => storage.setItem(PREFIX_SLOT, server.prefix), "sessionStorage");
document.title = part("title").textContent = assignment.title;
part("account").textContent = saved.name;
part("hint").hidden = !assignment.has_hints;
part("workplace").hidden = false;

const work = new Work(server, saved);
const editor = new Editor(part("editor"), (name, text) => {
  dropOldRefusal();
  work.edit(name, text);
});
const status = new Status(server, work, editor);
const openFileSlot = `fenkit-open-${server.prefix}${saved.id}`;

function showFileTabs() {
  withStorage((storage) => storage.setItem(openFileSlot, editor.current));
  showTabs(part("file-tabs"), fileNames(work.files, assignment), editor.current, (name) => {
    editor.open(name);
    showFileTabs();
    editor.focus();
  });
}

function showFiles() {
  editor.setFiles(work.files);
  showFileTabs();
}

/** @type {Page} */
const page = {
  server,
  assignment,
  work,
  editor,
  panels: new Panels(assignment),
  askInTurn: (route, body, doing) => status.askInTurn(route, body, doing),
  isClosed: () => status.closed,
  showFileTabs,
  notify,
  attempt,
};
editor.current =
  withStorage((storage) => storage.getItem(openFileSlot)) ?? assignment.steps[0].file;
showFiles();
const results = new Results(page, saved);

work.addEventListener("files", showFiles);
let lastQuestion = Promise.resolve();
work.addEventListener("clash", () => {
  lastQuestion = lastQuestion.then(() => askAboutClashes(page));
});
status.addEventListener("recovered", dropOldRefusal);
part("check").onclick = () => attempt(() => results.check());
part("hint").onclick = () => attempt(() => results.hint());
part("where").onclick = () => attempt(() => results.where());
part("review").onclick = () => attempt(() => results.review());
part("to-editor").onclick = () => editor.focus();
part("account").onclick = () => showAccount(page);
part("run-form").onsubmit = (event) => {
  event.preventDefault();
  attempt(() => results.run());
};
setUpFilesDialog(page, () => results.check());
listenToKeys(results, editor);
offerWarmUps(page);
await work.recoverDrafts();
if (assignment.is_warm_ups) {
  await attempt(() => results.check()); // The server keeps no verdict on them.
}
