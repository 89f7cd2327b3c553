// Beside a student's code: a field for each criterion's mark, and one for a comment.
import { button, node, part } from "../shared/elements.js";
import { openNextUnmarked } from "./marking_bar.js";
import {
  changeDraft, criteria, draftOf, hasChangedSinceMarked, isValidMark, markOf, savedDraftOf,
} from "./marks.js";

/** @import { Student } from "./data.js" */

/**
 * @param {Student} student
 * @param {[string, number]} criterion Its name and its points.
 */
function markField(student, [name, most]) {
  const field = /** @type {HTMLInputElement} */ (node("input.mark"));
  const problem = node("span.failed");
  const check = () => {
    const isWrong = field.value.trim() !== "" && !isValidMark(field.value, most);
    field.setAttribute("aria-invalid", `${isWrong}`);
    problem.textContent = isWrong ? ` From 0 to ${most}.` : "";
    return !isWrong;
  };
  field.inputMode = "decimal";
  field.value = markOf(student, draftOf(student), name);
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => {
    const marks = { ...draftOf(student).marks, [name]: field.value };
    if (field.value.trim() === "" && !(name in savedDraftOf(student).marks)) {
      delete marks[name];
    }
    changeDraft(student, { marks });
    check();
  });
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && check()) {
      const fields = [...part("detail").querySelectorAll("input")];
      const next = fields[fields.indexOf(field) + 1];
      (next ? () => next.focus() : openNextUnmarked)();
    }
  });
  check();
  return node("label", `${name} `, field, ` of ${most}`, problem);
}

/** @param {Student} student */
function changedNotice(student) {
  const confirm = button("button", "The marks still hold", () => {
    const draft = draftOf(student);
    const marks = criteria.map(([name]) => [name, markOf(student, draft, name)]);
    changeDraft(student, { marks: Object.fromEntries(marks), fingerprint: student.fingerprint });
    notice.remove();
  });
  const notice = node("p.failed", "The files have changed since they were marked. ", confirm);
  return notice;
}

/** @param {Student} student */
export function markingForm(student) {
  const comment = /** @type {HTMLTextAreaElement} */ (node("textarea"));
  comment.placeholder = comment.ariaLabel = "A comment on the whole work";
  comment.value = draftOf(student).comment;
  comment.addEventListener("input", () => changeDraft(student, { comment: comment.value }));
  const toCode = button("button", "Comment on a line", () =>
    /** @type {HTMLElement | null} */ (document.querySelector(".code > span"))?.focus(),
  );
  const toNext = button("button", "Next unmarked", openNextUnmarked);
  return node(
    "section.marks.unprinted",
    node("h2", criteria.length > 0 ? "Your marks" : "Your comments"),
    hasChangedSinceMarked(student) ? changedNotice(student) : "",
    node("p.who", ...criteria.map((criterion) => markField(student, criterion))),
    comment,
    node("p.who", toCode, criteria.length > 0 ? toNext : ""),
    node("p.soft", "Click a line, or use ↑ ↓ and Enter, to comment on it. Esc leads back here.",
      criteria.length > 0 ? " Enter in the last mark opens the next student." : ""),
  );
}
