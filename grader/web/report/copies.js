// Files that are the same but for names, comments and layout, and a view of them side by side.
import { codeBlock } from "./code.js";
import { detailOf, report } from "./data.js";
import { link, node, withFirstFew } from "../shared/elements.js";
import { studentLink } from "./names.js";

/** @import { CopySet, Member } from "./data.js" */

export const COPY_CAUTION =
  "A reason to look, not a finding: solutions to a small task are short and alike.";

/** @param {Member} member */
function memberName({ student, earlier }) {
  return student === undefined
    ? node("span", earlier ?? "")
    : studentLink(report.students[student]);
}

/** @param {CopySet} set */
function whatIsShared({ members, sameNames }) {
  return `${members[0].files.join(", ")}, with ${sameNames ? "the same" : "other"} names`;
}

/** @param {CopySet} set */
export function copyLine(set) {
  const compare = link("a.compare", "Compare", `#copies/${report.copies.indexOf(set) + 1}`);
  return node(
    "div.copies",
    withFirstFew(node("p.who"), set.members, 8, memberName),
    node("p.soft", `${whatIsShared(set)}. `, compare),
  );
}

/** @param {CopySet} set */
export function comparison(set) {
  const column = (/** @type {Member} */ member) => {
    const code = member.code ?? detailOf(report.students[member.student ?? 0]).code;
    const files = member.files.flatMap((file) => code.filter(({ name }) => name === file));
    return node("div", node("h2", memberName(member)), ...files.map((file) => codeBlock(file)));
  };
  return [
    node("p", `${whatIsShared(set)}. ${COPY_CAUTION}`),
    withFirstFew(node("div.sides"), set.members, 4, column),
  ];
}
