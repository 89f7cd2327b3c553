// The teacher's list of students, with the longest stuck at the top. Each keeps their row.
import { button, counted, node } from "../shared/elements.js";
import { setText } from "./widgets.js";

/** @typedef {import("./types.js").Student} Student */

const SECONDS_UNTIL_AWAY = 90;
const MS_OF_AIMING = 1500;

/** @param {Student} student */
function isStuck({ checked, compiles, step }) {
  return checked && (!compiles || step !== "");
}

/** @param {Student[]} students Those shut out, those stuck longest, yet to check, and done. */
function inOrderOfNeed(students) {
  const rank = (/** @type {Student} */ each) =>
    each.needs_link ? 0 : isStuck(each) ? 1 : each.checked ? 3 : 2;
  return [...students].sort(
    (one, other) =>
      rank(one) - rank(other) || one.since - other.since || one.name.localeCompare(other.name),
  );
}

/** @param {Student} student */
function stepOf({ needs_link: needsLink, checked, compiles, step }) {
  if (needsLink) {
    return "needs a new private link";
  }
  return !checked ? "no check yet" : !compiles ? "does not compile" : step || "done";
}

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.max(Math.floor(seconds / 60), 0);
  return minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h`;
}

/** @param {string} text Without case or accents. */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * For each cell, its text and the small print below.
 * @param {Student} student
 * @param {number} now
 */
function cellsOf(student, now) {
  const { name, mistake, checked, score, since, last_seen: lastSeen } = student;
  return [
    [name, now - lastSeen > SECONDS_UNTIL_AWAY ? "away" : ""],
    [stepOf(student), mistake],
    [checked ? String(score) : "", ""],
    isStuck(student) ? [duration(now - since), counted(student.checks_since, "check")] : ["", ""],
  ];
}

export class StudentList {
  /** @type {Map<string, HTMLElement>} By id. */
  #rows = new Map();
  #body;
  #onChoose;
  #stillUntil = 0;

  /**
   * @param {HTMLElement} body
   * @param {(id: string) => void} onChoose
   */
  constructor(body, onChoose) {
    this.#body = body;
    this.#onChoose = onChoose;
    body.addEventListener("pointerdown", () => (this.#stillUntil = Infinity));
    body.addEventListener("pointermove", () => {
      this.#stillUntil = Math.max(this.#stillUntil, performance.now() + MS_OF_AIMING);
    });
    addEventListener("pointerup", () => (this.#stillUntil = 0));
    addEventListener("pointercancel", () => (this.#stillUntil = 0));
  }

  /** A name is being aimed at or pressed, so no row should move. */
  get isInUse() {
    return performance.now() < this.#stillUntil;
  }

  /**
   * @param {import("./types.js").Overview} room
   * @param {{search: string, chosenId: string}} view
   */
  show({ students, now }, { search, chosenId }) {
    const wanted = folded(search.trim());
    const focused = /** @type {HTMLElement | null} */ (this.#body.querySelector(":focus"));
    const present = new Set(students.map(({ id }) => id));
    for (const [id, row] of this.#rows) {
      if (!present.has(id)) {
        row.remove();
        this.#rows.delete(id);
      }
    }
    inOrderOfNeed(students).forEach((student, place) => {
      const row = this.#rowOf(student.id);
      const slots = /** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll("td > *"));
      cellsOf(student, now)
        .flat()
        .forEach((text, slot) => setText(slots[slot], text));
      row.classList.toggle("chosen", student.id === chosenId);
      const words = `${student.name} ${stepOf(student)} ${student.mistake}`;
      row.hidden = !folded(words).includes(wanted);
      if (this.#body.children[place] !== row) {
        this.#body.insertBefore(row, this.#body.children[place] ?? null);
      }
    });
    focused?.focus({ preventScroll: true });
  }

  /** @param {string} id */
  #rowOf(id) {
    let row = this.#rows.get(id);
    if (!row) {
      const open = button("button.link", "", () => this.#onChoose(id));
      const texts = [open, node("span"), node("span"), node("span")];
      row = node("tr", ...texts.map((text) => node("td", text, node("small"))));
      this.#rows.set(id, row);
    }
    return row;
  }
}
