// Why one student got their grade: the sum, each step's points, what failed, and their code.
import { codeBlock, codeLines, diffBlock, mendBlock, mendReach } from "./code.js";
import { COPY_CAUTION, copyLine } from "./copies.js";
import { detailOf, report, statusOf } from "./data.js";
import { counted, node, prose } from "../shared/elements.js";
import { addLineComments } from "./line_comments.js";
import { markingForm } from "./marking_form.js";
import { lineCommentIn } from "./marks.js";
import { studentLink } from "./names.js";

/** @import { Detail, StepDetail, Student } from "./data.js" */

/**
 * @param {string} heading
 * @param {(Node | false | null)[]} children With none, there is no section.
 */
function sectionOf(heading, ...children) {
  const nodes = children.flatMap((child) => (child ? [child] : []));
  return nodes.length > 0 ? node("section", node("h2", heading), ...nodes) : "";
}

/** @param {(Node | string)[][]} items */
function bullets(items) {
  return items.length > 0 && node("ul.remarks", ...items.map((item) => node("li", ...item)));
}

/** @param {Detail} detail */
function sumTable({ sum }) {
  const rows = sum.map(({ kind, label, change, total }) =>
    node(`tr.${kind}`, node("th", label), node("td.number", change), node("td.number", total)),
  );
  return rows.length > 0 && node("table.sum", node("tbody", ...rows));
}

/**
 * @param {string} status
 * @param {StepDetail} step
 */
function casesText(status, { builds, passed, total }) {
  if (!builds) {
    return "does not compile";
  }
  const cases = `${passed.toLocaleString("en")} of ${counted(total, "case")} passed`;
  return status === "skipped" ? "skipped" : total > 0 ? cases : status;
}

/**
 * @param {Student} student
 * @param {Detail} detail
 */
function stepTable(student, detail) {
  const rows = (/** @type {boolean} */ areExtra) =>
    report.steps.flatMap(({ name, points, extra }, index) => {
      const { status, score } = student.steps[index];
      const cases = node("td", casesText(status, detail.steps[index]));
      const earned = node(`td.number.${status}`, `${score}/${points}`);
      return extra === areExtra ? [node("tr", node("th", name), cases, earned)] : [];
    });
  const total = (/** @type {string} */ label, /** @type {string} */ points) =>
    node("tr.final", node("th", label), node("td"), node("td.number", points));
  const triedExtra = student.steps.some(
    ({ status }, index) => report.steps[index].extra && status !== "skipped",
  );
  const body = node("tbody", ...rows(false), total("Score", `${student.score}/${report.maxScore}`));
  body.append(...(triedExtra ? [...rows(true), total("Extra credit", `${student.extra}`)] : []));
  return node("table.steps", body);
}

/**
 * @param {Student} student
 * @param {Detail} detail
 * @param {boolean} ofExtraCredit
 */
function failedSteps(student, detail, ofExtraCredit) {
  /** @type {Map<string, string>} The step under which each compiler error has been shown. */
  const errors = new Map();
  const explained = new Set();
  return detail.steps.map((step, index) => {
    const { status, score } = student.steps[index];
    const { name, points, extra } = report.steps[index];
    if (status !== "failed" || extra !== ofExtraCredit) {
      return null;
    }
    const block = node("div.step", node("h3.failed", `${name}: ${score} of ${points}`));
    const error = step.builds ? "" : step.failures[0].text;
    if (error && errors.has(error)) {
      block.append(node("p", `The same error as under ${errors.get(error)}.`));
      return block;
    }
    errors.set(error, name);
    const failed = step.total - step.passed;
    const shown = step.failures.length;
    const count = step.builds && failed > 0 && shown > 0
      ? `${failed.toLocaleString("en")} of ${counted(step.total, "case")} failed` +
        (shown < failed ? `; ${shown} of them ${shown === 1 ? "is" : "are"} shown.` : ".")
      : "";
    const working = step.working && `Points: ${step.working}`;
    const cause = (/** @type {string} */ mistake, /** @type {string} */ lead) => {
      const text = step.mistakes[mistake];
      const said = explained.has(text) ? ["As above."] : prose(text);
      explained.add(text);
      return node("p.cause", node("b", `${lead} (${mistake}): `), ...said);
    };
    block.append(node("p", ...prose([count, working, step.summary].join(" ").trim())));
    for (const { text, rule, mistake } of step.failures) {
      block.append(diffBlock(text), rule && node("p", node("b", "Rule: "), ...prose(rule)));
      block.append(mistake in step.mistakes ? cause(mistake, "Likely cause") : "");
    }
    for (const mistake of Object.keys(step.mistakes)) {
      const isShown = step.failures.some((failure) => failure.mistake === mistake);
      block.append(isShown ? "" : cause(mistake, "Also named"));
    }
    return block;
  });
}

