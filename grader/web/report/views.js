// The address says what is shown: the class, one student, or a set of copies. So Back works.
import { comparison } from "./copies.js";
import { report } from "./data.js";
import { part } from "../shared/elements.js";
import { labelOf } from "./names.js";
import { studentView } from "./student.js";

/** Where the class's view was left. */
let left = { top: 0, focus: document.activeElement };

/** @returns {[string, Node[]] | undefined} The heading and the body. */
function addressedView() {
  const [kind, key] = location.hash.slice(1).split("/");
  const student = report.students.find((each) => encodeURIComponent(each.key) === key);
  const set = report.copies[Number(key) - 1];
  if (kind === "student" && student) {
    return [labelOf(student), studentView(student)];
  }
  return kind === "copies" && set ? ["Side by side", comparison(set)] : undefined;
}

function showAddressedView() {
  const view = addressedView();
  const wasOpen = !part("detail").hidden;
  if (view && !wasOpen) {
    left = { top: scrollY, focus: document.activeElement };
  }
  part("overview").hidden = Boolean(view);
  part("detail").hidden = !view;
  document.title = `${report.title}: ${view?.[0] ?? "class report"}`;
  if (view) {
    part("detail-name").textContent = view[0];
    part("detail-body").replaceChildren(...view[1]);
    part("detail-name").focus();
    scrollTo(0, 0);
  } else if (wasOpen) {
    /** @type {HTMLElement | null} */ (left.focus)?.focus({ preventScroll: true });
    scrollTo(0, left.top);
  }
}

// A view that a link of this page opened has one to go back to; one from a bookmark has none.
function closeView() {
  if (history.state?.hasOpener) {
    history.back();
  } else {
    location.hash = "";
  }
}

export function startViews() {
  history.scrollRestoration = "manual";
  history.replaceState(history.state ?? { hasOpener: false }, "");
  addEventListener("hashchange", () => {
    history.replaceState(history.state ?? { hasOpener: true }, "");
    showAddressedView();
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !part("detail").hidden) {
      closeView();
    }
  });
  // The address says which view is shown, so the link must not change it.
  part("skip").addEventListener("click", (event) => {
    event.preventDefault();
    part(part("detail").hidden ? "students" : "detail-name").focus();
  });
  part("close").addEventListener("click", closeView);
  part("print").addEventListener("click", () => print());
  showAddressedView();
}
