// Why one student got their grade: the sum, each step's points, what failed, and their code.
import { codeBlock, diffBlock, mendBlock, mendReach } from "./code.js";
import { COPY_CAUTION, copyLine } from "./copies.js";
import { detailOf, report, statusOf } from "./data.js";
import { counted, node, prose } from "../shared/elements.js";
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

/** @param {string[]} texts */
function bullets(texts) {
  return texts.length > 0 && node("ul.remarks", ...texts.map((text) => node("li", ...prose(text))));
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
 */
function lostPoints(student, detail) {
  /** @type {Map<string, string>} The step under which each compiler error has been shown. */
  const errors = new Map();
  const explained = new Set();
  return detail.steps.map((step, index) => {
    const { status, score } = student.steps[index];
    const { name, points } = report.steps[index];
    if (status !== "failed") {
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

/** @param {Student} student */
export function studentView(student) {
  const detail = detailOf(student);
  const { mend, score } = student;
  const facts = [
    report.title,
    student.id !== student.name && student.id && `id ${student.id}`,
    student.section && `section ${student.section}`,
    student.submitted && `handed in ${student.submitted}`,
    student.late && "late",
    student.status !== "graded" && statusOf(student),
  ];
  const partner = student.workOf === null ? null : report.students[student.workOf];
  const remarks = [...student.doubts, ...student.repairs, ...detail.warnings];
  const place = report.students.indexOf(student);
  const sets = report.copies.filter(({ members }) => members.some((m) => m.student === place));
  const verdicts = node(
    "div",
    sectionOf(
      "The grade",
      score === null && node("p.failed", "The work was not graded."),
      student.message !== "" && node("p", ...prose(student.message)),
      student.untouched && node("p", "The required files are the untouched stubs."),
      partner && node("p", "The grade is for the work of ", studentLink(partner), "."),
      sumTable(detail),
      detail.comment !== "" && node("p.comment", node("b", "Comment: "), detail.comment),
    ),
    sectionOf("The score, by step", score !== null && stepTable(student, detail)),
    sectionOf(
      "A slip",
      mend && node("p", `This work is ${mendReach(mend)}. The change was built and run.`),
      mend && mendBlock(mend),
    ),
    sectionOf("Where points were lost", ...lostPoints(student, detail)),
    sectionOf("Repairs and notes", bullets([...new Set(remarks)])),
    // A student may be handed the printout.
    node(
      "div.unprinted",
      sectionOf(
        "For you alone: this is not printed",
        bullets(student.notes),
        ...sets.map(copyLine),
        sets.length > 0 && node("p.soft", COPY_CAUTION),
      ),
    ),
  );
  const code = sectionOf("The code", ...detail.code.map((file) => codeBlock(file, mend)));
  return [node("p.facts", facts.filter(Boolean).join(" · ")), node("div.sides", verdicts, code)];
}
