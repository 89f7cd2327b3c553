// Several files in one CodeMirror 5. No other module touches that library, which has no types.
import { node, prose } from "../shared/elements.js";
import { sharedEnds } from "./difference.js";

const { CodeMirror } = /** @type {any} */ (window);
const CPP = "text/x-c++src";

/**
 * The smallest one replacement that gives a file this text.
 * @param {any} file
 * @param {string} text
 */
function changeInto(file, text) {
  const old = file.getValue();
  const { start, end } = sharedEnds(old, text);
  return {
    from: file.posFromIndex(start),
    to: file.posFromIndex(old.length - end),
    inserted: text.slice(start, text.length - end),
  };
}

export class Editor {
  /** @type {Map<string, any>} Each file's text, cursor and history. */
  #documents = new Map();
  /** @type {(() => void)[]} */
  #unmarkers = [];
  #view;
  #onEdit;
  current = "";

  /**
   * Without `onEdit` it is for reading only.
   * @param {HTMLElement} parent
   * @param {(name: string, text: string) => void} [onEdit]
   */
  constructor(parent, onEdit) {
    this.#onEdit = onEdit;
    /** @param {any} view */
    const indent = (view) =>
      view.execCommand(view.somethingSelected() ? "indentMore" : "insertSoftTab");
    this.#view = CodeMirror(parent, {
      lineNumbers: true,
      lineWrapping: true,
      indentUnit: 2,
      tabSize: 2,
      matchBrackets: true,
      autoCloseBrackets: "(){}[]",
      readOnly: !onEdit,
      dragDrop: false,
      extraKeys: {
        Tab: onEdit ? indent : false,
        "Shift-Tab": onEdit ? "indentLess" : false,
        "Ctrl-/": "toggleComment",
        "Cmd-/": "toggleComment",
      },
    });
    new ResizeObserver(() => this.#view.refresh()).observe(parent);
  }

  /** @param {Map<string, string>} files Each keeps its cursor and its selection. */
  setFiles(files) {
    for (const name of this.#documents.keys()) {
      if (!files.has(name)) {
        this.#documents.delete(name);
      }
    }
    for (const [name, text] of files) {
      const old = this.#documents.get(name);
      if (!old) {
        this.#addFile(name, text);
      } else if (old.getValue() !== text) {
        const { from, to, inserted } = changeInto(old, text);
        this.#keepingTheView(() => old.replaceRange(inserted, from, to, "elsewhere"));
        old.clearHistory(); // Or Ctrl+Z would undo what was typed elsewhere.
      }
    }
    this.open(files.has(this.current) ? this.current : [...files.keys()][0]);
  }

  /** @param {Map<string, string>} files Would setFiles() change text that is selected? */
  wouldChangeSelection(files) {
    const file = this.#view.getDoc();
    const text = files.get(this.current) ?? "";
    if (!file.somethingSelected() || text === file.getValue()) {
      return false;
    }
    const { from, to } = changeInto(file, text);
    return from.line <= file.getCursor("to").line && to.line >= file.getCursor("from").line;
  }

  /** @param {() => void} change The line at the top stays there, whatever happens above it. */
  #keepingTheView(change) {
    const view = this.#view;
    const { top } = view.getScrollInfo();
    const line = view.getLineHandle(Math.min(view.lineAtHeight(top, "local"), view.lastLine()));
    const offset = top - view.heightAtLine(line, "local");
    change();
    if (top > 0) {
      const isGone = view.getLineNumber(line) === null;
      view.scrollTo(null, isGone ? top : view.heightAtLine(line, "local") + offset);
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #addFile(name, text) {
    const file = CodeMirror.Doc(text, name.endsWith(".txt") ? null : CPP);
    file.on("change", (/** @type {unknown} */ _, /** @type {{origin: string}} */ change) => {
      if (change.origin !== "elsewhere") {
        this.#onEdit?.(name, file.getValue());
      }
    });
    this.#documents.set(name, file);
  }

  /** @param {string} name */
  open(name) {
    const file = this.#documents.get(name);
    if (file && file !== this.#view.getDoc()) {
      this.current = name;
      this.#view.swapDoc(file);
      const leaving = this.#onEdit ? ". Escape leaves the editor." : "";
      this.#view.setOption("screenReaderLabel", name + leaving);
    }
  }

  /** @param {import("./types.js").Mark[]} marks They take the place of the earlier ones. */
  setMarks(marks) {
    this.#keepingTheView(() => this.#replaceMarks(marks));
  }

  /** @param {import("./types.js").Mark[]} marks */
  #replaceMarks(marks) {
    this.#unmarkers.splice(0).forEach((unmark) => unmark());
    for (const { place, message } of marks) {
      const file = this.#documents.get(place.file);
      const line = place.line - 1;
      if (!file || line < 0 || line >= file.lineCount()) {
        continue;
      }
      const handle = file.addLineClass(line, "wrap", "guilty");
      const words = node("p.line-note", ...prose(message));
      const note = message ? file.addLineWidget(line, words) : null;
      const start = Math.min(place.column ?? 0, Math.max(handle.text.length - 1, 0));
      const [token = ""] = /^\w+|./u.exec(handle.text.slice(start)) ?? [];
      const size = place.column === null ? 0 : token.length;
      const range = [start, start + size].map((ch) => ({ line, ch }));
      const word = file.markText(...range, { className: "guilty-word" });
      this.#unmarkers.push(() => {
        file.removeLineClass(handle, "wrap", "guilty");
        note?.clear();
        word.clear();
      });
    }
  }

  /**
   * @param {import("./types.js").Place} place Line 0 stands for the file as a whole.
   * @param {{withCursor: boolean}} options
   */
  reveal({ file, line, column }, { withCursor }) {
    this.open(file);
    if (file === this.current && line > 0) {
      const position = this.#view.clipPos({ line: line - 1, ch: column ?? 0 });
      if (withCursor) {
        this.#view.setCursor(position);
      }
      this.#view.scrollIntoView(position, this.#view.getScrollInfo().clientHeight * 0.4);
    }
    if (withCursor) {
      this.focus();
    }
  }

  focus() {
    this.#view.focus();
  }

  /** @param {boolean} locked */
  setLocked(locked) {
    if (this.#view.getOption("readOnly") !== locked) {
      this.#view.setOption("readOnly", locked);
    }
  }

  /** The open file, and the lines of it that are selected, or else all. They count from 1. */
  selection() {
    const [start, end] = [this.#view.getCursor("from"), this.#view.getCursor("to")];
    const lines = this.#view.somethingSelected()
      ? { from: start.line + 1, to: end.line + (end.ch > 0 ? 1 : 0) }
      : { from: 1, to: this.#view.lineCount() };
    return { text: this.#view.getValue(), ...lines };
  }
}

/**
 * Code to look at, in the largest type at which all of it fits into `parent`.
 * @param {HTMLElement} parent
 * @param {string} text
 */
export function showFitted(parent, text) {
  const [largest, smallest] = [4, 1.6]; // In hundredths of the screen's height.
  parent.replaceChildren();
  const view = CodeMirror(parent, {
    value: text,
    mode: CPP,
    readOnly: "nocursor",
    lineNumbers: true,
    lineWrapping: true,
    viewportMargin: Infinity,
  });
  for (let size = largest; size >= smallest; size *= 0.93) {
    parent.style.fontSize = `${size}vh`;
    view.refresh();
    if (parent.scrollHeight <= parent.clientHeight) {
      break;
    }
  }
}
