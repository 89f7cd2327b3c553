// A verdict as elements, for the student and for the teacher.
import { button, counted, node, prose } from "../shared/elements.js";
import { sharedEnds } from "./difference.js";

/**
 * @typedef {import("./types.js").Place} Place
 * @typedef {import("./types.js").StepResult} StepResult
 * @typedef {(place: Place) => void} GoTo
 */

/**
 * `line`, with a mark on what is left once the start and end that it shares with `other` are off.
 * @param {string} line
 * @param {string | undefined} other
 */
function markedAgainst(line, other = "") {
  const [own, others] = [[...line], [...other]];
  const { start, end } = sharedEnds(own, others);
  const [before, middle, after] = [[0, start], [start, own.length - end], [own.length - end]].map(
    (range) => own.slice(...range).join(""),
  );
  return line === other ? [line] : [before, node("mark", middle), after];
}

/**
 * @param {"expected" | "actual"} side
 * @param {import("./types.js").Difference} difference
 */
function sideBlock(side, difference) {
  const isExpected = side === "expected";
  const others = isExpected ? difference.actual : difference.expected;
  const more = isExpected ? difference.more_expected : difference.more_actual;
  const lines = difference[side].map((line, index) =>
    line === "" ? node("i", "(blank line)") : node("span", ...markedAgainst(line, others[index])),
  );
  return node(
    `div.${side}`,
    node("h4", isExpected ? "Expected" : "Yours"),
    node(
      "pre",
      ...difference.before.map((line) => node("span.soft", line || " ")),
      ...(lines.length > 0 ? lines : [node("i", "(nothing)")]),
      more > 0 ? node("i", `(${counted(more, "more line")})`) : "",
    ),
  );
}

/** @param {import("./types.js").Difference} difference */
function differenceBlock(difference) {
  const { channel, line, description, cut } = difference;
  const stream = channel === "order" ? "the order of stdout and stderr" : channel;
  const caption = channel === "answer" ? "" : `In ${stream}, line ${line}: ${description}`;
  return [
    node("div.difference", sideBlock("expected", difference), sideBlock("actual", difference)),
    node("p.soft", caption, cut ? " (Long lines are cut.)" : ""),
  ];
}

/**
 * @param {Place | null} place
 * @param {GoTo} goTo
 */
export function placeBlock(place, goTo) {
  if (!place) {
    return "";
  }
  const link = button("button.link", `${place.file}, line ${place.line}`, () => goTo(place));
  link.dataset.key = `${place.file}:${place.line}`;
  return node("div.place", link, node("pre", place.text));
}

/**
 * @param {string} label
 * @param {string} text
 */
function labelled(label, text) {
  return text && node("p", node("b", `${label} `), ...prose(text));
}

/**
 * @param {string} label
 * @param {Node[]} content
 */
function folded(label, content) {
  return node("details", node("summary", label), ...content);
}

/**
 * @param {import("./types.js").Failure} failure
 * @param {GoTo} goTo
 */
function failureBlock(failure, goTo) {
  const { input, difference, problem, place, rule, cause } = failure;
  return node(
    "div.failure",
    node("pre.input", input[0], input[1] && node("mark", input[1]), input[2]),
    ...(difference ? differenceBlock(difference) : []),
    problem && node("p.problem", problem),
    failure.only_after_others ? node("p", "Alone it passes. It fails after earlier cases.") : "",
    placeBlock(place, goTo),
    labelled("Rule:", rule),
    labelled("Likely cause:", cause),
  );
}

/**
 * The cause in plain words comes first, where it is known.
 * @param {import("./types.js").BuildError} error
 * @param {GoTo} goTo
 */
function errorBlock({ place, message, cause, full_text: fullText }, goTo) {
  return node(
    "div.failure",
    cause && node("p.problem", ...prose(cause)),
    placeBlock(place, goTo),
    node(cause ? "p.soft" : "p.problem", `The compiler says: ${message}`),
    folded("All that the compiler said", [node("pre", fullText)]),
  );
}

/**
 * What went wrong in a step. The first failure is the simplest, so the others are folded away.
 * @param {StepResult} step
 * @param {GoTo} goTo
 */
export function stepDetail({ error, failures, working, summary, not_started: notStarted }, goTo) {
  const [first, ...others] = failures.map((failure) => failureBlock(failure, goTo));
  return node(
    "div.detail",
    error ? errorBlock(error, goTo) : "",
    notStarted ? node("p", "Not started. Here is its first case:") : "",
    first ?? "",
    summary && node("p", summary),
    others.length > 0 ? folded(counted(others.length, "more failing case"), others) : "",
    working && folded("How the points are counted", [node("p", working)]),
  );
}

