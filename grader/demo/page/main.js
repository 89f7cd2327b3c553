// Ties the screens to the keyboard.
import { Asker, drawTrouble, WAITING } from "./asker.js";
import { all, byId, make, onChoice, press } from "./dom.js";
import { keep, recall } from "./kept.js";
import { LAB_KEYS, labAsker, runLab } from "./lab.js";
import { Player } from "./player.js";
import { drawStage } from "./stage.js";
import { onTouch } from "./touch.js";

/** @import { Board, Lesson } from "./types.js" */

/** @type {Lesson} */
const lesson = JSON.parse(byId("lesson").textContent ?? "");
const samples = new Player(lesson.boards, recall("samplesGuess") !== "false");
const typed = new Player([lesson.firstTyped], recall("typedGuess") === "true");
const fenBox = /** @type {HTMLInputElement} */ (byId("fen-box"));
const help = /** @type {HTMLDialogElement} */ (byId("help"));
let view = "samples";
let startsAtQuestion = false; // Enter in the box can come before the answer to the last letter.

// The sample boards have numbers, and the ASCII-art boards letters.
const firstArt = lesson.boards.findIndex((board) => board.isArt);
const labels = lesson.boards.map((board, i) =>
  board.isArt ? String.fromCharCode("A".charCodeAt(0) + i - firstArt) : String(i + 1),
);

function player() {
  return view === "typed" ? typed : samples;
}

function draw() {
  for (const element of all("[data-in]")) {
    element.hidden = !element.dataset.in?.split(" ").includes(view);
  }
  press("view", view);
  press("board", labels[samples.boardIndex]);
  all("[data-board]").forEach((button, i) => {
    if (samples.answered.has(lesson.boards[i])) {
      button.dataset.mood = lesson.boards[i].error ? "thrown" : "passed";
    }
  });
  const { board, step, guessesFirst, isAtAnswer } = player();
  byId("guessing").textContent = `Guess first: ${guessesFirst ? "on" : "off"}`;
  byId("enter-does").textContent = isAtAnswer ? "Start again" : "Answer";
  const isDark = document.documentElement.classList.contains("dark");
  byId("shade").textContent = isDark ? "Light" : "Dark";
  drawTrouble({ typed: boardAsker, lab: labAsker }[view]);
  if (view !== "lab") {
    drawStage(board, step);
    // On a phone the page scrolls, and the newest line may lie under the buttons at its foot.
    if (document.activeElement !== fenBox) {
      const hasPrinted = step.printedLine > 0 || isAtAnswer;
      (hasPrinted ? byId("terminal") : document.body).scrollIntoView({
        block: hasPrinted ? "nearest" : "start",
      });
    }
  }
  keep({ view, isDark, samplesGuess: samples.guessesFirst, typedGuess: typed.guessesFirst });
}

const boardAsker = new Asker(fenBox, (/** @type {Board} */ board) => {
  typed.load(board);
  if (startsAtQuestion) {
    typed.goTo(0);
  }
  draw();
});

function askAboutFen() {
  startsAtQuestion = false;
  keep({ fen: fenBox.value });
  boardAsker.ask("board", fenBox.value);
}

/** @param {string} name */
function openView(name) {
  view = name;
  draw();
  if (name === "typed") {
    fenBox.focus();
    fenBox.select();
    if (boardAsker.trouble) {
      askAboutFen();
    }
  } else if (name === "lab") {
    runLab();
  }
}

/** @param {number} index */
function openSample(index) {
  samples.open(index);
  openView("samples");
}

/** @type {Record<string, () => void>} */
const STEP_KEYS = {
  ArrowRight: () => player().move(1, false),
  " ": () => player().move(1, false),
  PageDown: () => player().move(1, false),
  ArrowLeft: () => player().move(-1, false),
  PageUp: () => player().move(-1, false),
  ArrowDown: () => player().move(1, true),
  ArrowUp: () => player().move(-1, true),
  Enter: () => player().goTo(player().isAtAnswer ? 0 : Infinity),
  End: () => player().goTo(Infinity),
  Home: () => player().goTo(0),
  n: () => player().open(player().boardIndex + 1),
  p: () => player().open(player().boardIndex - 1),
  h: () => player().toggleGuessing(),
};

/** @type {Record<string, () => void>} */
const PAGE_KEYS = {
  ...Object.fromEntries(labels.map((label, i) => [label.toLowerCase(), () => openSample(i)])),
  ...(lesson.isLive && {
    s: () => openView("samples"),
    f: () => openView("typed"),
    r: () => openView("lab"),
  }),
  d: () => document.documentElement.classList.toggle("dark"),
  "?": () => help.showModal(),
};

/**
 * @param {string} key
 * @param {HTMLElement} box
 */
function actionInBox(key, box) {
  if (key === "Escape") {
    return () => box.blur();
  }
  if (box === fenBox && ["Enter", "PageDown"].includes(key)) {
    return () => {
      box.blur();
      startsAtQuestion = true;
      typed.goTo(0);
    };
  }
  return box === fenBox ? undefined : LAB_KEYS[key];
}

/** @param {string} key */
function actionFor(key) {
  return PAGE_KEYS[key] ?? (view === "lab" ? LAB_KEYS : STEP_KEYS)[key];
}

/** @param {() => void} action */
function act(action) {
  action();
  draw();
  const address = `#${labels[samples.boardIndex]}`;
  if (location.hash !== address) {
    history.replaceState(null, "", address);
  }
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const { target } = event;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const pressesButton = target instanceof HTMLButtonElement && ["Enter", " "].includes(key);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || pressesButton) {
    return;
  }
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  let action = isBox ? actionInBox(key, target) : actionFor(key);
  if (help.open) {
    action = key === "?" ? () => help.close() : undefined;
  }
  if (action) {
    event.preventDefault();
    act(action);
  }
}

function openAddressedBoard() {
  openSample(labels.indexOf(location.hash.slice(1).toUpperCase()));
}

for (const [i, label] of labels.entries()) {
  const { isArt } = lesson.boards[i];
  const button = byId("boards").appendChild(make("button", isArt ? "art" : "", label));
  button.dataset.board = label;
  button.title = `${isArt ? "ASCII-art" : "Sample"} board ${label}`;
}
fenBox.value = recall("fen") ?? lesson.firstTyped.fen;
document.documentElement.classList.toggle("dark", recall("isDark") === "true");
all(lesson.isLive ? "[data-saved]" : "[data-live]").forEach((element) => element.remove());

onChoice("view", openView);
onChoice("board", (label) => act(() => openSample(labels.indexOf(label))));
onChoice("key", (key) => act(actionFor(key)));
fenBox.addEventListener("input", askAboutFen);
onTouch(byId("stage"), (direction) => act(() => player().move(direction, false)));
help.addEventListener("click", () => help.close());
for (const box of all("input, textarea")) {
  box.addEventListener("focus", () => document.body.classList.add("typing"));
  box.addEventListener("blur", () => document.body.classList.remove("typing"));
}
document.addEventListener("keydown", handleKey);
window.addEventListener("hashchange", openAddressedBoard);
window.addEventListener("resize", draw);
document.addEventListener("trouble", draw);

const keptView = recall("view");
openAddressedBoard();
if (lesson.isLive && fenBox.value !== lesson.firstTyped.fen) {
  boardAsker.trouble = WAITING; // The board at hand is not that of the box.
  askAboutFen();
}
openView((lesson.isLive && keptView) || "samples");
