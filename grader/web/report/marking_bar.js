// The bar above every view: how far the marking is, the way to the next student, and Save.
import { listed, report } from "./data.js";
import { counted, link, node, part } from "../shared/elements.js";
import {
  criteria, draftOf, keep, markable, marksFileName, needsMarking, recall, saveDrafts, unkept,
} from "./marks.js";
import { addressOf, studentList } from "./names.js";

const sectionChoice = /** @type {HTMLSelectElement} */ (part("marking-section"));
const markerName = /** @type {HTMLInputElement} */ (part("marker"));
let isRedrawDue = false;

function studentsToMark() {
  return markable.filter(({ section }) => [section, ""].includes(sectionChoice.value));
}

function drawMarkingBar() {
  isRedrawDue = false;
  const students = studentsToMark();
  const done = students.filter((student) => !needsMarking(student)).length;
  const unsaved = listed.filter((student) => !draftOf(student).isSaved).length;
  const hasDrafts = listed.some(({ key }) => recall(`student/${key}`));
  part("marking").hidden = criteria.length === 0 && !hasDrafts;
  part("marked").textContent = criteria.length > 0 ? `${done} of ${students.length} marked` : "";
  part("next-unmarked").hidden = criteria.length === 0;
  part("unsaved").textContent =
    (unsaved > 0 ? `${counted(unsaved, "student")} not saved to a file` : "Nothing unsaved") +
    (unkept.size > 0 ? ". This browser keeps nothing, so save before you leave." : "");
  part("unsaved").classList.toggle("failed", unsaved > 0);
}

// Once for a burst of changes, since it reads every student's draft.
function redrawMarkingBar() {
  if (!isRedrawDue) {
    isRedrawDue = true;
    setTimeout(drawMarkingBar, 100);
  }
}

export function openNextUnmarked() {
  const students = studentsToMark();
  const here = students.findIndex((student) => addressOf(student) === location.hash);
  const next = [...students.slice(here + 1), ...students.slice(0, here + 1)].find(needsMarking);
  if (!next) {
    part("save-marks").focus();
    return;
  }
  // From one student to the next is no step back, so that Close still leads to the class.
  if (part("detail").hidden) {
    history.pushState({ hasOpener: true }, "", addressOf(next));
  } else {
    history.replaceState(history.state, "", addressOf(next));
  }
  dispatchEvent(new HashChangeEvent("hashchange"));
  const fields = [...part("detail").querySelectorAll("input")];
  (fields.find(({ value }) => value === "") ?? fields[0])?.focus();
}

function saveMarks() {
  const name = marksFileName();
  const { csv, wrong } = saveDrafts();
  const file = link("a", "", URL.createObjectURL(new Blob([csv], { type: "text/csv" })));
  file.setAttribute("download", name);
  file.click();
  const command = report.command || "grader/fenkit grade-class …";
  const isNamed = RegExp(`[ /']${name}('| |$)`).test(command);
  part("saved").replaceChildren(
    node("p", `${name} has all your marks, so it replaces any earlier one. To take it in, put it`,
      " where the class was graded, and run:"),
    node("pre", isNamed ? command : `${command} --adjustments ${name}`),
    ...(wrong.length > 0
      ? [node("p.failed", "A mark out of range was not saved, for:"), studentList(wrong)]
      : []),
  );
}

export function startMarkingBar() {
  const sections = [...new Set(markable.map(({ section }) => section))].filter(Boolean).sort();
  sectionChoice.append(...sections.map((section) => new Option(section, section)));
  part("marking-section-label").hidden = sections.length < 2 || criteria.length === 0;
  sectionChoice.value = sections.includes(recall("section")) ? recall("section") : "";
  markerName.value = recall("marker") ?? "";
  sectionChoice.addEventListener("change", () => keep("section", sectionChoice.value));
  markerName.addEventListener("input", () => keep("marker", markerName.value));
  part("next-unmarked").addEventListener("click", openNextUnmarked);
  part("save-marks").addEventListener("click", saveMarks);
  addEventListener("keydown", (event) => {
    if (event.key === "s" && (event.ctrlKey || event.metaKey) && !part("marking").hidden) {
      event.preventDefault();
      saveMarks();
    }
  });
  addEventListener("beforeunload", (event) => {
    if (unkept.size > 0 && listed.some((student) => !draftOf(student).isSaved)) {
      event.preventDefault();
    }
  });
  addEventListener("marks", redrawMarkingBar);
  addEventListener("storage", redrawMarkingBar);
  drawMarkingBar();
}
