// A verdict as elements, for the student and for the teacher.
import { button, counted, node, prose } from "../shared/elements.js";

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
  const most = Math.min(own.length, others.length);
  let start = 0;
  let end = 0;
  while (start < most && own[start] === others[start]) {
    start++;
  }
  while (start + end < most && own.at(-1 - end) === others.at(-1 - end)) {
    end++;
  }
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
 * What went wrong in a step. The first failure is the simplest, so the others are folded away.
 * @param {StepResult} step
 * @param {GoTo} goTo
 */
export function stepDetail({ error, failures, working, summary }, goTo) {
  const [first, ...others] = failures.map((failure) => failureBlock(failure, goTo));
  return node(
    "div.detail",
    ...(error
      ? [
          node("p.problem", error.message),
          placeBlock(error.place, goTo),
          labelled("Likely cause:", error.cause),
          folded("All that the compiler said", [node("pre", error.full_text)]),
        ]
      : []),
    first ?? "",
    labelled("Points:", working),
    summary && node("p", summary),
    others.length > 0 ? folded(counted(others.length, "more failing case"), others) : "",
  );
}

/**
 * The line to mark in the editor, if the step points at one.
 * @param {StepResult | null | undefined} step
 * @returns {import("./types.js").Mark[]}
 */
export function marksOf(step) {
  const failure = step?.failures[0];
  const place = step?.error?.place ?? failure?.place;
  const message = step?.error?.message || failure?.problem || failure?.cause || "It happened here.";
  return place ? [{ place, message }] : [];
}

/**
 * @param {import("./types.js").Verdict} verdict
 * @param {import("./types.js").Assignment} assignment
 */
export function headline({ status, score, extra_credit: extra }, assignment) {
  const points = `${score} of ${assignment.max_score}${extra > 0 ? `, and ${extra} extra` : ""}`;
  return { graded: points, does_not_compile: "It does not compile" }[status] ?? "Not checked";
}

/**
 * Every step as a button, and the detail of the chosen one.
 * @param {import("./types.js").Verdict} verdict
 * @param {import("./types.js").Assignment} assignment
 * @param {{chosen: string | null, choose: (step: string) => void, goTo: GoTo}} view
 */
export function verdictBlocks(verdict, assignment, { chosen, choose, goTo }) {
  if (!["graded", "does_not_compile"].includes(verdict.status)) {
    return [node("p.problem", verdict.message)];
  }
  const outlineOf = (/** @type {StepResult} */ { name }) =>
    assignment.steps.find((each) => each.name === name);
  const chips = verdict.steps.map((step) => {
    const outline = outlineOf(step);
    const score = outline?.scored_later && step.status !== "skipped" ? "?" : step.score;
    const sign = node("b", { passed: "✓", failed: "✗", skipped: "–" }[step.status]);
    sign.setAttribute("role", "img");
    sign.setAttribute("aria-label", step.status);
    const chip = button(`button.step.${step.status}`, step.name, () => choose(step.name));
    chip.prepend(sign);
    chip.append(node("small", `${outline?.extra_credit ? "+" : ""}${score}/${outline?.points}`));
    chip.dataset.key = step.name;
    chip.setAttribute("aria-pressed", String(step.name === chosen));
    return chip;
  });
  const step = verdict.steps.find(({ name }) => name === chosen);
  const blocks = [node("div.steps", ...chips)];
  if (step) {
    const { file = "", extra_credit: isExtra } = outlineOf(step) ?? {};
    const open = button("button.link", file, () => goTo({ file, line: 0, column: null, text: "" }));
    const where = node("span.soft", isExtra ? " (extra credit), in " : ", in ", open);
    blocks.push(
      node("h3", step.name === verdict.next ? "Next: " : "", step.name, where),
      step.status === "passed" && !step.summary ? node("p", "It passes.") : stepDetail(step, goTo),
    );
  }
  return blocks;
}
