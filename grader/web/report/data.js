// The data that fenkit puts into the page. class_page.cpp writes it.

/**
 * @typedef {object} Student
 * @property {string} name
 * @property {string} id
 * @property {boolean} late
 * @property {string} submitted
 * @property {string} status
 * @property {string} message
 * @property {number | null} score Null if the work was not graded.
 * @property {number} extra
 * @property {{status: string, score: number, bytes?: number}[]} steps
 * @property {string[]} mistakes
 * @property {string[]} repairs
 * @property {string[]} doubts Those of the repairs that may have cost points.
 * @property {string[]} notes
 */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} layout
 * @property {number} maxScore
 * @property {string} seed
 * @property {boolean} strict
 * @property {{name: string, points: number, extra: boolean}[]} steps
 * @property {Student[]} students
 * @property {Record<string, string>} explanations
 * @property {number[][]} identical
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

/**
 * @param {Student} student
 * @returns {{steps: string[], warnings: string[], code: {name: string, text: string}[]}}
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
  return [...groups].sort((one, other) => other[1].length - one[1].length);
}
