// Who can reach the teacher's pages, between two network namespaces that this test makes: the
// server's and a laptop's. They are joined to each other, and to nothing else.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { startRoom } from "./classroom_program.mjs";

const SERVER = "192.0.2.17";
const LAPTOP = "192.0.2.18";
const NAME = "lab.example.edu";
const pathTo = (relative) => fileURLToPath(new URL(relative, import.meta.url));
process.env.FENKIT_HOME = pathTo("../shout");

/** A network namespace, which lasts until its one process ends. */
async function newMachine() {
  const holder = spawn("unshare", ["--net", "sh", "-c", "ip link set lo up; echo; exec cat"]);
  await once(holder.stdout, "data");
  const prefix = ["nsenter", `--net=/proc/${holder.pid}/ns/net`];
  const run = (...words) => execFileSync(prefix[0], [prefix[1], ...words], { encoding: "utf8" });
  return { holder, prefix, run };
}

describe("the teacher's pages on a network", () => {
  const folder = mkdtempSync(join(tmpdir(), "fenkit-classroom-"));
  const certificate = join(folder, "lab.pem");
  let server, laptop;

  before(async () => {
    [server, laptop] = [await newMachine(), await newMachine()];
    server.run("ip", ..."link add lan type veth peer lan netns".split(" "), `${laptop.holder.pid}`);
    for (const [machine, address] of [[server, SERVER], [laptop, LAPTOP]]) {
      machine.run("sh", "-c", `ip address add ${address}/24 dev lan && ip link set lan up`);
    }
  });
  after(() => {
    [server, laptop].forEach((machine) => machine?.holder.stdin.end());
    rmSync(folder, { recursive: true });
  });

  function status(machine, url, key = "", ...more) {
    const names = [80, 443].flatMap((port) => ["--resolve", `${NAME}:${port}:${SERVER}`]);
    const quiet = ["-q", "-s", "--noproxy", "*", "-o", "/dev/null", "-w", "%{http_code}"];
    const patient = ["--retry", "5", "--retry-connrefused", "--cacert", certificate];
    const bearer = ["-H", `Authorization: Bearer ${key}`];
    return Number(machine.run("curl", ...quiet, ...patient, ...names, ...bearer, ...more, url));
  }

  /** The statuses of the students' page, the teacher's page, and a route that needs its key. */
  function statuses(machine, url, room, ...more) {
    const key = room.teacherLink.split("#key=")[1];
    const paths = ["", "teacher", "api/teacher/room"];
    return paths.map((path) => status(machine, url + path, key, ...more));
  }

  async function withRoom(flags, use) {
    const room = await startRoom(join(folder, "room"), flags, server.prefix);
    try {
      await use(room);
    } finally {
      await room.stop();
    }
  }

  for (const host of ["0.0.0.0", SERVER]) {
    it(`answer only on the server's machine, with --host ${host}`, () =>
      withRoom(["--host", host], (room) => {
        assert.equal(room.url, `http://${SERVER}:8065/`);
        assert.match(room.teacherLink, /^http:\/\/127\.0\.0\.1:8065\/teacher#/);
        assert.deepEqual(statuses(server, "http://127.0.0.1:8065/", room), [200, 200, 200]);
        assert.deepEqual(statuses(laptop, room.url, room), [200, 403, 403]);
        const claims = ["-H", "Host: localhost", "-H", "X-Forwarded-Proto: https"];
        assert.deepEqual(statuses(laptop, room.url, room, ...claims), [200, 403, 403]);
      }));
  }

  it("answer through nginx as the manual sets it up, and not through its plain port", async () => {
    const key = join(folder, "lab.key");
    const request = `req -x509 -nodes -newkey rsa:2048 -subj /CN=${NAME}`.split(" ");
    execFileSync("openssl", [...request, "-out", certificate, "-keyout", key], { stdio: "ignore" });
    const site = /```nginx\n(.*?)```/s
      .exec(readFileSync(pathTo("../../../docs/classroom.md"), "utf8"))[1]
      .replace("/etc/ssl/lab.pem", certificate)
      .replace("/etc/ssl/private/lab.key", key)
      .replace("listen 443 ssl;", "$& listen 80;");
    const kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    const scratch = kinds.map((kind) => `${kind}_temp_path ${kind};`).join(" ");
    const main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}";
    const all = `${main} http { access_log off; ${scratch} ${site} }`;
    writeFileSync(join(folder, "nginx.conf"), all);
    const command = [...server.prefix, "nginx", "-p", folder, "-c", "nginx.conf"];
    assert.equal(spawnSync(command[0], [...command.slice(1), "-t"]).status, 0);
    const nginx = spawn(command[0], command.slice(1));
    const ended = once(nginx, "exit");
    try {
      await withRoom(["--url", `https://${NAME}`], (room) => {
        assert.ok(room.teacherLink.startsWith(`https://${NAME}/teacher#`));
        assert.deepEqual(statuses(laptop, room.url, room), [200, 200, 200]);
        assert.deepEqual(statuses(laptop, `http://${NAME}/`, room), [200, 403, 403]);
        const joining = JSON.stringify({ code: room.code, name: "Ada" });
        const asThePage = ["-H", `Origin: https://${NAME}`, "-d", joining];
        assert.equal(status(laptop, `${room.url}api/join`, "", ...asThePage), 200);
      });
    } finally {
      nginx.kill();
      await ended;
    }
  });
});