/** @param {Detail} work */
function compileErrorSection({ error }) {
  if (!error) {
    return "";
  }
  const cause = node("p.cause", node("b", `Likely cause (${error.mistake}): `));
  cause.append(...prose(error.cause));
  return sectionOf("What does not compile", diffBlock(error.text), error.cause !== "" && cause);
}

/**
 * With the lines marked that were mended or set aside, and each comment beside its line.
 * @param {Student} student
 * @param {Detail} work
 * @param {string[]} comment
 * @returns {[Node[], string[]]} The files, and the lines of `comment` that belong to no line.
 */
function commentedCode(student, work, comment) {
  const files = new Map(work.code.map((file) => [file.name, codeLines(file)]));
  const blocks = work.code.map((file) => codeBlock(file, files.get(file.name)));
  for (const { file, first, last } of work.setAside) {
    files.get(file)?.slice(first - 1, last).forEach((line) => line.classList.add("set-aside"));
  }
  for (const { file, line } of student.mend?.edits ?? []) {
    files.get(file)?.[line - 1]?.classList.add("mended");
  }
  const placed = comment
    .map(lineCommentIn)
    .map((each) => (each && files.get(each.file)?.[each.line - 1] ? each : undefined));
  const marking = student.workOf === null ? { student, review: work.review } : undefined;
  addLineComments(files, placed.flatMap((each) => each ?? []), marking);
  return [blocks, comment.filter((_, index) => !placed[index])];
}

/**
 * A student may be handed the printout.
 * @param {Student} student
 */
function privateNotes(student) {
  const place = report.students.indexOf(student);
  const sets = report.copies.filter(({ members }) => members.some((m) => m.student === place));
  const notes = sectionOf(
    "For you alone: this is not printed",
    bullets(student.notes.map(prose)),
    ...sets.map(copyLine),
    sets.length > 0 && node("p.soft", COPY_CAUTION),
  );
  return node("div.unprinted", notes);
}

/** @param {Student} student */
export function studentView(student) {
  const { mend, score, waitsFor } = student;
  const partner = student.workOf === null ? null : report.students[student.workOf];
  const own = detailOf(student);
  const work = partner ? detailOf(partner) : own;
  const [code, comment] = commentedCode(student, work, own.comment);
  const facts = [
    report.title,
    student.id !== student.name && student.id && `id ${student.id}`,
    student.section && `section ${student.section}`,
    student.submitted && `handed in ${student.submitted}`,
    student.late && "late",
    student.status !== "graded" && statusOf(student),
  ];
  const remarks = [...new Set([...student.doubts, ...student.repairs])].map((text) => [text]);
  const mendSection = sectionOf(
    "A small fix",
    mend && node("p", `This work is ${mendReach(mend, student.isMendCredited)}.`,
      " The change was built and run."),
    mend && mendBlock(mend),
  );
  const verdicts = node(
    "div",
    score !== null && !partner ? markingForm(student) : "",
    sectionOf(
      "The grade",
      score === null && node(student.isSet ? "p" : "p.failed", "The work was not graded."),
      student.message !== "" && node("p", student.message),
      student.untouched && node("p", "The required files are the untouched stubs."),
      partner && node("p", "The grade is for the work of ", studentLink(partner), "."),
      own.fixes !== "" && node("p.fixes", own.fixes),
      sumTable(own),
      waitsFor.length > 0 && node("p.failed", `It waits for ${waitsFor.join(", and for ")}.`),
      own.entered !== "" && node("p.failed", `The gradebook has ${own.entered}, and keeps it.`),
      comment.length > 0 && node("p.comment", node("b", "Comment: "), comment.join("\n")),
    ),
    sectionOf("The score, by step", score !== null && stepTable(student, work)),
    compileErrorSection(work),
    mend?.proven ? mendSection : node("div.unprinted", mendSection),
    sectionOf("Where points were lost", ...failedSteps(student, work, false)),
    sectionOf("Extra credit that was not earned", ...failedSteps(student, work, true)),
    sectionOf("Repairs and notes", bullets([...remarks, ...work.warnings.map(prose)])),
    privateNotes(student),
  );
  const sides = node("div.sides", verdicts, sectionOf("The code", ...code));
  return [node("p.facts", facts.filter(Boolean).join(" · ")), sides];
}
