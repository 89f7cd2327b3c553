// One student's diffs and code, in a dialog.
import { detailOf, report, statusOf } from "./data.js";
import { button, node, part, withFirstFew } from "./elements.js";

/** @param {string} text A step's detail, in which - marks the expected line and + the actual. */
function diffBlock(text) {
  const lines = text.trimEnd().split("\n").map((line) => {
    const kind = /^(- |expected: )/.test(line) ? ".wanted" : /^(\+ |yours: )/.test(line) && ".got";
    return node(`span${kind || ""}`, `${line}\n`);
  });
  return node("pre", ...lines);
}

/** @param {{name: string, text: string}} file */
function codeBlock({ name, text }) {
  const lines = text.trimEnd().split("\n").map((line) => node("span", `${line}\n`));
  const block = node("details.file", node("summary", name), node("pre.code", ...lines));
  block.toggleAttribute("open", true);
  return block;
}

/** @param {import("./data.js").Student} student */
function openStudent(student) {
  const detail = detailOf(student);
  const facts = [
    student.score === null ? "Not graded" : `${student.score} of ${report.maxScore}`,
    student.extra > 0 && `${student.extra} for extra credit`,
    student.status !== "graded" && statusOf(student),
    student.late && "late",
    student.submitted && `handed in ${student.submitted}`,
    student.id !== student.name && student.id && `id ${student.id}`,
  ];
  const remarks = [student.message, ...student.repairs, ...student.notes, ...detail.warnings];
  const steps = student.steps.flatMap(({ status, score }, index) => {
    const { name, points } = report.steps[index];
    const text = detail.steps[index];
    // One compiler error shows in many steps.
    const isNew = text !== "" && detail.steps.indexOf(text) === index;
    const heading = node(`h3.${status}`, `${name}: ${score} of ${points}`);
    return status !== "failed" ? [] : isNew ? [heading, diffBlock(text)] : [heading];
  });
  const verdicts = steps.length > 0 || student.score === null ? steps : ["No step fails."];

  part("detail-name").textContent = student.name;
  part("detail-body").replaceChildren(
    node("p.facts", facts.filter(Boolean).join(" · ")),
    node("ul.remarks", ...remarks.filter(Boolean).map((text) => node("li", text))),
    node("div.sides", node("div", ...verdicts), node("div", ...detail.code.map(codeBlock))),
  );
  const dialog = /** @type {HTMLDialogElement} */ (part("detail"));
  part("close").onclick = () => dialog.close();
  dialog.showModal();
  dialog.scrollTop = 0;
}

/** @param {import("./data.js").Student} student */
export function studentButton(student) {
  return button("button.student", student.name, () => openStudent(student));
}

/** @param {import("./data.js").Student[]} students */
export function studentList(students) {
  return withFirstFew(node("p.who"), students, 8, studentButton);
}
