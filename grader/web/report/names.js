// Names students so that no two look the same, and finds those whom a search means.
import { HEADINGS, listed, report, statusOf, studentsBy } from "./data.js";
import { link, node, withFirstFew } from "../shared/elements.js";

/** @import { Student } from "./data.js" */

/** @type {Record<string, string>} Letters whose accent Unicode does not take apart. */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i" };
const SHORTEST_PART_OF_A_TAG = 4;

/** @param {string} text */
function wordsIn(text) {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|['’]/g, "")
    .replace(/./g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return [...(plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])];
}

const looksLike = (/** @type {string} */ text) => wordsIn(text).join(" ");
const namesakes = studentsBy(({ name }) => [looksLike(name)], report.students);

/** @param {Student} student */
export function labelOf(student) {
  const { name, id, key } = student;
  const others = namesakes.get(looksLike(name))?.filter((other) => other !== student) ?? [];
  const idTells = id !== "" && id !== name && others.every((other) => other.id !== id);
  return others.length === 0 ? name : `${name} (${idTells ? id : key})`;
}

/** @param {Student} student */
export function addressOf(student) {
  return `#student/${encodeURIComponent(student.key)}`;
}

/** @param {Student} student */
export function studentLink(student) {
  return link("a.student", labelOf(student), addressOf(student));
}

/** @param {Student[]} students */
export function studentList(students) {
  return withFirstFew(node("p.who"), students, 8, studentLink);
}

/** @param {Student} student */
function searchEntry(student) {
  const { name, account, id, section, late, mistakes, mend } = student;
  const headings = Object.keys(HEADINGS).filter((heading) => HEADINGS[heading](student));
  const states = [late && "late", mend && "mend", statusOf(student)];
  const tags = [...states, section, ...headings, ...mistakes];
  return {
    student,
    words: wordsIn(`${name} ${account} ${id}`),
    // Canvas writes "smithjohn", and some scripts put no space between names.
    joined: wordsIn(name).length === 1 ? looksLike(name) : "",
    tags: tags.flatMap((tag) => (tag ? [looksLike(tag)] : [])),
  };
}

/** @type {ReturnType<typeof searchEntry>[] | undefined} */
let searchEntries;

/**
 * Each word must start a word of the name or the id, or be in a status, a section, a heading of the
 * report or a mistake. Only if that finds no one may it stand anywhere in a name.
 * @param {string} query
 */
export function studentsMeantBy(query) {
  const wanted = wordsIn(query);
  const phrase = wanted.join(" ");
  if (wanted.length === 0) {
    return listed.filter(({ name }) => name.includes(query.trim()));
  }
  searchEntries ??= report.students.map(searchEntry);
  const isWholeTag = searchEntries.some(({ tags }) => tags.includes(phrase));
  const meant = searchEntries.filter(({ words, joined, tags }) => {
    const isInName = (/** @type {string} */ word) =>
      words.some((own) => own.startsWith(word)) || joined.includes(word);
    const isInTag = (/** @type {string} */ word) =>
      tags.some((tag) =>
        ` ${tag} `.includes(word.length < SHORTEST_PART_OF_A_TAG ? ` ${word} ` : ` ${word}`),
      );
    return isWholeTag
      ? tags.includes(phrase) || wanted.every((word) => words.includes(word))
      : wanted.every((word) => isInName(word) || isInTag(word));
  });
  const loosely = searchEntries.filter(({ words }) =>
    wanted.every((word) => words.join("").includes(word)),
  );
  return (meant.length > 0 ? meant : loosely).map(({ student }) => student);
}

/**
 * Is the query their whole name, in any order, or their id?
 * @param {Student} student
 * @param {string} query
 */
export function isExactly({ name, id }, query) {
  const sorted = (/** @type {string} */ text) => wordsIn(text).sort().join(" ");
  return query.trim() !== "" && [sorted(name), sorted(id)].includes(sorted(query));
}
