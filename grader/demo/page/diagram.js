// The chess diagram: pieces and highlights on top of board.svg.
import { byId } from "./dom.js";

/** @import { Board, Cell, Step } from "./types.js" */

const SQUARE_SIZE = 100;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element;
}

const boardPicture = /** @type {SVGElement} */ (byId("diagram").querySelector("svg"));
const squaresLayer = boardPicture.appendChild(shape("g", {}));

/**
 * @param {number} square
 * @param {Cell | undefined} cell
 * @param {Step} step
 * @returns {SVGElement[]}
 */
function shapesOn(square, cell, step) {
  const whole = { width: SQUARE_SIZE, height: SQUARE_SIZE };
  const order = step.squares.indexOf(square);
  const isUnfolded = square < (step.squaresUnfolded ?? Infinity);
  const shapes = [];
  if (order >= 0) {
    const kind = step.mood === "thrown" ? "wrong" : "lit";
    shapes.push(shape("rect", { class: kind, x: 3, y: 3, width: 94, height: 94 }));
  } else if (!cell || !isUnfolded) {
    shapes.push(shape("rect", { class: "blank", ...whole }));
  }
  if (!cell || !isUnfolded) {
    return shapes;
  }
  if (cell.piece) {
    shapes.push(shape("use", { href: `#${cell.piece.replace(" ", "-")}` }));
  } else if (cell.symbol === "?") {
    const mark = shape("text", { class: "unknown", x: 50, y: 77 });
    mark.textContent = "?";
    shapes.push(mark);
  } else if (order >= 0 && step.squaresUnfolded !== null) {
    const dot = shape("circle", { class: "dot", cx: 50, cy: 50, r: 11 });
    dot.style.setProperty("--order", String(order));
    shapes.push(dot);
  }
  return shapes;
}

/** @param {number} square */
function nameOfSquare(square) {
  return "abcdefgh"[square % 8] + (8 - Math.floor(square / 8));
}

/**
 * @param {Board} board
 * @param {Step} step
 */
export function drawDiagram(board, step) {
  const cells = new Map(board.cells.map((cell) => [cell.square, cell]));
  const squares = Array.from({ length: 64 }, (_, square) => {
    const [x, y] = [square % 8, Math.floor(square / 8)].map((place) => place * SQUARE_SIZE);
    const group = shape("g", {
      transform: `translate(${x} ${y})`,
      "data-square": nameOfSquare(square),
    });
    group.append(...shapesOn(square, cells.get(square), step));
    return group;
  });
  squaresLayer.replaceChildren(...squares);
  const pieces = board.cells
    .filter((cell) => cell.piece)
    .map((cell) => `${cell.piece} on ${nameOfSquare(cell.square)}`);
  boardPicture.setAttribute("aria-label", `Chess diagram: ${pieces.join(", ") || "no pieces"}`);
}
