// What the instructor should act on: common mistakes, and all that needs a human look.
import { mendBlock, mendReach } from "./code.js";
import { COPY_CAUTION, copyLine } from "./copies.js";
import { HEADINGS, graded, report, statusOf, studentsBy } from "./data.js";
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
  const isOwnAttempt = (/** @type {Student} */ student) =>
    !student.untouched && student.workOf === null;
  const mistakes = [...studentsBy((student) => (isOwnAttempt(student) ? student.mistakes : []))];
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

/** @param {string} heading */
function studentsUnder(heading) {
  return report.students.filter(HEADINGS[heading]);
}

/**
 * @param {string} heading
 * @param {string} [advice]
 */
function addStudents(heading, advice) {
  const students = studentsUnder(heading);
  newFinding(heading, students.length, advice).append(studentList(students));
}

/**
 * @param {string} heading
 * @param {(student: Student) => string} textOf It may name a file, so backticks stay.
 */
function addStudentsWith(heading, textOf) {
  addFinding(heading, studentsUnder(heading), (each) => [studentLink(each), " ", textOf(each)]);
}

function addSmallFixes() {
  const gain = (/** @type {Student} */ { mend, score }) => (mend?.score ?? 0) - (score ?? 0);
  addFinding(
    "Small fixes",
    studentsUnder("Small fixes").sort((one, other) => gain(other) - gain(one)),
    (student) =>
      student.mend
        ? [
            studentLink(student),
            ` scores ${student.score}, ${mendReach(student.mend, student.isMendCredited)}`,
            mendBlock(student.mend),
          ]
        : [],
    "Each change was built and run.",
  );
}

export function showAttention() {
  const { earlierCount } = report;
  addFinding("Warnings", report.warnings, (warning) => [warning]);
  addStudentsWith("Not graded", (student) => `(${statusOf(student)}) ${student.message}`);
  const waiting = [...studentsBy(({ waitsFor }) => waitsFor)];
  addFinding("No grade yet", waiting, ([what, who]) => [
    `These wait for ${what}:`,
    studentList(who),
  ]);
  addStudentsWith("Graded, but worth a check", ({ doubts }) => doubts.join(" "));
  addFinding("Changed by the policy's new defaults", report.changedByUpgrade, (line) => [line]);
  addSmallFixes();
  const isAll = graded.length > 1 && graded.every(HEADINGS["Does not compile"]);
  const advice = "Nothing compiles. Is this the right download, and does fenkit verify pass?";
  addStudents("Does not compile", isAll ? advice : "");
  addStudents("Untouched stubs", "The wrong files?");
  addStudents("Compiles, but scores 0");
  const earlier = ` Compared also with ${counted(earlierCount, "earlier submission")}.`;
  addFinding(
    "Possible copies",
    report.copies,
    (set) => [copyLine(set)],
    `Only names, comments and layout differ. ${COPY_CAUTION}${earlierCount > 0 ? earlier : ""}`,
  );
  const noted = [...studentsBy(({ untouched, notes }) => (untouched ? [] : notes))];
  addFinding("Notes", noted, ([note, who]) => [...prose(note), studentList(who)]);
  addStudentsWith("Repairs", ({ repairs }) => repairs.join(" "));
  addStudents("Handed in nothing");
  addFinding("Files that belong to no one", report.strays, (name) => [name]);
  addFinding("Gradebook", report.gradebook, (remark) => [remark]);
  if (!part("attention").hasChildNodes()) {
    part("attention").append(node("p.soft", "Nothing."));
  }
}
