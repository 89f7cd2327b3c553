// The side of the student's page that is not the editor: what to read, the result, and a run.
import { node, part } from "../shared/elements.js";
import { Editor } from "./editor.js";
import { showTabs } from "./widgets.js";

const PAGE_TITLES = new Map([
  ["assignment.md", "Assignment"],
  ["java-to-cpp.md", "C++ help"],
]);

/** @param {import("./types.js").Assignment} assignment For one that has no page of its own. */
function listOfSteps({ title, steps }) {
  const items = steps.map(({ name, points, file, extra_credit: extra }) => {
    const worth = points > 0 ? `: ${points} ${extra ? "extra " : ""}points` : "";
    return node("li", node("b", name), `${worth}, in ${file}`);
  });
  return [node("h1", title), node("ol", ...items)];
}

export class Panels {
  /** @type {Map<string, HTMLElement>} */
  #byTitle = new Map();

  /** @param {import("./types.js").Assignment} assignment */
  constructor(assignment) {
    for (const [name, title] of PAGE_TITLES) {
      if (name in assignment.pages) {
        this.#addPage(title, this.#nodesOf(assignment.pages[name], assignment));
      } else if (title === "Assignment") {
        this.#addPage(title, listOfSteps(assignment));
      }
    }
    this.#addGivenFiles(new Map(Object.entries(assignment.given)));
    this.#byTitle.set("Result", part("result-panel"));
    if (assignment.runs) {
      this.#byTitle.set("Run", part("run-panel"));
    }
    this.show("Assignment");
  }

  /** @param {string} title */
  show(title) {
    this.#byTitle.forEach((panel, each) => (panel.hidden = each !== title));
    showTabs(part("panel-tabs"), [...this.#byTitle.keys()], title, (choice) => this.show(choice));
  }

  /**
   * @param {string} title
   * @param {Node[]} content
   */
  #addPage(title, content) {
    const page = node("article.panel.prose", ...content);
    page.tabIndex = 0;
    part("result-panel").before(page);
    this.#byTitle.set(title, page);
  }

  /**
   * The HTML is made from the teacher's Markdown, and no student has a say in it.
   * @param {string} html
   * @param {import("./types.js").Assignment} assignment
   */
  #nodesOf(html, assignment) {
    const { body } = new DOMParser().parseFromString(html, "text/html");
    body.querySelectorAll("img").forEach((image) => image.replaceWith(image.alt));
    for (const link of body.querySelectorAll("a")) {
      const [target] = (link.getAttribute("href") ?? "").split("#");
      const title = target in assignment.pages && PAGE_TITLES.get(target);
      if (/^https?:/.test(target)) {
        link.target = "_blank";
      } else if (title) {
        link.onclick = (event) => {
          event.preventDefault();
          this.show(title);
        };
      } else {
        link.replaceWith(...link.childNodes);
      }
    }
    return [...body.childNodes];
  }

  /** @param {Map<string, string>} files */
  #addGivenFiles(files) {
    if (files.size > 0) {
      const viewer = new Editor(part("given-code"));
      const choice = /** @type {HTMLSelectElement} */ (part("given-choice"));
      choice.append(...[...files.keys()].map((name) => new Option(name)));
      choice.onchange = () => viewer.open(choice.value);
      viewer.setFiles(files);
      this.#byTitle.set("Given files", part("given-panel"));
    }
  }
}
