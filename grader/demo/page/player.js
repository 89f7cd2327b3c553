// A row of boards, and the place in them that the class has reached.

/** @import { Board } from "./types.js" */

export class Player {
  boardIndex = 0;
  stepIndex = 0;
  /** @type {Set<Board>} The boards whose answers the class has seen. */
  answered = new Set();

  /**
   * @param {Board[]} boards
   * @param {boolean} guessesFirst Whether a board opens at its question or at its answer.
   */
  constructor(boards, guessesFirst) {
    this.boards = boards;
    this.guessesFirst = guessesFirst;
    this.open(0);
  }

  get board() {
    return this.boards[this.boardIndex];
  }

  get step() {
    return this.board.steps[this.stepIndex];
  }

  get isAtAnswer() {
    return this.stepIndex === this.board.steps.length - 1;
  }

  /** @param {number} index */
  goTo(index) {
    this.stepIndex = Math.max(0, Math.min(index, this.board.steps.length - 1));
    if (this.isAtAnswer) {
      this.answered.add(this.board);
    }
  }

  /** @param {number} index Nothing happens if there is no such board. */
  open(index) {
    if (this.boards[index]) {
      this.boardIndex = index;
      this.goTo(this.guessesFirst ? 0 : Infinity);
    }
  }

  /** @param {Board} board Becomes the only one. */
  load(board) {
    this.boards = [board];
    this.answered.clear();
    this.open(0);
  }

  toggleGuessing() {
    this.guessesFirst = !this.guessesFirst;
    this.open(this.boardIndex);
  }

  /**
   * Past either end it goes on to the next board, so that a clicker alone can run the lesson.
   * @param {1 | -1} direction
   * @param {boolean} byStage
   */
  move(direction, byStage) {
    const { steps } = this.board;
    let index = this.stepIndex + direction;
    while (byStage && steps[index] && !steps[index].startsStage) {
      index += direction;
    }
    if (steps[index]) {
      this.goTo(index);
    } else if (this.boards[this.boardIndex + direction]) {
      this.open(this.boardIndex + direction);
      if (direction < 0 && this.answered.has(this.board)) {
        this.goTo(Infinity);
      }
    }
  }
}
