// Check, hint, where and run. Each result knows its version of the work, and says when it is old.
import { node, part, prose } from "../shared/elements.js";
import { headline, marksOf, placeBlock, stepDetail, verdictBlocks } from "./verdict.js";
import { replaceKeepingFocus } from "./widgets.js";

export class Results {
  #page;
  #verdict;
  #chosen;
  /** @type {import("./types.js").Trial | null} */
  #trial = null;
  /** @type {import("./types.js").Finding | null} */
  #finding = null;
  /** @type {Map<string, {hints: string[], total: number}>} By step. */
  #hints = new Map();
  /** @type {{version: string, marks: import("./types.js").Mark[]}} */
  #marked = { version: "", marks: [] };
  #marksAreShown = false;

  /**
   * @param {import("./student.js").Page} page
   * @param {import("./types.js").Verdict | null} verdict
   */
  constructor(page, verdict) {
    this.#page = page;
    this.#verdict = verdict;
    this.#chosen = verdict?.next ?? null;
    page.work.addEventListener("change", () => this.#showWhatIsCurrent());
    this.#showVerdict();
  }

  async check() {
    this.#page.panels.show("Result");
    const verdict = await this.#page.askInTurn("verdict", {}, "Checking");
    this.#verdict = verdict;
    this.#chosen = verdict.next;
    this.#finding = null;
    this.#showVerdict();
    part("result-panel").scrollTop = 0;
    part("spoken").textContent =
      headline(verdict, this.#page.assignment) + (verdict.next ? `. Next: ${verdict.next}` : "");
  }

  async #showCurrentVerdict() {
    const { work, panels } = this.#page;
    await work.save();
    if (!this.#verdict || !work.is(this.#verdict.version)) {
      await this.check();
    }
    panels.show("Result");
  }

  async where() {
    await this.#showCurrentVerdict();
    /** @type {import("./types.js").Finding} */
    const finding = await this.#page.askInTurn("where", {}, "Searching");
    if (finding.version !== this.#verdict?.version) {
      this.#page.notify("Your code has changed since you asked where. Ask again.");
      return;
    }
    this.#finding = finding;
    this.#page.panels.show("Result");
    this.#showVerdict();
    document.querySelector(".finding")?.scrollIntoView({ block: "nearest" });
    part("spoken").textContent = finding.conclusion;
  }

  async hint() {
    const { server, notify } = this.#page;
    await this.#showCurrentVerdict();
    if (this.#verdict?.status !== "graded") {
      notify("No hint helps before this error is mended.");
    } else if (!this.#chosen) {
      notify("Every step passes. For a hint on extra credit, choose its step.");
    } else {
      const step = this.#chosen;
      this.#hints.set(step, await server.ask("hint", { step }));
      this.#showVerdict();
      const newest = document.querySelector(".hint:last-of-type");
      newest?.scrollIntoView({ block: "nearest" });
      part("spoken").textContent = newest?.textContent ?? "";
    }
  }

  async run() {
    if (!this.#page.assignment.runs) {
      return;
    }
    const input = /** @type {HTMLInputElement} */ (part("run-input")).value || null;
    this.#page.panels.show("Run");
    /** @type {import("./types.js").Trial} */
    const trial = await this.#page.askInTurn("run", { input }, "Running");
    const { output, trouble } = trial;
    this.#trial = trial;
    part("trial").replaceChildren(
      output || !trouble ? node("pre.output", output || node("i", "(It printed nothing.)")) : "",
      trouble ? stepDetail(trouble, this.#goTo) : "",
    );
    part("spoken").textContent = trouble ? "The run failed." : "The run has ended.";
    this.#mark(trial.version, marksOf(trouble));
  }

  goToMark() {
    if (this.#marked.marks.length > 0) {
      this.#goTo(this.#marked.marks[0].place);
    }
  }

  /** @param {import("./types.js").Place} place */
  #goTo = (place) => {
    this.#page.editor.reveal(place, { withCursor: true });
    this.#page.showFileTabs();
  };

  #showVerdict() {
    const verdict = this.#verdict;
    if (!verdict) {
      return;
    }
    const { assignment } = this.#page;
    const choose = (/** @type {string} */ step) => {
      this.#chosen = step;
      this.#showVerdict();
    };
    const isDone = verdict.status === "graded" && !verdict.next;
    const { hints = [], total = 0 } = this.#hints.get(this.#chosen ?? "") ?? {};
    replaceKeepingFocus(part("verdict"), [
      node("h2", headline(verdict, assignment)),
      ...verdictBlocks(verdict, assignment, { chosen: this.#chosen, choose, goTo: this.#goTo }),
      isDone ? node("p.done", "Every step passes. To hand it in, get the zip under Files.") : "",
      this.#finding ? this.#findingBlock(this.#finding) : "",
      ...hints.map((text, index) =>
        node("aside.hint", node("b", `Hint ${index + 1} of ${total}\n`), ...prose(text.trim())),
      ),
      ...verdict.notes.map((text) => node("p.note", node("b", "Note: "), ...prose(text))),
    ]);
    const found = this.#finding?.marks ?? [];
    const step = verdict.steps.find(({ name }) => name === this.#chosen);
    this.#mark(verdict.version, found.length > 0 ? found : marksOf(step));
  }

  /** @param {import("./types.js").Finding} finding */
  #findingBlock({ conclusion, marks }) {
    const lines = marks.flatMap(({ place, message }) => [
      placeBlock(place, this.#goTo),
      node("p", ...prose(message)),
    ]);
    return node("div.finding", node("b", "Where to look"), node("p", conclusion), ...lines);
  }

  /**
   * @param {string} version
   * @param {import("./types.js").Mark[]} marks
   */
  #mark(version, marks) {
    const { editor, work, showFileTabs } = this.#page;
    this.#marked = { version, marks };
    this.#marksAreShown = false;
    editor.setMarks([]);
    this.#showWhatIsCurrent();
    if (marks.length > 0 && work.is(version)) {
      editor.reveal(marks[0].place, { withCursor: false });
      showFileTabs();
    }
  }

  #showWhatIsCurrent() {
    const { work, editor } = this.#page;
    const isOld = (/** @type {{version: string} | null} */ result) =>
      result !== null && !work.is(result.version);
    part("result-panel").classList.toggle("old", isOld(this.#verdict));
    part("run-panel").classList.toggle("old", isOld(this.#trial));
    if (this.#marksAreShown !== work.is(this.#marked.version)) {
      this.#marksAreShown = !this.#marksAreShown;
      editor.setMarks(this.#marksAreShown ? this.#marked.marks : []);
    }
  }
}
