// The demo from outside: its arguments, its exit codes and its server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { after, before, describe, it } from "node:test";
import { runDemo, startDemo, startServer } from "./demo_program.mjs";

const ENDING = "6k1/8/8/8/8/8/7P/6K1";

describe("the command", () => {
  it("takes a FEN whole, in parts or on stdin", () => {
    const whole = runDemo(["show", `${ENDING} b - -`]);
    assert.deepEqual([whole.status, whole.stderr], [0, ""]);
    assert.match(whole.stdout, /^\. \. \. \. \. \. k \.\n(.+\n){10}$/);
    for (const args of [
      [ENDING, "b", "-", "-"],
      [ENDING, "--style", "board", "b", "-", "-", "0", "1"],
      ["--", ENDING, "b", "-", "-"],
      [`[FEN "${ENDING} b - -"]`],
      ["[FEN", `${ENDING} b - -]`],
    ]) {
      assert.equal(runDemo(["show", ...args]).stdout, whole.stdout, args.join(" "));
    }
    const notepad = Buffer.from(`\uFEFF${ENDING} b - -\r\n`, "utf16le");
    assert.equal(runDemo(["show"], notepad).stdout, whole.stdout);
    assert.equal(runDemo(["show", "-"], notepad).stdout, whole.stdout);
  });

  it("answers a line while stdin is still open", async () => {
    const child = startDemo(["show", "--style", "pipes"]);
    child.stdin.write(`${ENDING}\n`);
    const [drawing] = await once(child.stdout, "data");
    child.stdin.end();
    assert.match(String(drawing), /^\| \| \| \| \| \| \|k\| \|\n/);
  });

  it("exits with 1 for a bad field, even one that looks like an option", () => {
    for (const castling of ["KK", "-K", "--"]) {
      const { status, stdout, stderr } = runDemo(["show", ENDING, "w", castling, "-"]);
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, /^.+\n.+\n {26}\^\n/);
    }
  });

  it("exits with 2 for a wrong call, and names the cause", () => {
    for (const [call, cause] of [
      ["show", "no FEN"],
      ["show --style ascii", "no style 'ascii'"],
      [`show ${ENDING} w - - --jsno`, "--jsno"],
      ["show -j", "-j"],
      ["demo --port 65536", "0 to 65535"],
      ["demo --port http", "0 to 65535"],
      ["demo --port 0 --save x", "excludes"],
      ["demo --save /dev/null/page.html", "Not a directory"],
      ["demo --save /dev/full", "No space left"],
      ["draw", "Usage"],
    ]) {
      const { status, stdout, stderr } = runDemo(call.split(" "));
      assert.deepEqual([status, stdout], [2, ""], call);
      assert.ok(stderr.includes(cause), stderr);
    }
  });

  it("calls itself fenkit in its help", () => {
    for (const command of ["show", "demo"]) {
      const { status, stdout } = runDemo([command, "--help"]);
      assert.equal(status, 0);
      assert.ok(stdout.includes(`Usage: fenkit ${command} `), stdout);
    }
  });

  it("prints one JSON record a line", () => {
    const input = `${ENDING}_w_-_-\n\n${ENDING} w - a9\n`;
    const { status, stdout, stderr } = runDemo(["show", "--json"], input);
    const [good, bad] = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.equal(status, 1);
    assert.deepEqual(good, {
      format: 1,
      line: 1,
      fen: `${ENDING} w - -`,
      valid: true,
      notes: ["Read each '_' as a space."],
      pieces: ENDING,
      active_color: "w",
      castling: "-",
      en_passant: "-",
      drawing: runDemo(["show", `${ENDING} w - -`]).stdout,
    });
    assert.deepEqual([bad.line, bad.valid, bad.drawing], [3, false, undefined]);
    assert.deepEqual(bad.error, {
      message: /^line 3: (.+)$/m.exec(stderr)?.[1],
      reason: "An en passant square is on rank 3 or 6, not '9'.",
      column: 27,
      length: 1,
    });
  });
});

describe("the server", () => {
  /** @type {Awaited<ReturnType<typeof startServer>>} */
  let server;
  before(async () => {
    server = await startServer();
  });
  after(() => server.stop());

  /** @param {Record<string, string>} headers */
  async function answerTo(headers, method = "POST", path = "board", body = "") {
    const sent = request(server.url + path, { method, headers });
    sent.end(body);
    const [response] = await once(sent, "response");
    sent.destroy();
    return response;
  }

  it("answers only to the names of this computer", async () => {
    for (const [Host, status] of Object.entries({
      "localhost:9000": 200,
      "127.0.0.1": 200,
      "school.example": 403,
      "localhost.school.example": 403,
      "127.0.0.1:80@school.example": 403,
    })) {
      assert.equal((await answerTo({ Host }, "GET", "")).statusCode, status, Host);
    }
  });

  it("refuses the page of another site", async () => {
    const from = (/** @type {string} */ Origin) => answerTo({ Origin, "Content-Length": "0" });
    assert.equal((await from(new URL(server.url).origin)).statusCode, 200);
    assert.equal((await from("http://school.example")).statusCode, 403);
  });

  it("refuses a request that is too large, however it is sent, and hangs up", async () => {
    for (const headers of [{ Connection: "keep-alive" }, { "Transfer-Encoding": "chunked" }]) {
      const large = await answerTo(headers, "POST", "board", " ".repeat(32769));
      assert.deepEqual([large.statusCode, large.headers.connection], [413, "close"]);
    }
    assert.equal((await answerTo({ "Content-Length": "9000000000" })).statusCode, 413);
    assert.equal((await answerTo({}, "GET", "x".repeat(33_000))).statusCode, 414);
    assert.equal((await answerTo({ Long: "x".repeat(33_000) }, "GET", "")).statusCode, 431);
  });

  it("says that a port is busy", () => {
    const { port } = new URL(server.url);
    const { status, stdout, stderr } = runDemo(["demo", "--port", port]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.ok(stderr.includes(`port ${port}: it is in use`), stderr);
  });
});
