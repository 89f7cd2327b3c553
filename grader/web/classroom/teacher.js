// The teacher's own view: who has been stuck longest, and their code and verdict.
import { button, counted, node, part } from "../shared/elements.js";
import { Editor } from "./editor.js";
import { Server, asRefusal, keepLooking } from "./server.js";
import { headline, marksOf, verdictBlocks } from "./verdict.js";
import { fileNames, linkField, openDialog, qrCode } from "./widgets.js";
import { replaceKeepingFocus, setText, showTabs } from "./widgets.js";

/** @typedef {import("./types.js").Student} Student */

const SECONDS_UNTIL_AWAY = 90;

const server = new Server("teacher");
const search = /** @type {HTMLInputElement} */ (part("search"));
const viewer = new Editor(part("viewer"));
/** @type {import("./types.js").Assignment} */
let assignment;
/** @type {import("./types.js").Overview} */
let room;
let chosenId = "";
/** @type {import("./types.js").SavedWork | null} */
let shownWork = null;

/** @param {Student} student */
function isStuck({ checked, step }) {
  return checked && step !== "";
}

/** @param {Student[]} students Those stuck longest, those yet to check, and those who are done. */
function inOrderOfNeed(students) {
  const rank = (/** @type {Student} */ each) => (isStuck(each) ? 0 : each.checked ? 2 : 1);
  return [...students].sort(
    (one, other) =>
      rank(one) - rank(other) || one.since - other.since || one.name.localeCompare(other.name),
  );
}

/** @param {Student} student */
function stepOf({ checked, compiles, step }) {
  return !checked ? "no check yet" : !compiles ? "does not compile" : step || "done";
}

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.max(Math.floor(seconds / 60), 0);
  return minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h`;
}

/** @param {Student} student */
function rowOf(student) {
  const { id, name, mistake, checked, score, since, last_seen: lastSeen } = student;
  const open = button("button.link", name, () => {
    chosenId = id;
    lookNow();
  });
  open.dataset.key = id;
  const stuck = [duration(room.now - since), node("small", counted(student.checks_since, "check"))];
  return node(
    id === chosenId ? "tr.chosen" : "tr",
    node("td", open, room.now - lastSeen > SECONDS_UNTIL_AWAY ? node("small", "away") : ""),
    node("td", stepOf(student), node("small", mistake)),
    node("td", checked ? score : ""),
    node("td", ...(isStuck(student) ? stuck : [])),
  );
}

function showRoom() {
  const { students, absent, closed } = room;
  const wanted = search.value.trim().toLowerCase();
  const fits = (/** @type {Student} */ student) =>
    `${student.name} ${stepOf(student)} ${student.mistake}`.toLowerCase().includes(wanted);
  const facts = [
    closed ? "Closed" : `${room.url} · code ${room.code}`,
    counted(students.length, "student"),
    `${room.waiting} waiting`,
  ];
  setText(part("facts"), facts.join(" · "));
  setText(part("close-room"), closed ? "Open the room" : "Close the room");
  setText(part("absent"), absent.length > 0 ? `Not here yet: ${absent.join("; ")}` : "");
  part("projector").setAttribute("href", `/projector#key=${room.projector_key}`);
  part("hide-code").hidden = !room.showing;
  replaceKeepingFocus(part("students"), inOrderOfNeed(students.filter(fits)).map(rowOf));
}

/** @param {import("./types.js").SavedWork} work */
function showFileTabs(work) {
  const names = fileNames(new Map(Object.entries(work.files)), assignment);
  showTabs(part("file-tabs"), names, viewer.current, (name) => {
    viewer.open(name);
    showFileTabs(work);
  });
}

/**
 * @param {import("./types.js").SavedWork} work
 * @param {string | null} chosen The step.
 */
function showVerdict(work, chosen) {
  const { verdict } = work;
  const isCurrent = verdict?.version === work.version;
  const choose = (/** @type {string} */ step) => showVerdict(work, step);
  const goTo = (/** @type {import("./types.js").Place} */ place) => {
    viewer.reveal(place, { withCursor: true });
    showFileTabs(work);
  };
  const blocks = verdict && verdictBlocks(verdict, assignment, { chosen, choose, goTo });
  replaceKeepingFocus(part("verdict"), [
    node("h3", verdict ? headline(verdict, assignment) : "No check yet"),
    ...(blocks ?? []),
  ]);
  part("result-panel").classList.toggle("old", verdict !== null && !isCurrent);
  const marks = isCurrent ? marksOf(verdict?.steps.find(({ name }) => name === chosen)) : [];
  viewer.setMarks(marks);
  marks.forEach(({ place }) => viewer.reveal(place, { withCursor: false }));
  showFileTabs(work);
}

/** @param {import("./types.js").SavedWork | null} work */
function showStudent(work) {
  part("student").hidden = !work;
  if (work && JSON.stringify(work) !== JSON.stringify(shownWork)) {
    const next = work.verdict?.next ?? null;
    if (work.id !== shownWork?.id) {
      viewer.setFiles(new Map());
      const { steps } = assignment;
      viewer.current = (steps.find(({ name }) => name === next) ?? steps[0]).file;
    }
    part("student-name").textContent = work.name;
    viewer.setFiles(new Map(Object.entries(work.files)));
    showVerdict(work, next);
  }
  shownWork = work;
}

async function look() {
  try {
    assignment ??= await server.ask("teacher/assignment");
    room = await server.ask("teacher/room");
    server.remember();
    setText(part("title"), assignment.title);
    part("room").hidden = false;
    showRoom();
    const id = chosenId;
    const isHere = room.students.some((student) => student.id === id);
    const work = isHere ? await server.ask("teacher/work", { id }) : null;
    if (id === chosenId) {
      showStudent(work);
    }
    setText(part("trouble"), "");
  } catch (error) {
    setText(part("trouble"), `${asRefusal(error).message} What you see is not live.`);
  }
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
function onClick(id, action) {
  part(id).onclick = async () => {
    await action().catch((error) => openDialog("Not done", [node("p", asRefusal(error).message)]));
    lookNow();
  };
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} action
 */
function agrees(question, consequence, action) {
  return openDialog(question, [node("p", consequence)], action);
}

const lookNow = keepLooking(look, () => 2);
search.oninput = showRoom;
onClick("hide-code", () => server.ask("teacher/hide", {}));
onClick("show-code", () =>
  server.ask("teacher/show", { id: shownWork?.id, ...viewer.selection() }),
);
onClick("new-code", async () => {
  if (await agrees("Make a new join code?", "Those who have joined stay in.", "Make it")) {
    await server.ask("teacher/code", {});
  }
});
onClick("close-room", async () => {
  const { closed } = room;
  const consequence = "No one can join, save or check. Students can still download their work.";
  if (closed || (await agrees("Close the room?", consequence, "Close it"))) {
    await server.ask("teacher/close", { closed: !closed });
  }
});
onClick("new-link", async () => {
  const { id, name } = shownWork ?? {};
  if (await agrees(`A new link for ${name}?`, "Their old link stops working.", "Make it")) {
    const { link, qr } = await server.ask("teacher/link", { id });
    await openDialog(`For ${name} alone`, [linkField(link), qrCode(qr)]);
  }
});
onClick("remove", async () => {
  const { id, name } = shownWork ?? {};
  const consequence = "Their work moves to removed/. To keep them out, make a new join code too.";
  if (await agrees(`Remove ${name}?`, consequence, "Remove")) {
    await server.ask("teacher/remove", { id });
  }
});
