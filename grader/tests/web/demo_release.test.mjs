// What version 1.0 promised: its flags, exit codes, routes and keys. Add to these; take none away.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { runDemo, startServer } from "./demo_program.mjs";

const FEN = "4k3/8/8/8/8/8/4P3/4K3 w - -";

/**
 * @param {Record<string, unknown>} record
 * @param {string} promised Each key with its type: "line:number valid:boolean".
 */
function assertHas(record, promised) {
  for (const [key, type] of promised.split(/\s+/).map((entry) => entry.split(":"))) {
    const value = record[key];
    const found = value === null ? "null" : Array.isArray(value) ? "list" : typeof value;
    assert.equal(found, type, key);
  }
}

describe("the command of version 1.0", () => {
  it("keeps its flags and exit codes", () => {
    for (const [args, status, output] of [
      [["show", FEN], 0, /^\. \. \. \. k/],
      [["show", "--style", "board", FEN], 0, /^\. \. \. \. k/],
      [["show", "--style=pipes", FEN], 0, /^\| \| \| \| \|k/],
      [["show", "--style", "unicode", FEN], 0, /^8 .*♚/],
      [["show", "--style", "svg", FEN], 0, /^<svg .*<\/svg>\n$/],
      [["show", "--json", FEN], 0, /^{.*}\n$/],
      [["show", "--help"], 0, /--style[^]*--json/],
      [["demo", "-h"], 0, /--port[^]*--save/],
      [["demo", "--save", "/dev/null"], 0, /^$/],
      [["show", "8"], 1, /^$/],
      [["show", "--json", "8"], 1, /^{.*}\n$/],
      [["show"], 2, /^$/],
      [["demo", "--port", "x"], 2, /^$/],
    ]) {
      const run = runDemo(args);
      assert.equal(run.status, status, args.join(" "));
      assert.match(run.stdout, output, args.join(" "));
    }
  });

  it("keeps the keys of --json, and counts columns in characters", () => {
    const record = (/** @type {string[]} */ ...args) =>
      JSON.parse(runDemo(["show", "--json", ...args]).stdout);
    const always = "format:number line:number fen:string valid:boolean notes:list";
    const drawn = `${always} drawing:string pieces:string`;
    assertHas(record(FEN), `${drawn} active_color:string castling:string en_passant:string`);
    assertHas(record("--style", "pipes", FEN), `${drawn} active_color:undefined`);
    const refused = record("日本 w K日 -");
    assertHas(refused, `${always} drawing:undefined`);
    assertHas(refused.error, "message:string reason:string");
    assert.deepEqual([refused.format, refused.error.column, refused.error.length], [1, 7, 1]);
  });
});

describe("the routes of version 1.0", () => {
  /** @type {Awaited<ReturnType<typeof startServer>>} */
  let server;
  before(async () => {
    server = await startServer();
  });
  after(() => server.stop());
  const post = async (/** @type {string} */ path, /** @type {string} */ body) =>
    (await fetch(server.url + path, { method: "POST", body })).json();

  it("serve the page at /", async () => {
    const response = await fetch(server.url);
    assert.equal(response.headers.get("Content-Type"), "text/html; charset=utf-8");
    assert.match(await response.text(), /^<!DOCTYPE html>/);
  });

  it("read a FEN at /board", async () => {
    const board = await post("board", FEN);
    assertHas(board, `isArt:boolean fen:string repairs:list oddities:list fields:list cells:list
      error:null output:list steps:list`);
    assert.deepEqual(board.fields[1], { start: 22, end: 23 });
    assert.deepEqual(board.cells[4], { square: 4, symbol: "k", piece: "black king", source: 1 });
    assertHas(board.steps[1], `mood:string title:string detail:string startsStage:boolean
      focus:object squares:list field:number fieldsTaken:number passed:list squaresUnfolded:null
      printedLine:number printedColumns:object`);
    assertHas(await post("board", "8"), "error:string");
  });

  it("try a pattern at /lab/FIELD/CALL", async () => {
    for (const field of ["castling", "en-passant"]) {
      for (const call of ["match", "search"]) {
        const result = await post(`lab/${field}/${call}`, "-");
        assertHas(result, `problem:string problemAt:null hint:string featured:list extraLeaks:list
          invalidCount:number leakCount:number`);
        const dash = { text: "-", isValid: true, match: { start: 0, end: 1 } };
        assert.deepEqual(result.featured.find(({ text }) => text === "-"), dash);
        assert.equal(result.leakCount > 0, call === "search");
      }
    }
  });
});
