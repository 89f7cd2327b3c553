// Comments beside lines of code: those of the last run, the marker's own, and the review's offers.
import { button, node } from "../shared/elements.js";
import { changeDraft, commentLine, draftOf, earlierComments } from "./marks.js";

/** @import { LineComment, Student } from "./data.js" */

const MOST_OFFERED_AGAIN = 5;

/**
 * A comment that is kept as it is typed, with the marker's earlier ones to choose from.
 * @param {LineComment} comment
 * @param {() => void} onChange
 * @param {() => void} onDone
 */
function commentEditor(comment, onChange, onDone) {
  const field = /** @type {HTMLTextAreaElement} */ (node("textarea"));
  const offers = node("p.offers");
  const editor = node("div.remark", field, offers);
  /** @type {string[]} */
  let earlier = [];
  const offer = () => {
    const typed = field.value.toLowerCase();
    const fitting = earlier
      .filter((text) => text !== field.value && text.toLowerCase().includes(typed))
      .slice(0, MOST_OFFERED_AGAIN);
    const choice = (/** @type {string} */ label, /** @type {string} */ text) =>
      button("button", label, () => {
        field.value = comment.text = text;
        onChange();
        onDone();
        editor.hidden = text === "";
      });
    offers.replaceChildren(...fitting.map((text) => choice(text, text)), choice("Remove", ""));
  };
  field.ariaLabel = `Comment on line ${comment.line} of ${comment.file}`;
  field.value = comment.text;
  field.addEventListener("focus", () => {
    earlier = earlierComments();
    offer();
  });
  field.addEventListener("input", () => {
    comment.text = field.value;
    onChange();
    offer();
  });
  // Some browsers give a button no focus, and the offers would be gone before the click.
  offers.addEventListener("mousedown", (event) => event.preventDefault());
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Escape" || (event.key === "Enter" && event.target === field)) {
      event.preventDefault();
      event.stopPropagation();
      onDone();
      editor.hidden = field.value.trim() === "";
    }
  });
  return editor;
}

/**
 * Arrow keys move among the lines, and a click or Enter picks one.
 * @param {HTMLElement[]} lines
 * @param {(index: number) => void} onPick
 */
function makeLinesPickable(lines, onPick) {
  /** @type {Record<string, number>} */
  const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };
  lines.forEach((line, index) => {
    line.tabIndex = index === 0 ? 0 : -1;
    line.addEventListener("click", () => getSelection()?.isCollapsed && onPick(index));
    line.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        onPick(index);
      } else if (event.key === "Escape") {
        /** @type {HTMLElement} */ (document.querySelector(".marks :is(input, textarea)")).focus();
      } else if (event.key in moves) {
        lines[Math.max(0, Math.min(index + moves[event.key], lines.length - 1))].focus();
      } else {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    });
  });
}

/**
 * @param {Map<string, HTMLElement[]>} files Each one's lines.
 * @param {LineComment[]} given Those that the last run read.
 * @param {{student: Student, review: LineComment[]}} [marking] Unless the code is a partner's.
 */
export function addLineComments(files, given, marking) {
  // One whose line is gone, since the files have changed, stands at the end.
  const lineOf = (/** @type {LineComment} */ { file, line }) =>
    files.get(file)?.[line - 1] ?? [...files.values()].flat().at(-1);
  const own = marking ? draftOf(marking.student).lines : [];
  const isAmong = (/** @type {LineComment[]} */ comments, /** @type {LineComment} */ comment) =>
    comments.some((each) => commentLine(each) === commentLine(comment));
  for (const comment of given.filter((each) => !isAmong(own, each))) {
    lineOf(comment)?.after(node("div.remark", comment.text));
  }
  if (!marking) {
    return;
  }
  const store = () =>
    changeDraft(marking.student, { lines: own.filter(({ text }) => text.trim()) });
  const show = (/** @type {LineComment} */ comment) => {
    const editor = commentEditor(comment, store, () => lineOf(comment)?.focus());
    lineOf(comment)?.after(editor);
    return editor;
  };
  own.forEach(show);
  for (const remark of marking.review.filter((each) => !isAmong([...own, ...given], each))) {
    const accept = button("button", "Accept as a comment", () => {
      own.push({ ...remark });
      store();
      offer.remove();
      show(own[own.length - 1]).querySelector("textarea")?.focus();
    });
    const offer = node("div.remark.offered.unprinted", `The review says: ${remark.text} `, accept);
    lineOf(remark)?.after(offer);
  }
  for (const [file, lines] of files) {
    makeLinesPickable(lines, (index) => {
      own.push({ file, line: index + 1, text: "" });
      show(own[own.length - 1]).querySelector("textarea")?.focus();
    });
  }
}
