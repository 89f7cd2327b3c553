// The data that fenkit puts into the page. class_page.cpp writes it.

/** @typedef {{name: string, text: string}} SourceFile */
/** @typedef {{file: string, line: number, before: string, after: string}} Edit */
/** @typedef {{score: number, proven: boolean, edits: Edit[]}} Mend */
/** @typedef {{file: string, line: number, text: string}} LineComment */

/**
 * What it says of work is on the work that counts, which may be a partner's.
 * @typedef {object} Student
 * @property {string} name The gradebook's, if it has one.
 * @property {string} account The download's name for them, and their logins.
 * @property {string} id
 * @property {string} key Unique, and the name of their files.
 * @property {string} section
 * @property {boolean} listed If not, only the gradebook has them, and only a search shows them.
 * @property {boolean} handedIn
 * @property {boolean} late
 * @property {string} submitted
 * @property {string} status
 * @property {string} message
 * @property {number | null} score Null if the work was not graded.
 * @property {number | null} final
 * @property {boolean} isSet The instructor has set the grade.
 * @property {string[]} waitsFor What is missing for a final grade.
 * @property {number | null} workOf The place of the partner whose work gives their grade.
 * @property {number} extra
 * @property {boolean} untouched Their required files are the stubs.
 * @property {string} fingerprint Of the files.
 * @property {Record<string, number>} marks Those that the last run read.
 * @property {boolean} marksAreStale They were given for other files.
 * @property {Record<string, {cells: Record<string, string>, fingerprint: string}>} saved Their row
 *   in each marker's file that the last run read, by the file's name.
 * @property {Mend | null} mend
 * @property {boolean} isMendCredited
 * @property {{status: string, score: number, bytes: number | null}[]} steps
 * @property {string[]} mistakes
 * @property {string[]} repairs
 * @property {string[]} doubts Why the grade is worth a check, if it is.
 * @property {string[]} notes
 */

/**
 * @typedef {object} StepDetail
 * @property {boolean} builds
 * @property {number} passed Cases.
 * @property {number} total
 * @property {string} working How the points follow from the cases.
 * @property {string} summary
 * @property {{text: string, rule: string, mistake: string}[]} failures A few, of different kinds.
 * @property {Record<string, string>} mistakes Each that was named, with its explanation.
 */

/**
 * From `error` on, it is about the student's own work.
 * @typedef {object} Detail
 * @property {{kind: string, label: string, change: string, total: string}[]} sum
 * @property {string} fixes What was set aside or mended, and what that cost.
 * @property {string} entered Another grade that the gradebook has, and keeps.
 * @property {string[]} comment Its lines.
 * @property {{text: string, mistake: string, cause: string} | null} error If lines were set aside.
 * @property {{file: string, first: number, last: number}[]} setAside
 * @property {LineComment[]} review
 * @property {StepDetail[]} steps
 * @property {string[]} warnings
 * @property {SourceFile[]} code
 */

/**
 * A student by their place in the class, or work of an earlier term with its code.
 * @typedef {{files: string[], student?: number, earlier?: string, code?: SourceFile[]}} Member
 */
/** @typedef {{sameNames: boolean, members: Member[]}} CopySet */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} layout
 * @property {number} maxScore
 * @property {string} seed
 * @property {boolean} strict
 * @property {{name: string, points: number, extra: boolean}[]} steps
 * @property {Record<string, number>} criteria The points of each that is marked by hand.
 * @property {string} command The one that made this page, if there are criteria.
 * @property {Student[]} students
 * @property {Record<string, string[]>} explanations Each wording that a mistake got.
 * @property {CopySet[]} copies
 * @property {number} earlierCount How many submissions of earlier terms were compared.
 * @property {string[]} warnings
 * @property {string[]} changedByUpgrade
 * @property {string[]} strays
 * @property {string[]} gradebook
 */

/** @param {string} id */
function dataIn(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @type {Report} */
export const report = dataIn("class-data");

export const listed = report.students.filter((student) => student.listed);

export const graded = listed.filter((student) => student.score !== null);

export const hasAdjustedGrades = listed.some(({ score, final }) => score !== final);

const inCopies = new Set(report.copies.flatMap(({ members }) => members.map((m) => m.student)));

/**
 * Who belongs under each of the report's headings. A search finds them by it too.
 * @type {Record<string, (student: Student) => boolean>}
 */
export const HEADINGS = {
  "Not graded": ({ listed, score, final }) => listed && score === null && final === null,
  "No grade yet": ({ waitsFor }) => waitsFor.length > 0,
  "Graded, but worth a check": ({ score, doubts }) => score !== null && doubts.length > 0,
  "Small fixes": ({ mend, workOf }) => mend !== null && workOf === null,
  "Does not compile": ({ status }) => status === "does_not_compile",
  "Untouched stubs": ({ untouched }) => untouched,
  "Compiles, but scores 0": ({ status, score, untouched }) =>
    status === "graded" && score === 0 && !untouched,
  "Possible copies": (student) => inCopies.has(report.students.indexOf(student)),
  Repairs: ({ repairs }) => repairs.length > 0,
  "Handed in nothing": ({ handedIn, workOf, final }) =>
    !handedIn && workOf === null && final === null,
  "Settled by hand": ({ score, isSet }) => score === null && isSet,
};

/**
 * @param {Student} student
 * @returns {Detail}
 */
export function detailOf(student) {
  return dataIn(`student-${report.students.indexOf(student)}`);
}

/** @param {Student} student */
export function statusOf(student) {
  const isAbsent = !student.handedIn && student.workOf === null;
  const status = isAbsent ? "handed in nothing" : student.status.replaceAll("_", " ");
  return student.score === null && student.isSet ? `${status}, settled by hand` : status;
}

/**
 * The students who have each text, the most common text first.
 * @param {(student: Student) => string[]} textsOf
 */
export function studentsBy(textsOf, among = listed) {
  /** @type {Map<string, Student[]>} */
  const groups = new Map();
  for (const student of among) {
    for (const text of textsOf(student)) {
      groups.set(text, groups.get(text) ?? []).get(text)?.push(student);
    }
  }
  return new Map([...groups].sort((one, other) => other[1].length - one[1].length));
}
