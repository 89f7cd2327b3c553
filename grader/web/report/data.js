// The data that fenkit puts into the page. class_page.cpp writes it.

/** @typedef {{name: string, text: string}} SourceFile */
/** @typedef {{file: string, line: number, before: string, after: string}} Edit */
/** @typedef {{score: number, edits: Edit[]}} Mend */

/**
 * @typedef {object} Student
 * @property {string} name The gradebook's, if it has one.
 * @property {string} account The download's name for them.
 * @property {string} id
 * @property {string} key Unique, and the name of their files.
 * @property {string} section
 * @property {boolean} late
 * @property {string} submitted
 * @property {string} status
 * @property {string} message
 * @property {number | null} score Null if the work was not graded.
 * @property {number | null} final
 * @property {number | null} workOf The place of the partner whose work gives their grade.
 * @property {number} extra
 * @property {boolean} untouched Their required files are the stubs.
 * @property {Mend | null} mend
 * @property {{status: string, score: number, bytes?: number}[]} steps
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
 * @typedef {object} Detail
 * @property {{kind: string, label: string, change: string, total: string}[]} sum
 * @property {string} comment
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
 * @property {Student[]} students
 * @property {Record<string, string[]>} explanations Each wording that a mistake got.
 * @property {CopySet[]} copies
 * @property {number} earlierCount How many submissions of earlier terms were compared.
 * @property {string[]} warnings
 * @property {string[]} strays
 * @property {string[]} gradebook
 */

/** @param {string} id */
function dataIn(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @type {Report} */
export const report = dataIn("class-data");

export const graded = report.students.filter((student) => student.score !== null);

export const hasAdjustedGrades = report.students.some(({ score, final }) => score !== final);

/**
 * @param {Student} student
 * @returns {Detail}
 */
export function detailOf(student) {
  return dataIn(`student-${report.students.indexOf(student)}`);
}

/** @param {Student} student */
export function statusOf(student) {
  return student.status.replaceAll("_", " ");
}

/**
 * The students who have each text, the most common text first.
 * @param {(student: Student) => string[]} textsOf
 */
export function studentsBy(textsOf) {
  /** @type {Map<string, Student[]>} */
  const groups = new Map();
  for (const student of report.students) {
    for (const text of textsOf(student)) {
      groups.set(text, groups.get(text) ?? []).get(text)?.push(student);
    }
  }
  return new Map([...groups].sort((one, other) => other[1].length - one[1].length));
}
