// The class in figures: its scores, the steps that it passed, and the golf table.
import { graded, hasAdjustedGrades, listed, report } from "./data.js";
import { node, part, withFirstFew } from "../shared/elements.js";
import { studentLink } from "./names.js";

const scores = graded.map(({ score }) => score ?? 0).sort((one, other) => one - other);

/** @param {number} share From 0 to 1. */
function bar(share) {
  const element = node("span.bar");
  element.style.setProperty("--share", `${share}`);
  return node("span.track", element);
}

/** @param {number[]} values */
function meanOf(values) {
  const hundredths = values.reduce((sum, value) => sum + Math.round(value * 100), 0);
  return values.length > 0 ? (Math.round(hundredths / values.length / 10) / 10).toFixed(1) : "none";
}

export function showFigures() {
  const middle = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  const finals = listed.flatMap(({ final }) => (final === null ? [] : [final]));
  const ofGraded = `of the ${graded.length} graded`;
  const figures = [
    ["Students", listed.length, `${listed.length - graded.length} not graded`],
    ["Median score", scores.length > 0 ? middle : "none", ofGraded],
    ["Mean score", meanOf(scores), ofGraded],
    ["Full marks", scores.filter((score) => score === report.maxScore).length, ofGraded],
  ];
  if (hasAdjustedGrades) {
    figures.push(["Mean final grade", meanOf(finals), `of the ${finals.length} who have one`]);
  }
  for (const [name, value, whose] of figures) {
    part("figures").append(node("div", node("dt", name), node("dd", value, node("small", whose))));
  }
}

// Ten bands, and one for full marks.
export function showDistribution() {
  const width = Math.max(1, Math.ceil(report.maxScore / 10));
  const bands = [];
  for (let least = 0; least < report.maxScore; least += width) {
    bands.push([least, Math.min(least + width, report.maxScore) - 1]);
  }
  bands.push([report.maxScore, report.maxScore]);
  const counts = bands.map(([least, most]) => scores.filter((s) => s >= least && s <= most).length);
  bands.forEach(([least, most], index) => {
    const label = least === most ? `${least}` : `${least}–${most}`;
    const share = counts[index] / Math.max(1, ...counts);
    const row = node("li", node("span", label), bar(share), node("b", counts[index]));
    part("distribution").prepend(row);
  });
}

export function showPassRates() {
  report.steps.forEach(({ name, extra }, index) => {
    const passed = graded.filter(({ steps }) => steps[index].status === "passed").length;
    const share = passed / Math.max(1, graded.length);
    const row = node(
      extra ? "li.extra" : "li",
      node("span", extra ? `${name} (extra)` : name),
      bar(share),
      node("b", `${passed} of ${graded.length}`),
    );
    part("pass-rates").append(row);
  });
}

export function showGolf() {
  report.steps.forEach(({ name }, index) => {
    const entries = graded
      .filter(({ workOf }) => workOf === null)
      .map((student) => ({ student, bytes: student.steps[index].bytes ?? Infinity }))
      .filter(({ bytes }) => bytes < Infinity)
      .sort((one, other) => one.bytes - other.bytes);
    if (entries.length === 0) {
      return;
    }
    const list = withFirstFew(node("div.golf"), entries, 10, ({ student, bytes }) => {
      const place = entries.findIndex((entry) => entry.bytes === bytes) + 1;
      const size = node("b", `${bytes} bytes`);
      return node("p", node("span", `${place}.`), studentLink(student), size);
    });
    part("golf").append(node("section", node("h2", `Golf: the shortest ${name}`), list));
  });
}
