// `fenkit classroom` as a command, and its server on the wire.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fenkit, solutionWith, startRoom } from "./classroom_program.mjs";

describe("fenkit classroom", () => {
  const folder = mkdtempSync(join(tmpdir(), "fenkit-classroom-"));
  let room;
  let token;
  let allHungUp;

  function refusal(flags, env = {}) {
    const call = ["classroom", "--out", join(folder, "other"), ...flags];
    const options = { encoding: "utf8", timeout: 60_000, env: { ...process.env, ...env } };
    const { status, stdout, stderr } = spawnSync(fenkit, call, options);
    assert.deepEqual([status, stdout], [2, ""]);
    return stderr;
  }

  /** Sends bytes as they are, and gives all of the answer. */
  async function exchange(head, body = "") {
    const socket = connect(room.port, "127.0.0.1");
    const bytes = [head.replace("\r\n", "\r\nHost: localhost\r\n"), "\r\n\r\n", body];
    socket.write(Buffer.concat(bytes.map((each) => Buffer.from(each))));
    return Buffer.concat(await socket.toArray()).toString();
  }
  const saving = (headers) =>
    `POST /api/save HTTP/1.1\r\nAuthorization: Bearer ${token}\r\n${headers}`;

  before(async () => {
    room = await startRoom(join(folder, "room"));
    token = await room.join("Ada");
  });
  after(async () => {
    await room?.stop();
    rmSync(folder, { recursive: true });
  });

  it("listens on loopback, and keeps its folder to its owner", () => {
    assert.match(room.teacherLink, /^http:\/\/127\.0\.0\.1:\d+\/teacher#key=[0-9a-f]{32}$/);
    assert.equal(statSync(join(folder, "room")).mode & 0o77, 0);
  });

  it("answers others while one address holds all the connections that it may", async () => {
    const options = { port: room.port, host: "127.0.0.1", localAddress: "127.0.0.2" };
    const silent = [];
    for (let i = 0; i < 1010; i++) {
      silent.push(connect(options).resume());
      await once(silent[i], "connect");
    }
    assert.equal((await room.ask("status", token)).closed, false);
    // Those past the limit are dropped at once, and the others after their silence.
    allHungUp = Promise.all(silent.map((socket) => socket.closed || once(socket, "close")));
  });

  it("names what keeps it from starting", () => {
    assert.match(refusal(["--port", room.port]), /it is in use/);
    assert.match(refusal(["--port", "65536"]), /--port: .*65536/);
    assert.match(refusal(["--port", "0", "--code", "?!"]), /--code takes/);
    assert.match(refusal(["--port", "0", "--no-sandbox"]), /not expected: --no-sandbox/);
    assert.match(refusal(["--port", "0"], { FENKIT_CODEMIRROR: folder }), /libjs-codemirror/);
  });

  it("does not start without a sandbox that hides the students' work", () => {
    writeFileSync(join(folder, "bwrap"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    // As root there is a sandbox without bubblewrap, unless others may read the folder.
    const open = join(folder, "other");
    mkdirSync(open, { recursive: true });
    [folder, open].forEach((each) => chmodSync(each, 0o755));
    const said = refusal(["--port", "0"], { PATH: `${folder}:${process.env.PATH}` });
    assert.match(said, /sandbox.*bubblewrap/s);
    assert.doesNotMatch(said, /--no-sandbox/);
  });

  it("refuses what is too large, however it is sent", async () => {
    const large = " ".repeat(4 << 20);
    const chunked = `${large.length.toString(16)}\r\n${large}\r\n0\r\n\r\n`;
    for (const [headers, body] of [
      [`Content-Length: ${large.length}`, large],
      ["Transfer-Encoding: chunked", chunked],
    ]) {
      token = await room.join(headers.slice(0, 12));
      assert.match(await exchange(saving(headers), body), /^HTTP\/1.1 413.*2 MB at most/s);
    }
    const anonymous = "POST /api/join HTTP/1.1\r\nContent-Length: 5000";
    assert.match(await exchange(anonymous, " ".repeat(5000)), /^HTTP\/1.1 413/);
    assert.match(await exchange(`GET / HTTP/1.1${"\r\nA: b".repeat(2000)}`), /^HTTP\/1.1 431/);
  });

  it("takes a body of any stated type, and sends each file once and whole", async () => {
    const body = JSON.stringify({ files: { "long.hpp": "/".repeat(20_000) } });
    const type = "Content-Type: application/x-www-form-urlencoded";
    const form = `${type}\r\nContent-Length: ${body.length}`;
    assert.match(await exchange(saving(form), body), /^HTTP\/1.1 200/);
    const page = await exchange("GET / HTTP/1.1\r\nRange: bytes=0-,0-,0-");
    assert.match(page, /^HTTP\/1.1 200.*frame-ancestors 'none'/s);
    assert.equal(page.split("<!doctype").length, 2);
  });

  it("hangs up on connections that stay silent", () => allHungUp);

  it("answers others during endless loops, and stops in the middle of them", async () => {
    let ended = 0;
    const loopers = await Promise.all(["One", "Two", "Three"].map(room.join));
    const loops = loopers.map((looper, i) => {
      const loop = `for (volatile long n = ${Date.now() + i}; n > 0;) {}`;
      const files = solutionWith("Scanner fields", `${loop} Scanner fields`);
      return room.ask("check", looper, { files }).then(() => ended++, () => {});
    });
    while ((await room.ask("status", loopers[2])).place === null) {
      await new Promise((resolve) => setTimeout(resolve, 60));
    }
    const record = await room.ask("check", await room.join("Bo"), { files: solutionWith() });
    assert.equal(record.score, 100);
    assert.ok(ended < loops.length);
    assert.equal(await room.stop("SIGINT"), "SIGINT");
    await Promise.all(loops);
  });
});
