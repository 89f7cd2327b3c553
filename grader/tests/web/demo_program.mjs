// Runs the built demo, whose path is in FENKIT_DEMO.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

const program = process.env.FENKIT_DEMO ?? assert.fail("Set FENKIT_DEMO to fenkit-demo's path.");

/**
 * @param {string[]} args
 * @param {string | Buffer} [input]
 */
export function runDemo(args, input = "") {
  return spawnSync(program, args, { input, encoding: "utf8", timeout: 60_000 });
}

/** @param {string[]} args */
export function startDemo(args) {
  return spawn(program, args, { stdio: ["pipe", "pipe", "ignore"] });
}

/** @param {string} [port] */
export async function startServer(port = "0") {
  const child = startDemo(["demo", "--port", port]);
  const exited = once(child, "exit");
  const [first] = await Promise.race([once(child.stdout, "data"), exited]);
  assert.match(String(first), /^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  const stop = async () => {
    child.kill();
    await exited;
  };
  const signal = (/** @type {NodeJS.Signals} */ name) => child.kill(name);
  return { url: String(first).trim(), stop, signal };
}
