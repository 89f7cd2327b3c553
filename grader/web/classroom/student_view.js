// One student's code and last result, for the teacher. What the teacher is reading or has selected
// stays where it is while the student types.
import { node, part } from "../shared/elements.js";
import { Editor } from "./editor.js";
import { headline, marksOf, troubleIn, verdictBlocks } from "./verdict.js";
import { fileNames, replaceKeepingFocus, setText, showTabs, whenChanged } from "./widgets.js";

export class StudentView {
  #viewer = new Editor(part("viewer"));
  #assignment;
  /** @type {string | null} The step. */
  #chosen = null;
  /** @type {import("./types.js").SavedWork | null} */
  work = null;

  /** @param {import("./types.js").Assignment} assignment */
  constructor(assignment) {
    this.#assignment = assignment;
  }

  selection() {
    return this.#viewer.selection();
  }

  /** @param {import("./types.js").SavedWork | null} work */
  show(work) {
    const files = new Map(Object.entries(work?.files ?? {}));
    const isAnother = work?.id !== this.work?.id;
    const isHeld = !isAnother && work !== null && this.#viewer.wouldChangeSelection(files);
    part("student").hidden = !work;
    part("held").hidden = !isHeld;
    if (isHeld) {
      return;
    }
    if (isAnother || work?.verdict?.version !== this.work?.verdict?.version) {
      this.#chosen = work?.verdict?.next ?? null;
    }
    this.work = work;
    if (!work) {
      this.#updateMarks({ marks: [] });
      return;
    }
    if (isAnother) {
      const { steps } = this.#assignment;
      this.#viewer.setFiles(new Map());
      this.#viewer.current = (steps.find(({ name }) => name === this.#chosen) ?? steps[0]).file;
    }
    setText(part("student-name"), work.name);
    this.#viewer.setFiles(files);
    this.#showResult({ goesToMark: isAnother });
  }

  /** @param {{goesToMark: boolean}} options Only the teacher's own click may move the view. */
  #showResult({ goesToMark }) {
    const { id, version, verdict = null } = this.work ?? {};
    const isCurrent = verdict?.version === version;
    const marks = isCurrent ? marksOf(troubleIn(verdict, this.#chosen)) : [];
    part("result-panel").classList.toggle("old", verdict !== null && !isCurrent);
    this.#updateVerdict({ verdict, chosen: this.#chosen });
    this.#updateMarks({ id, marks });
    if (goesToMark) {
      part("result-panel").scrollTop = 0;
      part("verdict").querySelector(".failure")?.scrollIntoView({ block: "nearest" });
      marks.forEach(({ place }) => this.#viewer.reveal(place, { withCursor: false }));
    }
    this.#showFileTabs();
  }

  #updateMarks = whenChanged(
    (/** @type {{id?: string, marks: import("./types.js").Mark[]}} */ { marks }) =>
      this.#viewer.setMarks(marks),
  );

  #updateVerdict = whenChanged(
    (/** @type {{verdict: import("./types.js").Verdict | null, chosen: string | null}} */ view) => {
      const { verdict, chosen } = view;
      const actions = { chosen, choose: this.#choose, goTo: this.#goTo };
      replaceKeepingFocus(part("verdict"), [
        node("h3", verdict ? headline(verdict, this.#assignment) : "No check yet"),
        ...(verdict ? verdictBlocks(verdict, this.#assignment, actions) : []),
      ]);
    },
  );

  /** @param {string} step */
  #choose = (step) => {
    this.#chosen = step;
    this.#showResult({ goesToMark: true });
  };

  /** @param {import("./types.js").Place} place */
  #goTo = (place) => {
    this.#viewer.reveal(place, { withCursor: true });
    this.#showFileTabs();
  };

  #showFileTabs() {
    const names = fileNames(new Map(Object.entries(this.work?.files ?? {})), this.#assignment);
    showTabs(part("file-tabs"), names, this.#viewer.current, (name) => {
      this.#viewer.open(name);
      this.#showFileTabs();
    });
  }
}
