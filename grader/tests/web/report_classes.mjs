// Grades the classes that the report is tested on. Every name in them is invented.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const fenkit = process.env.FENKIT ?? assert.fail("Set FENKIT to the program's path.");
const REQUIRED = ["ChessGame", "InvalidFenException"].flatMap((n) => [`${n}.cpp`, `${n}.hpp`]);

export const MARKUP = "</script><img src=x onerror=alert(1)><!--";
export const LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh";
export const CROWD = 60;

const filesIn = (folder) =>
  Object.fromEntries(
    REQUIRED.map((name) => [
      name,
      readFileSync(new URL(`../../../${folder}/${name}`, import.meta.url), "utf8"),
    ]),
  );
const right = filesIn("solutions");
const withGame = (source) => ({ ...right, "ChessGame.cpp": source });
const withFunction = (body) =>
  withGame(`${right["ChessGame.cpp"]}\nvoid spare(std::string text) {\n  ${body}\n}\n`);

const MANY_FAULTS = `#include "ChessGame.hpp"
#include <boost/regex.hpp>
#include <iostream>
#include "InvalidFenException.hpp"
#include "Scanner.hpp"
ChessGame::ChessGame(const std::string& fen) {
  Scanner fields(fen);
  pieces = fields.next();
  activeColor = fields.next()[0];
  castlingOptions = fields.next();
  enPassant = fields.next();
  if (!boost::regex_match(castlingOptions, boost::regex("-|[KQkq]+"))) {
    throw InvalidFenException("No.");
  }
  if (!boost::regex_search(enPassant, boost::regex("-|[a-h][1-8]"))) {
    throw new InvalidFenException("No.");
  }
}
void ChessGame::printBoard() const {
  std::cout << pieces << std::endl; // ${"A line that is wider than paper. ".repeat(5)}Its end.
}
// The last line of the file.
`;

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** @param {[string, Record<string, string>, boolean?][]} students "Last, First", files, late. */
function gradeCanvasClass(folder, students, flags) {
  let gradebook = "Student,ID,SIS Login ID,Section,Chess (7)\nPoints Possible,,,,20\n";
  students.forEach(([name, files, isLate], index) => {
    const id = 101 + index;
    const account = name.toLowerCase().replace(/[, -]/g, "") + (isLate ? "_LATE" : "");
    gradebook += `"${name}",${id},login${id}x,${index % 2 ? "Tuesday" : "Friday"},\n`;
    Object.entries(files).forEach(([file, text], number) =>
      write(join(folder, "download", `${account}_${id}_${id}${number}_${file}`), text),
    );
  });
  write(join(folder, "book.csv"), gradebook);
  return gradeAgain(folder, flags);
}

/** Runs `grade-class` on a class that is in `folder`. */
export function gradeAgain(folder, flags) {
  const call = ["grade-class", "download", "--out", "graded", "--gradebook", "book.csv", ...flags];
  execFileSync(fenkit, call, { cwd: folder, stdio: "pipe" });
  const { submissions } = JSON.parse(readFileSync(join(folder, "graded/results.json"), "utf8"));
  return { url: pathToFileURL(join(folder, "graded/report.html")).href, submissions };
}

export function gradeMixedClass(folder) {
  const policy = "format = 2\nlate_percent_per_day = 10\ndays_late_if_unknown = 1\n";
  write(join(folder, "policy.toml"), policy);
  write(join(folder, "changes.csv"), "id,add,comment\n101,2.5,Neat comments\n");
  for (const [name, text] of Object.entries(withFunction("var count = 1;"))) {
    write(join(folder, "last-term/olduser", name), text);
  }
  const wrongArt = { "ascii_art.cpp": "int main() { return 0; }\n" };
  const students = [
    ["Marsh, Faye", withGame(MANY_FAULTS), true],
    ["Smith, John", withFunction("text.toUpperCase();")],
    ["Smith, John", withFunction("text.isEmpty();")],
    ["Núñez, José", withFunction("var size = 1;")],
    ["Vik, Una", { ...withFunction("std::vector<int> all;\n  all.add(1);"), ...wrongArt }],
    ["Ahmed, Fred", filesIn("exercises")],
    ["Baker, Ed", { "ChessGame.java": "" }],
    ["<b>Zed", withGame(`#error ${MARKUP}\n`)],
    [`${LONG_NAME}, Anna`, right],
    [`${LONG_NAME}, Anne`, right],
    ...Array.from({ length: CROWD }, (_, index) => [`Crowd${index + 10}, Kim`, right]),
  ];
  const flags = "--policy policy.toml --adjustments changes.csv --earlier last-term --no-mend";
  return gradeCanvasClass(folder, students, flags.split(" "));
}

export function gradeClassThatDoesNotCompile(folder) {
  const slip = withGame(right["ChessGame.cpp"].replace("ranks.next());", "ranks.next())"));
  return gradeCanvasClass(folder, [["Ito, Ren", slip], ["Oak, Sam", slip]], []);
}

/** Ids run from 101, and the odd ones meet on Friday. The work of 102 counts for 105. */
export function gradeClassToMark(folder) {
  write(join(folder, "graded/policy.toml"), "format = 2\n[by_hand]\nstyle = 10\ndesign = 10\n");
  write(join(folder, "graded/adjustments.csv"), "id,set,same_as\n105,,102\n106,70,\n");
  const students = [
    ["Lee, Ann B", right],
    ["Lee, Ann", right],
    ["-Roe, Cy", withFunction("int unused = 1;")],
    ["Nobody, Di", {}],
    ["Fox, Ed", filesIn("exercises")],
    ["Java, Flo", { "a`b`c.java": "" }],
  ];
  return gradeCanvasClass(folder, students, []);
}

export function gradeSampleClass(folder) {
  const script = fileURLToPath(new URL("../../scripts/sample-class", import.meta.url));
  execFileSync(script, [folder], { stdio: "pipe" });
  return pathToFileURL(join(folder, "graded/report.html")).href;
}
