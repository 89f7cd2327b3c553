// The teacher's own page: the room, what is on the projector, and the buttons that change them.
import { counted, node, part } from "../shared/elements.js";
import { Server, asRefusal, keepLooking } from "./server.js";
import { StudentList } from "./student_list.js";
import { StudentView } from "./student_view.js";
import { linkField, openDialog, qrCode, setText } from "./widgets.js";

const MOST_READABLE_LINES = 20;

const server = new Server("teacher");
const search = /** @type {HTMLInputElement} */ (part("search"));
const list = new StudentList(part("students"), choose);
/** @type {StudentView | undefined} */
let student;
/** @type {import("./types.js").Overview} */
let room;
let chosenId = "";

/** @param {string} id */
function choose(id) {
  chosenId = id;
  showList();
  lookNow();
}

function showList() {
  list.show(room, { search: search.value, chosenId });
}

function showRoom() {
  const { students, absent, closed, shown } = room;
  const facts = [
    closed ? "Closed" : `${room.url} · code ${room.code}`,
    counted(students.length, "student"),
    `${room.waiting} waiting`,
  ];
  const author = students.find(({ id }) => id === shown?.id);
  setText(part("facts"), facts.join(" · "));
  setText(part("close-room"), closed ? "Open the room" : "Close the room");
  setText(part("absent"), absent.length > 0 ? `Not here yet: ${absent.join("; ")}` : "");
  setText(part("projected-heading"), `On the projector now: code by ${author?.name}`);
  setText(part("projected-code"), shown?.text ?? "");
  part("projected").hidden = !shown;
  part("projector").setAttribute("href", `/projector#key=${room.projector_key}`);
  part("room").hidden = false;
  if (!list.isInUse) {
    showList();
  }
}

async function look() {
  try {
    if (!student) {
      const assignment = await server.ask("teacher/assignment");
      server.remember();
      setText(part("title"), assignment.title);
      student = new StudentView(assignment);
    }
    room = await server.ask("teacher/room");
    showRoom();
    const id = chosenId;
    const isHere = room.students.some((each) => each.id === id);
    const work = isHere ? await server.ask("teacher/work", { id }) : null;
    if (id === chosenId) {
      student.show(work);
    }
    setText(part("trouble"), "");
  } catch (error) {
    setText(part("trouble"), `${asRefusal(error).message} What you see is not live.`);
  }
}

/**
 * Lets the teacher read and change the code, and projects exactly what they confirm.
 * @param {{id: string | undefined, text: string}} code
 */
async function previewAndProject({ id, text }) {
  const box = document.createElement("textarea");
  const size = node("p.soft");
  const showSize = () => {
    const lines = box.value.split("\n").length;
    const warning = lines > MOST_READABLE_LINES ? " So many are hard to read from afar." : "";
    setText(size, `${counted(lines, "line")}.${warning}`);
  };
  Object.assign(box, { value: text, wrap: "off", spellcheck: false, required: true });
  box.oninput = showSize;
  box.setSelectionRange(0, 0);
  showSize();
  const advice = "Comments and students' names are taken out. Edit out whatever else you need to.";
  if (await openDialog("Preview", [node("label", advice, box), size], "Show it")) {
    await server.ask("teacher/show", { id, text: box.value });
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

// The server refuses plain HTTP from elsewhere too, but by then the key would have travelled.
const lookNow = isSecureContext ? keepLooking(look, () => 2) : () => {};
if (!isSecureContext) {
  setText(part("trouble"), "This page opens only on the server's own machine, or through https.");
}
search.oninput = showList;
part("to-list").onclick = () => choose("");
onClick("hide-code", () => server.ask("teacher/hide", {}));
onClick("edit-code", async () => room.shown && previewAndProject(room.shown));
onClick("show-code", async () => {
  const id = student?.work?.id;
  const { text } = await server.ask("teacher/preview", { ...student?.selection() });
  await previewAndProject({ id, text });
});
onClick("projector-link", () =>
  openDialog("The projector view on another computer", [
    node("p", "This link opens nothing that has a name in it."),
    linkField(`${room.url}projector#key=${room.projector_key}`, "Link"),
  ]),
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
  const { id, name } = student?.work ?? {};
  if (await agrees(`A new link for ${name}?`, "Their old link stops working.", "Make it")) {
    const { link, qr } = await server.ask("teacher/link", { id });
    await openDialog(`For ${name} alone`, [linkField(link), qrCode(qr)]);
  }
});
onClick("remove", async () => {
  const { id, name } = student?.work ?? {};
  const consequence = "Their work moves to removed/. To keep them out, make a new join code too.";
  if (await agrees(`Remove ${name}?`, consequence, "Remove")) {
    await server.ask("teacher/remove", { id });
  }
});
