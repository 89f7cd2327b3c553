// The table of students: sorted by any column, and filtered by the search box.
import { report, statusOf } from "./data.js";
import { button, node, part } from "./elements.js";
import { studentButton } from "./student.js";

// Laying out thousands of rows would delay the first look.
const FIRST_ROWS = 250;
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(student: import("./data.js").Student) => string | number} value
 * @property {(student: import("./data.js").Student) => HTMLElement} [cell]
 */

/** @type {Column[]} */
const columns = [
  { title: "Student", value: ({ name }) => name, cell: (who) => node("th", studentButton(who)) },
  {
    title: "Score",
    value: ({ score }) => score ?? -1,
    cell: ({ score }) => node("td.number", node("b", score ?? "")),
  },
  {
    title: "Status",
    value: (student) => statusOf(student) + (student.late ? ", late" : ""),
  },
  ...report.steps.map(({ name }, index) => ({
    title: name,
    /** @type {Column["value"]} */
    value: ({ score, steps }) => (score === null ? -1 : steps[index].score),
    /** @type {Column["cell"]} */
    cell: ({ steps: { [index]: step } }) =>
      node(`td.number.${step.status}`, step.status === "skipped" ? "–" : step.score),
  })),
];

const view = { column: columns[0], ascending: true, rows: FIRST_ROWS };

function showRows() {
  const wanted = /** @type {HTMLInputElement} */ (part("search")).value.trim().toLowerCase();
  const students = report.students.filter((student) =>
    [student.name, student.id, statusOf(student), ...student.mistakes].some((text) =>
      text.toLowerCase().includes(wanted),
    ),
  );
  students.sort((one, other) => {
    const [a, b] = [view.column.value(one), view.column.value(other)];
    const order = typeof a === "number" ? a - Number(b) : collator.compare(a, `${b}`);
    return view.ascending ? order : -order;
  });
  const rows = students.slice(0, view.rows).map((student) => {
    const cells = columns.map(({ value, cell }) => cell?.(student) ?? node("td", value(student)));
    return node("tr", ...cells);
  });
  part("students").querySelector("tbody")?.replaceChildren(...rows);
  part("students").querySelectorAll("thead th").forEach((heading, index) => {
    const order = view.ascending ? "ascending" : "descending";
    heading.setAttribute("aria-sort", columns[index] === view.column ? order : "none");
  });
  part("show-all").hidden = students.length <= view.rows;
  part("show-all").textContent = `Show all ${students.length}`;
}

export function showTable() {
  const headings = columns.map((column) =>
    node(
      "th",
      button("button", column.title, () => {
        view.ascending = column !== view.column || !view.ascending;
        view.column = column;
        showRows();
      }),
    ),
  );
  part("students").querySelector("thead")?.append(node("tr", ...headings));
  part("search").addEventListener("input", showRows);
  part("show-all").addEventListener("click", () => {
    view.rows = Infinity;
    showRows();
  });
  showRows();
}
