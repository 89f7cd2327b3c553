// The room on the projector. Its key opens nothing that has a name in it.
import { counted, node, part, prose } from "../shared/elements.js";
import { showLines } from "./editor.js";
import { Server, asRefusal, keepLooking } from "./server.js";
import { qrCode, setText } from "./widgets.js";

const server = new Server("projector");
let shownSummary = "";
let shownCode = "";

/** @param {import("./types.js").Summary} summary */
function showSteps({ unchecked, unbuilt, steps, done }) {
  const rows = [
    { name: "no check yet", students: unchecked, kind: ".aside" },
    { name: "does not compile", students: unbuilt, kind: ".aside" },
    ...steps.map((step) => ({ ...step, kind: "" })),
    { name: "done", students: done, kind: ".finished" },
  ];
  const most = Math.max(...rows.map(({ students }) => students), 1);
  const items = rows.map(({ name, students, kind }) => {
    const bar = node("span.length");
    bar.style.width = `${(85 * students) / most}%`;
    const amount = node("span.amount", bar, node("b", students || ""));
    return node(`li${kind}`, node("span", name), amount);
  });
  part("steps").replaceChildren(...items);
}

/** @param {import("./types.js").Obstacle} obstacle */
function obstacleItem({ students, step, explanation, input }) {
  return node(
    "li",
    node("h3", counted(students, "student"), node("span.soft", ` · ${step || "does not compile"}`)),
    input && node("pre", input),
    node("p", ...prose(explanation)),
  );
}

/** @param {import("./types.js").Summary} summary */
function showSummary(summary) {
  const { title, url, code, qr, closed, students, obstacles, shown } = summary;
  part("room").hidden = false;
  part("room").classList.toggle("waiting", summary.unchecked === students && !shown && !closed);
  part("url").textContent = url.replace(/\/$/, "");
  part("code").textContent = code;
  part("invitation").hidden = part("qr").hidden = closed;
  part("closed").hidden = !closed;
  part("qr").replaceChildren(qrCode(qr));
  part("count").textContent = `${title} · ${counted(students, "student")}`;
  showSteps(summary);
  const items = obstacles.map(obstacleItem);
  part("obstacles").replaceChildren(...(items.length > 0 ? items : [node("li.soft", "None.")]));
  part("progress").hidden = part("mistakes").hidden = shown !== null;
  part("shown").hidden = shown === null;
  // Drawing the code again would undo the teacher's scrolling.
  if (shown && JSON.stringify(shown) !== shownCode) {
    part("shown").style.setProperty("--lines", String(shown.length));
    showLines(part("shown"), shown);
  }
  shownCode = JSON.stringify(shown);
}

async function look() {
  try {
    const summary = await server.ask("projector");
    server.remember();
    if (JSON.stringify(summary) !== shownSummary) {
      shownSummary = JSON.stringify(summary);
      showSummary(summary);
    }
    setText(part("trouble"), "");
  } catch (error) {
    setText(part("trouble"), `${asRefusal(error).message} What you see is not live.`);
  }
}

keepLooking(look, () => 1);
