// Runs `fenkit classroom` on the loopback address. The program's path is in FENKIT.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

export const fenkit = process.env.FENKIT ?? assert.fail("Set FENKIT to the program's path.");

/** @param {string} name */
export function solution(name) {
  return readFileSync(new URL(`../../../solutions/${name}`, import.meta.url), "utf8");
}

/**
 * The reference, with one edit to ChessGame.cpp.
 * @param {string} before
 * @param {string} after
 */
export function solutionWith(before = "", after = "") {
  assert.ok(solution("ChessGame.cpp").includes(before), before);
  return {
    "ChessGame.cpp": solution("ChessGame.cpp").replace(before, () => after),
    "InvalidFenException.cpp": solution("InvalidFenException.cpp"),
  };
}

/**
 * @param {string} folder
 * @param {string[]} [flags]
 * @param {string[]} [prefix] A command that runs the program.
 */
export async function startRoom(folder, flags = ["--port", "0"], prefix = []) {
  const [program, ...words] = [...prefix, fenkit, "classroom", "--out", folder, ...flags];
  const child = spawn(program, words);
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const exited = once(child, "exit");
  const [first] = await Promise.race([once(child.stdout, "data"), exited]);
  const [, url, code, teacherLink] =
    /^Students: (\S+) +code: (\S+)\nTeacher: +(\S+)\n$/.exec(first) ?? assert.fail(said);

  const ask = async (route, token, body) => {
    const response = await fetch(`${url}api/${route}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    assert.equal(response.status, 200, await response.clone().text());
    return response.json();
  };
  return {
    url,
    code,
    teacherLink,
    port: new URL(url).port,
    ask,
    join: async (name) => (await ask("join", "", { code, name })).token,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await exited)[1];
    },
  };
}
