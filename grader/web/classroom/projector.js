// The room on the projector. Its key opens nothing that has a name in it.
import { counted, node, part, prose } from "../shared/elements.js";
import { showFitted } from "./editor.js";
import { Server, asRefusal, keepLooking } from "./server.js";
import { qrCode, setText, whenChanged } from "./widgets.js";

/** @typedef {import("./types.js").Summary} Summary */

const server = new Server("projector");

/** @param {Pick<Summary, "unchecked" | "unbuilt" | "steps" | "done">} counts */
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

/** @param {import("./types.js").Obstacle[]} obstacles */
function showObstacles(obstacles) {
  const items = obstacles.map(obstacleItem);
  part("obstacles").replaceChildren(...(items.length > 0 ? items : [node("li.soft", "None.")]));
}

const updateSteps = whenChanged(showSteps);
const updateObstacles = whenChanged(showObstacles);
const updateQr = whenChanged((/** @type {string[]} */ qr) =>
  part("qr").replaceChildren(qrCode(qr)),
);
const updateCode = whenChanged((/** @type {{shown: string, space: number[]}} */ { shown }) =>
  showFitted(part("shown"), shown),
);

/** @param {Summary} summary */
function showSummary(summary) {
  const { title, url, code, qr, closed, students, obstacles, shown } = summary;
  const { unchecked, unbuilt, steps, done } = summary;
  part("room").hidden = false;
  part("room").classList.toggle("waiting", unchecked === students && !shown && !closed);
  setText(part("url"), url.replace(/\/$/, ""));
  setText(part("code"), code);
  setText(part("count"), `${title} · ${counted(students, "student")}`);
  part("invitation").hidden = part("qr").hidden = closed;
  part("closed").hidden = !closed;
  part("progress").hidden = part("mistakes").hidden = shown !== "";
  part("shown").hidden = shown === "";
  updateQr(qr);
  updateSteps({ unchecked, unbuilt, steps, done });
  updateObstacles(obstacles);
  updateCode({ shown, space: [part("shown").offsetWidth, part("shown").offsetHeight] });
}

async function look() {
  try {
    const summary = await server.ask("projector");
    server.remember();
    setText(part("trouble"), "");
    showSummary(summary);
  } catch (error) {
    setText(part("trouble"), `${asRefusal(error).message} What you see is not live.`);
  }
}

keepLooking(look, () => 1);
