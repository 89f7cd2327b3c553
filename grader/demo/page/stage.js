// Draws one step of one board.
import { drawDiagram } from "./diagram.js";
import { byId, covers, make, shrinkToFit, withMark } from "./dom.js";
import { drawTerminal } from "./terminal.js";

/** @import { Board, Step } from "./types.js" */

const FIELD_NAMES = ["pieces", "activeColor", "castlingOptions", "enPassant"];
const LONGEST_STRIP = 100;
const LONGEST_NOTES_BESIDE_FIELDS = 150;

/**
 * @param {Board} board
 * @param {Step} step
 * @param {number} position
 */
function classOfCharacter(board, step, position) {
  const isTaken = board.fields.slice(0, step.fieldsTaken).some((span) => covers(span, position));
  const progress = isTaken ? "taken" : "waiting";
  if (covers(step.focus, position)) {
    return step.mood === "thrown" ? "wrong" : `lit ${isTaken ? progress : ""}`;
  }
  return step.mood === "question" ? "" : progress;
}

/**
 * @param {Board} board
 * @param {Step} step
 */
function drawFen(board, step) {
  // Two places after the end are kept for the marker of a missing field, on every board, so
  // that the FEN neither moves when the marker comes nor gives the answer away.
  const characters = [...board.fen, " ", " "];
  const isLong = characters.length > LONGEST_STRIP;
  const start = isLong ? Math.max(0, step.focus.start - LONGEST_STRIP * 0.75) : 0;
  const shown = characters
    .slice(start, start + LONGEST_STRIP)
    .map((character, i) => make("span", classOfCharacter(board, step, start + i), character));
  const isCut = start + LONGEST_STRIP < characters.length;
  byId("fen").replaceChildren(start > 0 ? "…" : "", ...shown, isCut ? "…" : "");
}

/**
 * @param {Board} board
 * @param {Step} step
 * @param {number} field
 */
function fieldCard(board, step, field) {
  const isTaken = field < step.fieldsTaken;
  const span = board.fields[field];
  const value = isTaken ? [...board.fen].slice(span.start, span.end).join("") : "";
  let [mood, verdict] = step.passed.includes(field) ? ["passed", "pass"] : ["working", ""];
  if (step.mood === "thrown" && step.field === field) {
    [mood, verdict] = ["thrown", isTaken ? "throw" : "missing"];
  }
  const card = make(
    "li",
    "",
    make("span", "name", FIELD_NAMES[field]),
    make("span", "value", value),
    make("span", "verdict", ...(verdict ? [make("span", "word", verdict)] : [])),
  );
  card.dataset.mood = mood;
  card.classList.toggle("empty", !isTaken);
  card.classList.toggle("current", step.field === field);
  return card;
}

/**
 * The ASCII-art program has one field, so its cards are the ranks, each beside its row.
 * @param {Board} board
 * @param {Step} step
 */
function rankCards(board, step) {
  const ranks = board.fen.slice(0, board.fields[0].end).split("/");
  let start = 0;
  return ranks.map((rank, row) => {
    const isReached = row < step.printedLine || Math.floor(step.squares[0] / 8) === row;
    const isCurrent = isReached && row === step.printedLine;
    const lit = { start: step.focus.start - start, end: step.focus.end - start };
    const text = isCurrent ? withMark(rank, lit) : [isReached ? rank : ""];
    const card = make("li", "rank", make("span", "value", ...text));
    card.dataset.mood = "working";
    card.classList.toggle("empty", !isReached);
    card.classList.toggle("current", isCurrent);
    start += rank.length + 1;
    return card;
  });
}

/**
 * @param {Board} board
 * @param {Step} step
 */
export function drawStage(board, step) {
  drawFen(board, step);
  byId("caption").dataset.mood = step.mood;
  byId("title").textContent = step.title;
  byId("detail").textContent = step.detail;
  drawDiagram(board, step);
  drawTerminal(board, step);

  const cards = board.isArt
    ? rankCards(board, step)
    : FIELD_NAMES.map((_, field) => fieldCard(board, step, field));
  byId("fields").replaceChildren(...cards);
  byId("fields").classList.toggle("ranks", board.isArt);
  // An oddity would tell the class that the FEN is valid.
  const notes = [...board.repairs, ...(step === board.steps.at(-1) ? board.oddities : [])];
  byId("notes").replaceChildren(...notes.map((note) => make("li", "", note)));
  byId("fields").classList.toggle("compact", notes.length > 1);
  byId("stage").classList.toggle("crowded", notes.join("").length > LONGEST_NOTES_BESIDE_FIELDS);
  ["fen", "caption", "notes"].map(byId).forEach(shrinkToFit);
}
