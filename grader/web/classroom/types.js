// What the server sends. src/instructor/classroom/page_data.cpp and the routes make it.

/**
 * @typedef {object} Assignment
 * @property {string} title
 * @property {number} max_score
 * @property {string[]} files
 * @property {Step[]} steps
 * @property {boolean} runs
 * @property {boolean} has_hints
 * @property {boolean} has_warm_ups
 * @property {boolean} is_warm_ups
 * @property {Record<string, string>} pages HTML, by the name of its Markdown file.
 * @property {Record<string, string>} given
 *
 * @typedef {object} Step
 * @property {string} name
 * @property {number} points
 * @property {boolean} extra_credit
 * @property {boolean} scored_later
 * @property {string} file
 *
 * @typedef {object} SavedWork
 * @property {string} id
 * @property {string} name
 * @property {Record<string, string>} files
 * @property {Record<string, string>} hashes
 * @property {string} version
 * @property {Verdict | null} verdict
 * @property {Record<string, {hints: string[], total: number}>} hints Those that were read, by step.
 *
 * @typedef {object} SaveAnswer
 * @property {string} version
 * @property {Record<string, string>} hashes
 * @property {Record<string, number>} clashes By file, the copy that an edit of older text became.
 *
 * @typedef {{version: string, closed: boolean, place: number | null, slow: boolean}} Status
 *
 * @typedef {object} Copy An earlier version of some files.
 * @property {number} id
 * @property {number} time
 * @property {"checked" | "edited" | "replaced" | "clashed"} reason
 * @property {number | null} score If it was checked, and compiled.
 * @property {string[]} files
 *
 * @typedef {object} Verdict
 * @property {string} version Of the work that it is about.
 * @property {string} status
 * @property {string} message
 * @property {number} score
 * @property {number} extra_credit
 * @property {BuildError | null} error The first one, if it does not compile.
 * @property {{file: string, first_line: number, last_line: number}[]} set_aside What was left out,
 *     so that the rest could be checked.
 * @property {StepResult[]} steps
 * @property {string | null} next
 * @property {string[]} notes
 *
 * @typedef {object} StepResult
 * @property {string} name
 * @property {"passed" | "failed" | "skipped"} status
 * @property {number} score
 * @property {boolean} [not_started] Its code is still the stub's.
 * @property {string} working How the score follows from the cases.
 * @property {string} summary
 * @property {BuildError | null} error
 * @property {Failure[]} failures
 *
 * @typedef {{place: Place | null, message: string, cause: string, full_text: string}} BuildError
 * @typedef {{file: string, line: number, column: number | null, text: string}} Place
 * @typedef {{place: Place, message: string}} Mark
 * @typedef {{version: string, conclusion: string, marks: Mark[]}} Finding
 * @typedef {{version: string, output: string, trouble: StepResult | null}} Trial
 *
 * @typedef {object} Failure
 * @property {string[]} input Before, in and after the part that matters.
 * @property {Difference | null} difference
 * @property {boolean} only_after_others
 * @property {string} problem
 * @property {Place | null} place
 * @property {string} rule
 * @property {string} cause
 *
 * @typedef {object} Difference
 * @property {string} channel
 * @property {number} line
 * @property {boolean} cut
 * @property {string[]} before
 * @property {string[]} expected
 * @property {string[]} actual
 * @property {number} more_expected
 * @property {number} more_actual
 * @property {string} description
 *
 * @typedef {object} Student
 * @property {string} id
 * @property {string} name
 * @property {boolean} checked
 * @property {boolean} compiles
 * @property {string} step Empty once every required step passes.
 * @property {number} score
 * @property {number} since When they last got further, in seconds.
 * @property {number} checks_since
 * @property {string} mistake
 * @property {number} last_seen
 * @property {boolean} needs_link Their account was damaged, so no link opens their work.
 *
 * @typedef {object} Overview
 * @property {string} url
 * @property {string} code
 * @property {string} projector_key
 * @property {boolean} closed
 * @property {number} now
 * @property {number} waiting
 * @property {{id: string, text: string} | null} shown The projected code, and whose it is.
 * @property {string[]} absent
 * @property {Student[]} students
 *
 * @typedef {object} Obstacle
 * @property {number} students
 * @property {string} step
 * @property {string} mistake
 * @property {string} explanation
 * @property {string} input
 *
 * @typedef {object} Summary
 * @property {string} title
 * @property {string} url
 * @property {string} code
 * @property {string[]} qr
 * @property {boolean} closed
 * @property {number} students
 * @property {number} unchecked
 * @property {number} unbuilt
 * @property {number} done
 * @property {{name: string, students: number}[]} steps
 * @property {Obstacle[]} obstacles
 * @property {string} shown Code that the teacher has chosen, if any.
 */

export {};
