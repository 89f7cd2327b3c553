// What this browser's marker has entered. It is kept as it is typed, and saved as a CSV file.
import { listed, report } from "./data.js";

/** @import { LineComment, Student } from "./data.js" */

/**
 * @typedef {object} Draft
 * @property {Record<string, string>} marks As typed, by criterion.
 * @property {string} comment
 * @property {LineComment[]} lines
 * @property {string} fingerprint Of the work that was marked.
 * @property {boolean} isSaved
 */

export const criteria = Object.entries(report.criteria);

/** Those with work of their own to mark. */
export const markable = listed.filter(({ score, workOf }) => score !== null && workOf === null);

/** @type {Map<string, string>} What the browser has refused to keep. It lasts until a reload. */
export const unkept = new Map();

// A key for each student, so that two tabs do not undo each other's work. The 1 is the format.
const storageKey = (/** @type {string} */ name) => `fenkit marks 1/${report.title}/${name}`;

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(unkept.get(name) ?? localStorage.getItem(storageKey(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.set(name, JSON.stringify(value));
  }
  dispatchEvent(new Event("marks"));
}

/**
 * @param {string} text A line of a comment.
 * @returns {LineComment | undefined} If it starts "FILE:LINE:".
 */
export function lineCommentIn(text) {
  const parts = /^\s*([^:]+\.\w+):([1-9]\d*):\s*(.*)/.exec(text);
  return parts ? { file: parts[1], line: Number(parts[2]), text: parts[3] } : undefined;
}

/** The name under which this marker's marks are saved. */
export function marksFileName() {
  const whose = (recall("marker") || recall("section") || "").toLowerCase();
  return `${["marks", ...(whose.match(/[\p{L}\p{N}]+/gu) ?? [])].join("-")}.csv`;
}

/**
 * What the marker's file had at the last run. A save replaces that file, so it must keep this, even
 * in a browser that has never seen it.
 * @param {Student} student
 * @returns {Draft}
 */
export function savedDraftOf(student) {
  const { cells, fingerprint } = student.saved[marksFileName()] ?? { ...student, cells: {} };
  const comment = cells.comment?.split("\n") ?? [];
  return {
    marks: Object.fromEntries(Object.entries(cells).filter(([name]) => name in report.criteria)),
    comment: comment.filter((line) => !lineCommentIn(line)).join("\n"),
    lines: comment.flatMap((line) => lineCommentIn(line) ?? []),
    fingerprint,
    isSaved: true,
  };
}

/**
 * @param {Student} student
 * @returns {Draft}
 */
export function draftOf(student) {
  const [saved, typed] = [savedDraftOf(student), recall(`student/${student.key}`)];
  return { ...saved, ...typed, marks: { ...saved.marks, ...typed?.marks } };
}

/**
 * @param {Student} student
 * @param {Partial<Draft>} changes
 */
export function changeDraft(student, changes) {
  keep(`student/${student.key}`, { ...draftOf(student), isSaved: false, ...changes });
}

/**
 * @param {string} text
 * @param {number} most
 */
export function isValidMark(text, most) {
  const plain = text.trim().replace(",", ".");
  return /^(\d+\.?\d{0,2}|\.\d\d?)$/.test(plain) && Number(plain) <= most;
}

/**
 * The marker's own, or else the one that the last run read.
 * @param {Student} student
 * @param {Draft} draft
 * @param {string} criterion
 */
export function markOf(student, draft, criterion) {
  return draft.marks[criterion] ?? `${student.marks[criterion] ?? ""}`;
}

/** @param {Student} student */
export function hasChangedSinceMarked(student, draft = draftOf(student)) {
  const hasOwn = Object.keys(draft.marks).length + draft.lines.length > 0 || draft.comment !== "";
  const hasOthers = Object.keys(student.marks).some((name) => !(name in draft.marks));
  return (
    (hasOwn && draft.fingerprint !== student.fingerprint) ||
    ((hasOthers || !hasOwn) && student.marksAreStale)
  );
}

/** @param {Student} student */
export function needsMarking(student) {
  const draft = draftOf(student);
  const isOpen = criteria.some(([name, most]) => !isValidMark(markOf(student, draft, name), most));
  return !student.isSet && (isOpen || hasChangedSinceMarked(student, draft));
}

/** The comments on lines so far, the most used first. */
export function earlierComments() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const { text } of markable.flatMap((student) => draftOf(student).lines)) {
    uses.set(text, (uses.get(text) ?? 0) + 1);
  }
  return [...uses].sort((one, other) => other[1] - one[1]).map(([text]) => text);
}

/** @param {LineComment} comment */
export function commentLine({ file, line, text }) {
  return `${file}:${line}: ${text.replace(/\s+/g, " ").trim()}`;
}

/** @param {string} text No spreadsheet takes the cell for a formula. */
function textCell(text) {
  return `"${/^\s*[-=+@＝＋－＠]/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/**
 * Everything that the marker has entered, as an adjustments file. A mark that is out of range is
 * left out, and its student does not count as saved.
 */
export function saveDrafts() {
  /** @param {Student} student */
  const savedCells = (student) => student.saved[marksFileName()]?.cells ?? {};
  // What someone typed into the file by hand stays in it.
  const others = ["set", "add", "days_late", "same_as"].filter((name) =>
    listed.some((student) => name in savedCells(student)),
  );
  const rows = [
    ["id", "student", ...criteria.map(([name]) => name), ...others, "comment", "marked_files"],
  ];
  /** @type {Student[]} */
  const wrong = [];
  for (const student of listed) {
    const draft = draftOf(student);
    const typed = criteria.map(([name]) => draft.marks[name]?.trim() ?? "");
    const marks = typed.map((text, at) => (isValidMark(text, criteria[at][1]) ? text : ""));
    const comment = [draft.comment.trim(), ...draft.lines.map(commentLine)].join("\n").trim();
    const kept = others.map((name) => savedCells(student)[name] ?? "");
    if (comment || [...marks, ...kept].some(Boolean)) {
      const [id, name, text] = [student.id, student.name, comment].map(textCell);
      const numbers = marks.map((mark) => mark.replace(",", "."));
      const rest = kept.map((cell) => (/^[-+][\d.,]+$/.test(cell) ? `"${cell}"` : textCell(cell)));
      rows.push([id, name, ...numbers, ...rest, text, draft.fingerprint]);
    }
    if (marks.some((mark, at) => mark !== typed[at])) {
      wrong.push(student);
    } else if (!draft.isSaved) {
      changeDraft(student, { isSaved: true });
    }
  }
  return { csv: `\uFEFF${rows.map((row) => `${row.join(",")}\r\n`).join("")}`, wrong };
}
