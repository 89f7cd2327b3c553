// Check, hint, where, review and run. Each result knows its version of the work, and says when it
// is old.
import { button, node, part, prose } from "../shared/elements.js";
import { headline, marksOf, placeBlock, stepDetail, troubleIn, verdictBlocks } from "./verdict.js";
import { replaceKeepingFocus } from "./widgets.js";

const ASSIGNMENT_DONE = "Every step passes. To hand it in, get the zip under Files.";
const WARM_UPS_DONE = "That was the last warm-up. Now go to the assignment.";

export class Results {
  #page;
  #verdict;
  #chosen;
  /** @type {import("./types.js").Trial | null} */
  #trial = null;
  /** @type {import("./types.js").Finding & {title: string} | null} */
  #finding = null;
  #hints;
  /** @type {{version: string, marks: import("./types.js").Mark[]}} */
  #marked = { version: "", marks: [] };
  #marksAreShown = false;

  /**
   * @param {import("./student.js").Page} page
   * @param {import("./types.js").SavedWork} saved
   */
  constructor(page, { verdict, hints }) {
    this.#hints = new Map(Object.entries(hints));
    this.#page = page;
    this.#verdict = verdict;
    this.#chosen = verdict?.next ?? null;
    page.work.addEventListener("change", () => this.#showWhatIsCurrent());
    this.#showVerdict();
  }

  async check() {
    this.#page.panels.show("Result");
    const before = this.#verdict?.next;
    const verdict = await this.#page.askInTurn("verdict", {}, "Checking");
    this.#verdict = verdict;
    this.#chosen = verdict.next;
    this.#finding = null;
    const { assignment, editor, showFileTabs } = this.#page;
    const next = assignment.steps.find(({ name }) => name === verdict.next);
    if (assignment.is_warm_ups && next && verdict.next !== before) {
      editor.open(next.file);
      showFileTabs();
    }
    this.#showVerdict();
    part("result-panel").scrollTop = 0;
    // On a small screen, the failing case matters more than the list of steps above it.
    part("verdict").querySelector(".failure")?.scrollIntoView({ block: "nearest" });
    const advice = next && !verdict.error ? `. Next: ${next.name}` : "";
    part("spoken").textContent = headline(verdict, assignment) + advice;
  }

  async #showCurrentVerdict() {
    const { work, panels } = this.#page;
    await work.save();
    if (!this.#verdict || !work.is(this.#verdict.version)) {
      await this.check();
    }
    panels.show("Result");
  }

  where() {
    return this.#find("where", "Searching", "Where to look");
  }

  review() {
    return this.#find("review", "Reviewing", "Review");
  }

  /**
   * Asks for remarks on single lines, and marks those.
   * @param {string} route
   * @param {string} doing
   * @param {string} title
   */
  async #find(route, doing, title) {
    await this.#showCurrentVerdict();
    /** @type {import("./types.js").Finding} */
    const finding = await this.#page.askInTurn(route, {}, doing);
    if (finding.version !== this.#verdict?.version) {
      this.#page.notify("Your code has changed since you asked. Ask again.");
      return;
    }
    this.#finding = { ...finding, title };
    this.#page.panels.show("Result");
    this.#showVerdict();
    document.querySelector(".finding")?.scrollIntoView({ block: "nearest" });
    part("spoken").textContent = finding.conclusion;
  }

  async hint() {
    const { server, notify } = this.#page;
    await this.#showCurrentVerdict();
    if (this.#verdict?.status !== "graded") {
      notify("No hint helps before this error is fixed.");
    } else if (!this.#chosen) {
      notify("Nothing is left to fix. For a hint on a step, choose it first.");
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
    const { hints = [], total = 0 } = (!verdict.error && this.#hints.get(this.#chosen ?? "")) || {};
    const trouble = troubleIn(verdict, this.#chosen);
    const marks = marksOf(trouble);
    // The search is for the required steps only.
    const isExtra = assignment.steps.find(({ name }) => name === this.#chosen)?.extra_credit;
    const isBegun = !verdict.steps.find(({ name }) => name === this.#chosen)?.not_started;
    const fails = isBegun && Boolean(trouble?.error ?? trouble?.failures[0]);
    // A wrong answer is marked at its check, but the slip may be in what that check uses.
    const knowsTheLine = marks.length > 0 && !trouble?.failures[0]?.difference;
    const offersWhere = fails && !isExtra && !knowsTheLine && !this.#finding;
    replaceKeepingFocus(part("verdict"), [
      node("h2", headline(verdict, assignment)),
      ...verdictBlocks(verdict, assignment, { chosen: this.#chosen, choose, goTo: this.#goTo }),
      offersWhere ? this.#offerOfWhere() : "",
      isDone ? node("p.done", assignment.is_warm_ups ? WARM_UPS_DONE : ASSIGNMENT_DONE) : "",
      this.#finding ? this.#findingBlock(this.#finding) : "",
      ...hints.map((text, index) =>
        node("aside.hint", node("b", `Hint ${index + 1} of ${total}\n`), ...prose(text.trim())),
      ),
      ...verdict.notes.map((text) => node("p.note", node("b", "Note: "), ...prose(text))),
    ]);
    const found = this.#finding?.marks ?? [];
    this.#mark(verdict.version, found.length > 0 ? found : marks);
  }

  #offerOfWhere() {
    const search = () => this.#page.attempt(() => this.where());
    return node("p.offer", button("button", "Where?", search), " searches for the line to change.");
  }

  /** @param {import("./types.js").Finding & {title: string}} finding */
  #findingBlock({ title, conclusion, marks }) {
    const lines = marks.flatMap(({ place, message }) => [
      placeBlock(place, this.#goTo),
      node("p", ...prose(message)),
    ]);
    return node("div.finding", node("b", title), node("p", conclusion), ...lines);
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
