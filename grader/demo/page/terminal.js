// What the program has printed by a step.
import { byId, make, withMark } from "./dom.js";

/** @import { Board, Step } from "./types.js" */

const RULE_OF_DASHES = "-".repeat(29);

/**
 * @param {Board} board
 * @param {Step} step
 */
function boardLines(board, { printedLine, printedColumns }) {
  const lines = board.output.slice(0, printedLine).map((line) => make("div", "stdout", line));
  if (printedColumns.end > 0) {
    // The bar at the right edge comes with the last square of its rank.
    const line = board.output[printedLine];
    const endsRank = board.isArt && printedColumns.end >= line.length - 1;
    const end = endsRank ? line.length : printedColumns.end;
    lines.push(make("div", "stdout", ...withMark(line.slice(0, end), printedColumns)));
  }
  return lines;
}

/**
 * The client prints the FEN, then a board or an error, then a rule.
 * @param {Board} board
 * @param {Step} step
 */
export function drawTerminal(board, step) {
  const lines = boardLines(board, step);
  const isOver = step === board.steps.at(-1);
  if (isOver && board.error) {
    lines.push(make("div", "stderr", make("span", "stream", "stderr"), board.error));
  }
  if (!board.isArt) {
    lines.unshift(make("div", "stdout aside", board.fen || " "));
    if (isOver) {
      lines.push(make("div", "stdout aside", RULE_OF_DASHES));
    }
  } else if (lines.length === 0) {
    lines.push(make("div", "silence", "(nothing yet)"));
  }
  byId("program").textContent = board.isArt ? "ascii_art" : "ChessGameClient";
  byId("output").classList.toggle("art", board.isArt);
  byId("output").classList.toggle("refused", isOver && board.error !== null);
  byId("output").replaceChildren(...lines);
}
