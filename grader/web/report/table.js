// The table of students: sorted by any column, and filtered by the search box.
import { hasAdjustedGrades, report, statusOf } from "./data.js";
import { button, counted, node, part } from "../shared/elements.js";
import { addressOf, isExactly, labelOf, studentLink, studentsMeantBy } from "./names.js";

/** @import { Student } from "./data.js" */

// Laying out thousands of rows would delay the first look.
const FIRST_ROWS = 500;
const collator = new Intl.Collator(undefined, { numeric: true });
const searchBox = /** @type {HTMLInputElement} */ (part("search"));

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(student: Student) => string | number} value
 * @property {(student: Student) => HTMLElement} [cell]
 */

/**
 * @param {string} title
 * @param {"score" | "final"} key
 * @returns {Column}
 */
function pointsColumn(title, key) {
  return {
    title,
    value: (student) => student[key] ?? -1,
    cell: (student) => node("td.number", node("b", student[key] ?? "")),
  };
}

/** @type {Column} */
const sectionColumn = { title: "Section", value: ({ section }) => section };

/** @type {Column[]} */
const columns = [
  { title: "Student", value: labelOf, cell: (who) => node("th", studentLink(who)) },
  ...(report.students.some(({ section }) => section) ? [sectionColumn] : []),
  ...(hasAdjustedGrades ? [pointsColumn("Final", "final")] : []),
  pointsColumn("Score", "score"),
  { title: "Status", value: (student) => statusOf(student) + (student.late ? ", late" : "") },
  ...report.steps.map(({ name }, index) => ({
    title: name,
    /** @type {Column["value"]} */
    value: ({ score, steps }) => (score === null ? -1 : steps[index].score),
    /** @type {Column["cell"]} */
    cell: ({ steps: { [index]: step } }) =>
      node(`td.number.${step.status}`, step.status === "skipped" ? "–" : step.score),
  })),
];

const order = { column: columns[0], ascending: true, rows: FIRST_ROWS };

function shownStudents() {
  const meant = studentsMeantBy(searchBox.value);
  const exact = new Set(meant.filter((student) => isExactly(student, searchBox.value)));
  return meant.sort((one, other) => {
    const [a, b] = [order.column.value(one), order.column.value(other)];
    const sign = typeof a === "number" ? a - Number(b) : collator.compare(a, `${b}`);
    return Number(exact.has(other)) - Number(exact.has(one)) || (order.ascending ? sign : -sign);
  });
}

function showRows() {
  const students = shownStudents();
  const rows = students.slice(0, order.rows).map((student) => {
    const cells = columns.map(({ value, cell }) => cell?.(student) ?? node("td", value(student)));
    return node("tr", ...cells);
  });
  part("students").querySelector("tbody")?.replaceChildren(...rows);
  part("students").querySelectorAll("thead th").forEach((heading, index) => {
    const way = order.ascending ? "ascending" : "descending";
    heading.setAttribute("aria-sort", columns[index] === order.column ? way : "none");
  });
  const query = searchBox.value.trim();
  const all = counted(report.students.length, "student");
  part("found").textContent = query ? `“${query}” finds ${students.length} of ${all}.` : "";
  part("overview").classList.toggle("searching", query !== "");
  part("show-all").hidden = students.length <= order.rows;
  part("show-all").textContent = `Show all ${students.length}`;
}

function showEveryRow() {
  if (!part("show-all").hidden) {
    order.rows = Infinity;
    showRows();
  }
}

export function showTable() {
  const headings = columns.map((column) =>
    node(
      typeof column.value(report.students[0]) === "number" ? "th.number" : "th",
      button("button", column.title, () => {
        order.ascending = column !== order.column || !order.ascending;
        order.column = column;
        showRows();
      }),
      node("span.on-paper", column.title), // Chromium repeats no button on a later page.
    ),
  );
  part("students").querySelector("thead")?.append(node("tr", ...headings));
  searchBox.addEventListener("input", showRows);
  searchBox.addEventListener("keydown", ({ key }) => {
    const [first] = key === "Enter" && searchBox.value.trim() ? shownStudents() : [];
    if (first) {
      location.hash = addressOf(first);
    }
  });
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement;
    if (event.key === "/" && !isTyping && !part("overview").hidden) {
      event.preventDefault();
      searchBox.focus();
      searchBox.select();
    }
  });
  part("show-all").addEventListener("click", showEveryRow);
  addEventListener("beforeprint", showEveryRow);
  showRows();
}