/**
 * The line to mark in the editor, if the error or the first failure points at one.
 * @param {Pick<StepResult, "error" | "failures"> | null | undefined} trouble
 * @returns {import("./types.js").Mark[]}
 */
export function marksOf(trouble) {
  const { error, failures: [failure] = [] } = trouble ?? {};
  const place = error ? error.place : failure?.place;
  const message = error ? error.cause || error.message : failure?.cause || failure?.problem;
  return place ? [{ place, message: message || "It happened here." }] : [];
}

/**
 * What a verdict shows in detail: the error that keeps it from compiling, or else the chosen step.
 * @param {import("./types.js").Verdict | null} verdict
 * @param {string | null} chosen
 */
export function troubleIn(verdict, chosen) {
  return verdict?.error
    ? { error: verdict.error, failures: [] }
    : verdict?.steps.find(({ name }) => name === chosen);
}

/**
 * @param {import("./types.js").Verdict} verdict
 * @param {import("./types.js").Assignment} assignment
 */
export function headline({ status, score, extra_credit: extra, steps }, assignment) {
  if (assignment.is_warm_ups && status === "graded") {
    return `${steps.filter((step) => step.status === "passed").length} of ${steps.length} done`;
  }
  const points = `${score} of ${assignment.max_score}${extra > 0 ? `, and ${extra} extra` : ""}`;
  return { graded: points, does_not_compile: "It does not compile" }[status] ?? "Not checked";
}

/**
 * The steps that pass although the code as a whole does not compile.
 * @param {import("./types.js").Verdict} verdict
 */
function passingMeanwhile({ steps, set_aside: setAside }) {
  const passed = steps.filter(({ status }) => status === "passed");
  const parts = setAside.map(({ file, first_line: first, last_line: last }) =>
    first === last ? `line ${first} of ${file}` : `lines ${first} to ${last} of ${file}`,
  );
  const without = `With ${new Intl.ListFormat("en").format(parts)} skipped for now, these`;
  return passed.length === 0
    ? ""
    : node(
        "p.meanwhile",
        `${parts.length > 0 ? without : "These"} steps already pass: `,
        node("span.passed", passed.map(({ name }) => name).join(", ")),
      );
}

/**
 * Every step as a button, and the detail of the chosen one. Or the error, if it does not compile.
 * @param {import("./types.js").Verdict} verdict
 * @param {import("./types.js").Assignment} assignment
 * @param {{chosen: string | null, choose: (step: string) => void, goTo: GoTo}} view
 */
export function verdictBlocks(verdict, assignment, { chosen, choose, goTo }) {
  if (!["graded", "does_not_compile"].includes(verdict.status)) {
    return [node("p.problem", verdict.message)];
  }
  if (verdict.error) {
    return [node("div.detail", errorBlock(verdict.error, goTo)), passingMeanwhile(verdict)];
  }
  const outlineOf = (/** @type {StepResult} */ { name }) =>
    assignment.steps.find((each) => each.name === name);
  const chips = verdict.steps.map((step) => {
    const outline = outlineOf(step);
    const score = outline?.scored_later && step.status !== "skipped" ? "?" : step.score;
    const status = step.not_started ? "skipped" : step.status;
    const sign = node("b", { passed: "✓", failed: "✗", skipped: "–" }[status]);
    sign.setAttribute("role", "img");
    sign.setAttribute("aria-label", status === "skipped" ? "not started" : status);
    const chip = button(`button.step.${status}`, step.name, () => choose(step.name));
    const points = `${outline?.extra_credit ? "+" : ""}${score}/${outline?.points}`;
    chip.prepend(sign);
    chip.append(assignment.is_warm_ups ? "" : node("small", points));
    chip.dataset.key = step.name;
    chip.setAttribute("aria-pressed", String(step.name === chosen));
    return chip;
  });
  const step = verdict.steps.find(({ name }) => name === chosen);
  const blocks = [node("div.steps", ...chips)];
  if (step) {
    const { file = "", extra_credit: isExtra } = outlineOf(step) ?? {};
    const open = button("button.link", file, () => goTo({ file, line: 0, column: null, text: "" }));
    const kind = isExtra && !assignment.is_warm_ups ? " (extra credit)" : "";
    const where = node("span.soft", `${kind}, in `, open);
    const isTodo = assignment.is_warm_ups && step.status === "skipped";
    const shown = isTodo ? { ...step, summary: "Not started. Do its TODOs, then Check." } : step;
    blocks.push(
      node("h3", step.name === verdict.next ? "Next: " : "", step.name, where),
      step.status === "passed" ? node("p", step.summary || "It passes.") : stepDetail(shown, goTo),
    );
  }
  return blocks;
}
