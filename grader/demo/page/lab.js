// The regex lab. The program runs the pattern; this shows what it got right and wrong.
import { Asker } from "./asker.js";
import { byId, make, onChoice, press, shrinkToFit, withMark } from "./dom.js";
import { keep, recall } from "./kept.js";

/** @import { LabResult, Mood, Trial } from "./types.js" */

/** @type {Record<string, {task: string, rule: string, pattern: string}>} */
const LAB_FIELDS = {
  castling: {
    task: "Write a pattern for the castling rights",
    rule: "A dash, or one or more of K, Q, k, q, in that order, each at most once.",
    pattern: recall("castling") ?? "",
  },
  "en-passant": {
    task: "Write a pattern for the en passant square",
    rule: "A dash, or a file from a to h followed by 3 or 6.",
    pattern: recall("en-passant") ?? "",
  },
};

const patternBox = /** @type {HTMLTextAreaElement} */ (byId("pattern-box"));
const lab = { field: recall("field") ?? "castling", call: recall("call") ?? "match" };
patternBox.value = LAB_FIELDS[lab.field].pattern;

/**
 * @param {Mood} mood
 * @param {(Node | string)[]} title
 * @param {string} detail
 */
function drawLabCaption(mood, title, detail) {
  byId("lab-caption").dataset.mood = mood;
  byId("lab-title").replaceChildren(...title);
  byId("lab-detail").textContent = detail;
  shrinkToFit(byId("lab-caption"));
}

/**
 * @param {Trial} trial
 * @param {boolean} isTried
 */
function tile({ text, isValid, match }, isTried) {
  const isPartMatched = isTried && match && lab.call === "search";
  const value = make("code", "", ...(isPartMatched ? withMark(text, match) : [text]));
  const item = make("li", "", value);
  item.dataset.mood = "question";
  if (isTried) {
    const isRight = isValid === Boolean(match);
    const accepted = isValid ? "passes" : "let through";
    item.append(make("small", "", `${isRight ? "✓" : "✗"} ${match ? accepted : "refused"}`));
    item.dataset.mood = isRight ? "passed" : "thrown";
  }
  return item;
}

/** @param {number} count */
function grouped(count) {
  return count.toLocaleString("en");
}

/**
 * @param {string} id
 * @param {number} wrong
 * @param {number} total Or 0, for no tally.
 */
function drawTally(id, wrong, total) {
  byId(id).textContent = total ? `${grouped(total - wrong)} of ${grouped(total)}` : "";
  byId(id).dataset.mood = wrong ? "thrown" : "passed";
}

/** @param {LabResult} result */
function extraLeakNodes({ featured, extraLeaks, leakCount }) {
  if (extraLeaks.length === 0) {
    return [];
  }
  const shown = featured.filter((trial) => !trial.isValid && trial.match).length;
  const more = leakCount - shown - extraLeaks.length;
  return [
    shown ? "Also let through: " : "But it lets through: ",
    ...extraLeaks.flatMap((text) => [make("code", "", text), " "]),
    more ? `and ${grouped(more)} more` : "",
  ];
}

/**
 * @param {LabResult} result
 * @param {number} refused How many valid values the pattern refuses.
 */
function drawLabVerdict({ problem, problemAt, hint, leakCount }, refused) {
  const { task, rule } = LAB_FIELDS[lab.field];
  const values = (/** @type {number} */ count) => (count === 1 ? "value" : "values");
  const faults = [
    refused && `refuses ${refused} valid ${values(refused)}`,
    leakCount && `lets ${grouped(leakCount)} invalid ${values(leakCount)} through`,
  ].filter(Boolean);
  if (!patternBox.value) {
    drawLabCaption("question", [task], rule);
  } else if (problemAt !== null) {
    const marked = withMark(`${patternBox.value} `, { start: problemAt, end: problemAt + 1 });
    drawLabCaption("thrown", ["Not a pattern yet: ", make("code", "", ...marked)], problem);
  } else if (problem) {
    drawLabCaption("thrown", ["This pattern could not be tried"], problem);
  } else if (faults.length) {
    drawLabCaption("thrown", [`It ${faults.join(" and ")}`], hint || rule);
  } else {
    const detail = "Every valid value passes, and every invalid one that was tried is refused.";
    drawLabCaption("passed", ["This pattern works"], detail);
  }
}

/** @param {LabResult} result */
function drawLab(result) {
  const isTried = Boolean(patternBox.value) && !result.problem;
  const valid = result.featured.filter((trial) => trial.isValid);
  if (lab.field === "en-passant") {
    // A rank to two rows of tiles, and the dash last.
    const order = (/** @type {Trial} */ { text }) => (text[1] ?? "9") + text[0];
    valid.sort((a, b) => order(a).localeCompare(order(b)));
  }
  const invalid = result.featured.filter((trial) => !trial.isValid);
  const refused = valid.filter((trial) => !trial.match).length;
  drawLabVerdict(result, refused);
  byId("valid-values").replaceChildren(...valid.map((trial) => tile(trial, isTried)));
  byId("invalid-values").replaceChildren(...invalid.map((trial) => tile(trial, isTried)));
  drawTally("valid-tally", refused, isTried ? valid.length : 0);
  drawTally("invalid-tally", result.leakCount, isTried ? result.invalidCount : 0);
  byId("extra-leaks").replaceChildren(...(isTried ? extraLeakNodes(result) : []));
}

export const labAsker = new Asker(patternBox, drawLab);

/** @param {Partial<typeof lab>} [change] */
export function runLab(change) {
  if (patternBox.value.includes("\n")) {
    patternBox.value = patternBox.value.replaceAll("\n", ""); // It wraps, but is one line.
  }
  LAB_FIELDS[lab.field].pattern = patternBox.value;
  if (change?.field) {
    patternBox.value = LAB_FIELDS[change.field].pattern;
  }
  Object.assign(lab, change);
  press("field", lab.field);
  press("call", lab.call);
  patternBox.focus();
  shrinkToFit(patternBox);
  keep({ ...lab, [lab.field]: patternBox.value });
  labAsker.ask(`lab/${lab.field}/${lab.call}`, patternBox.value);
}

/** @type {Record<string, () => void>} */
export const LAB_KEYS = {
  Enter: () => runLab(),
  ArrowUp: () => runLab({ field: lab.field === "castling" ? "en-passant" : "castling" }),
  ArrowDown: () => runLab({ call: lab.call === "match" ? "search" : "match" }),
};

patternBox.addEventListener("input", () => runLab());
onChoice("field", (field) => runLab({ field }));
onChoice("call", (call) => runLab({ call }));
