// The shapes of what lesson.cpp and regex_lab.cpp write. Positions count code points.

/** @typedef {{start: number, end: number}} Span */
/** @typedef {"question" | "working" | "passed" | "thrown"} Mood */

/**
 * @typedef {object} Cell
 * @property {number} square From 0 for a8 to 63 for h1.
 * @property {string} symbol A piece letter, "." or "?".
 * @property {string | null} piece "white king"
 * @property {number} source The character of the FEN that it came from.
 */

/**
 * @typedef {object} Step
 * @property {Mood} mood
 * @property {string} title
 * @property {string} detail
 * @property {boolean} startsStage
 * @property {Span} focus
 * @property {number[]} squares
 * @property {number | null} field
 * @property {number} fieldsTaken
 * @property {number[]} passed
 * @property {number | null} squaresUnfolded
 * @property {number} printedLine
 * @property {Span} printedColumns
 */

/**
 * @typedef {object} Board
 * @property {boolean} isArt
 * @property {string} fen
 * @property {string[]} repairs
 * @property {string[]} oddities
 * @property {Span[]} fields
 * @property {Cell[]} cells
 * @property {string | null} error
 * @property {string[]} output
 * @property {Step[]} steps
 */

/** @typedef {{isLive: boolean, boards: Board[], firstTyped: Board}} Lesson */
/** @typedef {{text: string, isValid: boolean, match: Span | null}} Trial */

/**
 * @typedef {object} LabResult
 * @property {string} problem
 * @property {number | null} problemAt
 * @property {string} hint
 * @property {Trial[]} featured
 * @property {string[]} extraLeaks
 * @property {number} invalidCount
 * @property {number} leakCount
 */

export {};
