// What the instructor should act on: common mistakes, and all that needs a human look.
import { mendBlock, mendReach } from "./code.js";
import { COPY_CAUTION, copyLine } from "./copies.js";
import { graded, report, statusOf, studentsBy } from "./data.js";
import { counted, node, part, prose, withFirstFew } from "../shared/elements.js";
import { studentLink, studentList } from "./names.js";

/** @import { Student } from "./data.js" */

/** @param {string} text Its words come at the odd places. */
function piecesOf(text) {
  return text.split(/(\w+(?:::\w+)*)/);
}

/**
 * A text for each way in which a mistake is explained. Wordings that differ only in a few words are
 * one way, and those words, which come from some student's code, become "…".
 * @param {string[]} wordings
 */
function generalTexts(wordings) {
  /** @type {string[][]} */
  const ways = [];
  for (const pieces of wordings.map(piecesOf)) {
    const isAlike = (/** @type {string[]} */ way) =>
      way.length === pieces.length &&
      way.filter((piece, at) => piece !== pieces[at]).length <= pieces.length / 8;
    const way = ways.find(isAlike) ?? ways[ways.push(pieces) - 1];
    way.forEach((piece, at) => (way[at] = piece === pieces[at] ? piece : "…"));
  }
  return ways.map((way) => way.join(""));
}

export function showMistakes() {
  const mistakes = [...studentsBy((student) => (student.untouched ? [] : student.mistakes))];
  withFirstFew(part("mistakes"), mistakes, 5, ([name, students]) =>
    node(
      "div.finding",
      node("h3", name, " ", node("span.count", counted(students.length, "student"))),
      ...generalTexts(report.explanations[name]).map((text) => node("p.soft", ...prose(text))),
      studentList(students),
    ),
  );
  if (mistakes.length === 0) {
    part("mistakes").append(node("p.soft", "No mistake was named."));
  }
}

/**
 * @param {string} heading
 * @param {number} count With none, there is no finding.
 * @param {string} [advice]
 */
function newFinding(heading, count, advice) {
  const title = node("h3", heading, " ", node("span.count", count));
  const finding = node("div.finding", title, advice ? node("p.soft", advice) : "");
  part("attention").append(...(count > 0 ? [finding] : []));
  return finding;
}

/**
 * @template Item
 * @param {string} heading
 * @param {Item[]} items
 * @param {(item: Item) => (Node | string)[]} render
 * @param {string} [advice]
 */
function addFinding(heading, items, render, advice) {
  const line = (/** @type {Item} */ item) => node("div.line", ...render(item));
  withFirstFew(newFinding(heading, items.length, advice), items, 4, line);
}

/**
 * @param {string} heading
 * @param {Student[]} students
 * @param {string} [advice]
 */
function addStudents(heading, students, advice) {
  newFinding(heading, students.length, advice).append(studentList(students));
}

/** @param {(student: Student) => string} textOf */
function nameAnd(textOf) {
  return (/** @type {Student} */ student) => [studentLink(student), " ", ...prose(textOf(student))];
}

export function showAttention() {
  const { students, earlierCount } = report;
  addFinding("Warnings", report.warnings, prose);
  addFinding(
    "Not graded",
    students.filter(({ score }) => score === null),
    nameAnd((student) => `(${statusOf(student)}) ${student.message}`),
  );
  addFinding(
    "Graded, but worth a check",
    graded.filter(({ doubts }) => doubts.length > 0),
    nameAnd(({ doubts }) => doubts.join(" ")),
  );
  const gain = (/** @type {Student} */ { mend, score }) => (mend?.score ?? 0) - (score ?? 0);
  addFinding(
    "A slip from a higher score",
    graded.filter(({ mend }) => mend).sort((one, other) => gain(other) - gain(one)),
    (student) =>
      student.mend
        ? [
            studentLink(student),
            ` scores ${student.score}, ${mendReach(student.mend)}`,
            mendBlock(student.mend),
          ]
        : [],
    "Each change was built and run. It counts only if the policy sets slip_cost.",
  );
  const broken = graded.filter(({ status }) => status === "does_not_compile");
  const isAll = broken.length > 1 && broken.length === graded.length;
  const advice = "Nothing compiles. Is this the right download, and does fenkit verify pass?";
  addStudents("Does not compile", broken, isAll ? advice : "");
  addStudents("Untouched stubs", graded.filter(({ untouched }) => untouched), "The wrong files?");
  addStudents(
    "Compiles, but scores 0",
    graded.filter(({ status, score, untouched }) => status === "graded" && !score && !untouched),
  );
  const earlier = ` Compared also with ${counted(earlierCount, "earlier submission")}.`;
  addFinding(
    "The same but for names, comments and layout",
    report.copies,
    (set) => [copyLine(set)],
    COPY_CAUTION + (earlierCount > 0 ? earlier : ""),
  );
  const noted = [...studentsBy(({ untouched, notes }) => (untouched ? [] : notes))];
  addFinding("Notes", noted, ([note, who]) => [...prose(note), studentList(who)]);
  addFinding(
    "Repairs",
    students.filter(({ repairs }) => repairs.length > 0),
    nameAnd(({ repairs }) => repairs.join(" ")),
  );
  addFinding("Files that belong to no one", report.strays, (name) => [name]);
  addFinding("Gradebook", report.gradebook, (remark) => [remark]);
  if (!part("attention").hasChildNodes()) {
    part("attention").append(node("p.soft", "Nothing."));
  }
}
