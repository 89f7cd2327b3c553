// Code and output on the page: a file, a failing case, a mend.
import { report } from "./data.js";
import { node } from "../shared/elements.js";

/** @import { Mend, SourceFile } from "./data.js" */

/** @param {string} text In which - marks the expected line and + the actual. */
export function diffBlock(text) {
  const lines = text.trimEnd().split("\n").map((line) => {
    const kind = /^(- |expected: )/.test(line) ? ".wanted" : /^(\+ |yours: )/.test(line) && ".got";
    return node(`span${kind || ""}`, `${line}\n`);
  });
  return node("pre", ...lines);
}

/** @param {SourceFile} file */
export function codeLines({ text }) {
  return text.trimEnd().split("\n").map((line) => node("span", `${line}\n`));
}

/** @param {SourceFile} file */
export function codeBlock(file, lines = codeLines(file)) {
  return node("div.file", node("h3", file.name), node("pre.code", ...lines));
}

/**
 * "one line from 100 (credited)"
 * @param {Mend} mend
 * @param {boolean} credited
 */
export function mendReach({ score, edits, proven }, credited) {
  const lines = ["one line", "two lines", "three lines"][edits.length - 1];
  const outOf = score === report.maxScore ? "" : ` of ${report.maxScore}`;
  const doubt = proven ? "not credited" : "not credited: it may only fit these cases";
  const credit = credited ? "credited" : doubt;
  return `${lines ?? `${edits.length} lines`} from ${score}${outOf} (${credit})`;
}

/** @param {Mend} mend */
export function mendBlock({ edits }) {
  const lines = edits.flatMap(({ file, line, before, after }) => {
    const indent = Math.max(0, Math.min(...[before, after || before].map((t) => t.search(/\S/))));
    const side = (/** @type {string} */ text, sign = "-", kind = "got") =>
      (text ? text.split("\n") : []).map((each) =>
        node(`span.${kind}`, `${sign} ${each.replace(RegExp(`^ {0,${indent}}`), "")}\n`),
      );
    return [`${file}:${line}\n`, ...side(before), ...side(after, "+", "wanted")];
  });
  return node("pre.mend", ...lines);
}
