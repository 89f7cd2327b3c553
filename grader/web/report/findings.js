// What the instructor should act on: common mistakes, and all that needs a human look.
import { graded, report, statusOf, studentsBy } from "./data.js";
import { counted, node, part, withFirstFew } from "./elements.js";
import { studentButton, studentList } from "./student.js";

export function showMistakes() {
  const mistakes = studentsBy((student) => student.mistakes);
  withFirstFew(part("mistakes"), mistakes, 5, ([name, students]) =>
    node(
      "div.finding",
      node("h3", name, " ", node("span.count", counted(students.length, "student"))),
      node("p.soft", report.explanations[name]),
      studentList(students),
    ),
  );
  if (mistakes.length === 0) {
    part("mistakes").append(node("p.soft", "No mistake was named."));
  }
}

/**
 * @template Item
 * @param {string} heading
 * @param {Item[]} items
 * @param {(item: Item) => (Node | string)[]} render
 */
function addFinding(heading, items, render) {
  if (items.length > 0) {
    const title = node("h3", heading, " ", node("span.count", items.length));
    const line = (/** @type {Item} */ item) => node("div.line", ...render(item));
    part("attention").append(withFirstFew(node("div.finding", title), items, 4, line));
  }
}

export function showAttention() {
  const { students } = report;
  addFinding("Not graded", students.filter(({ score }) => score === null), (student) => [
    studentButton(student),
    ` ${statusOf(student)}: ${student.message}`,
  ]);
  const doubtful = graded.filter(({ doubts, score }) => doubts[0] && score !== report.maxScore);
  addFinding("Graded, but worth a check", doubtful, (student) => [
    studentButton(student),
    ` ${student.doubts.join(" ")}`,
  ]);
  addFinding("Identical but for comments and spacing", report.identical, (set) => [
    studentList(set.map((index) => students[index])),
  ]);
  addFinding("Notes", studentsBy(({ notes }) => notes), ([note, who]) => [note, studentList(who)]);
  addFinding("Repairs", students.filter(({ repairs }) => repairs.length > 0), (student) => [
    studentButton(student),
    ` ${student.repairs.join(" ")}`,
  ]);
  addFinding("Files that belong to no one", report.strays, (name) => [name]);
  addFinding("Gradebook", report.gradebook, (remark) => [remark]);
  if (!part("attention").hasChildNodes()) {
    part("attention").append(node("p.soft", "Nothing."));
  }
}
