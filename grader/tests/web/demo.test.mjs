// The projector page in Chromium, worked by keyboard as a teacher would.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, openPage } from "./browser.mjs";
import { runDemo, startServer } from "./demo_program.mjs";

const ENDING = "6k1/8/8/8/8/8/7P/6K1";
const given = (/** @type {string} */ name) =>
  readFileSync(new URL(`../../../client/${name}`, import.meta.url), "utf8");

const messageFor = (/** @type {string} */ fen) => runDemo(["show", fen]).stderr.split("\n")[0];
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const EIGHT_ODDITIES = "P7/8/8/8/8/8/8/8 w KQkq e3";

describe("the projector page", () => {
  const scratch = mkdtempSync(join(tmpdir(), "fenkit-demo-"));
  /** @type {import("playwright-core").Browser} */
  let browser;
  /** @type {Awaited<ReturnType<typeof startServer>>} */
  let server;
  /** @type {import("playwright-core").Page} */
  let page;
  /** @type {string[]} */
  let problems;

  before(async () => {
    server = await startServer();
    browser = await launchBrowser();
  });
  afterEach(() => page.close());
  after(async () => {
    await browser?.close();
    await server?.stop();
    rmSync(scratch, { recursive: true });
  });

  /**
   * A test that starts on a fresh page, and fails if that page misbehaves.
   * @param {string} name
   * @param {() => Promise<void>} body
   */
  function onPage(name, body, address = async () => server.url, device = {}) {
    it(name, async () => {
      const options = { reducedMotion: "reduce", ...device };
      ({ page, problems } = await openPage(browser, await address(), options));
      await body();
      assert.deepEqual(problems, []);
    });
  }

  const settle = () => page.waitForFunction(() => !document.querySelector("[aria-busy]"));
  const texts = (/** @type {string} */ selector) => page.locator(selector).allTextContents();
  const text = async (/** @type {string} */ selector) => (await texts(selector)).join("");

  /** @param {string[]} keys */
  async function press(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
    await settle();
  }

  /** @param {string} typed Replaces what is in the box that has the focus. */
  async function paste(typed) {
    await page.locator(":focus").fill(typed);
    await settle();
  }

  /** @param {string} selector */
  function squaresWith(selector) {
    return page.$$eval(`[data-square]:has(${selector})`, (squares) =>
      squares.map((square) => square.getAttribute("data-square")).join(" "),
    );
  }

  // A stderr line is its label and then its text.
  const printed = () =>
    page.$$eval("#output > div", (lines) =>
      lines
        .map((line) => `${(line.querySelector(".stream") ? line.lastChild : line)?.textContent}\n`)
        .join(""),
    );

  async function checkPreparedBoards() {
    let transcript = `${"-".repeat(29)}\n`;
    let errors = "";
    for (const key of "123456789") {
      await press(key, "Enter");
      transcript += await printed();
      errors += (await texts(".stderr")).map((line) => `${line}\n`).join("");
    }
    assert.equal(transcript, given("desired_output.txt"));
    assert.equal(errors, given("desired_stderr.txt").replace(/^(?=.)/gm, "stderr"));

    const drawings = [];
    for (const key of "abc") {
      await press(key, "Enter");
      drawings.push(`${(await text("#fen")).trim()}\n${await printed()}`);
    }
    assert.equal(drawings.join("\n"), given("ascii_art_examples.txt"));
    assert.equal(await squaresWith('[href="#white-knight"]'), "g7 d5");
  }

  onPage("prints the desired output for all twelve boards", checkPreparedBoards);

  onPage("hides each answer until it is asked for", async () => {
    await press("4");
    assert.equal(await text("#title"), "A board or an exception?");
    assert.equal(await page.locator(".stderr, .wrong, #boards [data-mood]").count(), 0);
    await press("Enter");
    assert.equal(await text("#fen .wrong"), "-");
    assert.match(await text("#detail"), /stands alone/);
    await press("n");
    assert.equal(await text(".stderr"), "");
    await press("h", "n");
    assert.equal(await text("#fen .wrong"), "9");
  });

  onPage("steps through the Scanner and the checks, and back", async () => {
    await press("5", "ArrowRight", "ArrowRight");
    assert.equal(await text("#fen .lit"), "w");
    assert.deepEqual((await texts("#fields .value")).slice(1), ["w", "", ""]);
    await press("Space", "PageDown", "ArrowRight", "ArrowRight", "ArrowRight");
    assert.deepEqual(await texts("#fields .verdict"), ["", "pass", "pass", "throw"]);
    await press("ArrowLeft");
    assert.deepEqual(await texts("#fields .verdict"), ["", "pass", "pass", ""]);
    assert.equal(await text(".stderr"), "");
    await press("PageDown", "PageDown");
    assert.equal(await text("#boards [aria-pressed=true]"), "6");
    await press("PageUp");
    assert.equal(await text("#fen .wrong"), "k");
  });

  onPage("unfolds a digit into its squares and its dots", async () => {
    await press("9", ...Array(7).fill("ArrowDown"));
    assert.equal(await text("#fen .lit"), "3P4");
    await press("ArrowRight", "ArrowRight");
    assert.deepEqual([await text("#fen .lit"), await squaresWith(".lit")], ["P", "d4"]);
    await press("ArrowRight");
    assert.deepEqual([await text("#fen .lit"), await squaresWith(".dot")], ["4", "e4 f4 g4 h4"]);
    assert.equal(await text("#output mark"), ". . . .");
    assert.equal(await squaresWith('[href^="#white"]'), "d4");
    await press("ArrowUp", "ArrowUp");
    assert.equal(await text("#title"), "Next is rank 5");
  });

  onPage("keeps its board over a reload, and works by mouse and by Tab", async () => {
    await page.click("[data-board='8']");
    await press("Enter");
    assert.equal(await text("#title"), "This FEN is valid");
    await page.reload();
    assert.match(await text("#fen"), /^r2q1rk1/);
    await press("?", "n");
    assert.ok(await page.isVisible("#help"));
    await press("Escape", "Tab", "Tab", "Enter");
    assert.ok(await page.isVisible("#fen-box"));
  });

  onPage("redraws a FEN while it is typed", async () => {
    await press("f");
    await page.keyboard.type(`${ENDING} b K`);
    await settle();
    assert.equal(await text(".stderr"), `stderr${messageFor("")}`);
    assert.equal(await squaresWith("use"), "g8 h2 g1");
    await press(..."K -");
    assert.equal(await text("#fen .wrong"), "K");
    assert.match(await text("#detail"), /appears twice/);
    await paste(`https://chess.example/analysis/${ENDING}_w_-_h3`);
    assert.equal(await text("#title"), "This FEN is valid");
    assert.match(await text("#notes"), /web address.*rank 3 goes with Black/);
    await paste("6k1/7/8/8/8/8/8/6K1 w - -");
    assert.equal(await squaresWith(".blank"), "h7");
    await press("Enter", "ArrowRight");
    assert.equal(await text("#title"), "The Scanner takes field 1");
  });

  onPage("can hide the answer to a typed FEN", async () => {
    await press("f", "Escape", "h", "f");
    await paste(`${ENDING} w k -`);
    assert.deepEqual(
      [await text("#title"), await text("#notes")],
      ["A board or an exception?", ""],
    );
    await press("Enter", "Enter");
    assert.match(await text("#notes"), /no rook on h8/);
  });

  onPage("keeps typed text as text, and refuses too much of it", async () => {
    await press("f");
    await paste("<b>\u{1F600}</b> <i> - -");
    assert.equal((await text("#fen")).trim(), "<b>\u{1F600}</b> <i> - -");
    assert.deepEqual(await texts("#fen .wrong"), ["<"]);
    await paste("\u{1F600}".repeat(20_000));
    assert.match(await text("#detail"), /limit is 4096 characters/);
    await press("Escape", "r");
    await paste("<b>(</b>");
    assert.match(await text("#lab-title"), /<b>\(<\/b>/);
    assert.equal(await page.locator("b, i").count(), 0);
  });

  onPage("shows what a pattern refuses and lets through", async () => {
    const wrong = (/** @type {string} */ list) => texts(`#${list}-values [data-mood=thrown] code`);
    await press("r");
    assert.equal(await page.locator("#valid-values li").count(), 16);
    await press(..."K*Q?k?q?");
    assert.deepEqual([await wrong("valid"), await wrong("invalid")], [["-"], ["KK"]]);
    assert.match(await text("#extra-leaks"), /KKQkq/);
    await press("ArrowUp");
    await paste("[a-h](3|6)|-");
    assert.equal(await text("#lab-title"), "This pattern works");
    await press("ArrowDown");
    assert.deepEqual(await wrong("invalid"), ["e66", "e6x", "xe6", "--"]);
    assert.deepEqual(await texts("#invalid-values mark"), ["e6", "e6", "e6", "-"]);
    await press("ArrowDown");
    await paste("-|([a-h][36])+");
    assert.match(await text("#extra-leaks"), /e3e3/);
    await press("ArrowUp");
    assert.equal(await page.inputValue("#pattern-box"), "K*Q?k?q?");
  });

  onPage("gives a message for a malformed or runaway pattern, and goes on", async () => {
    await press("r");
    await paste("[KQ");
    assert.match(await text("#lab-detail"), /^Boost.Regex says: Unmatched \[/);
    await paste("((((.*)*)*)*){40}!");
    assert.match(await text("#lab-detail"), /runs away/);
    await paste("-");
    assert.equal(await text("#lab-title"), "It refuses 15 valid values");
  });

  onPage("holds no finished pattern and no solution code", async () => {
    const source = await page.content();
    assert.ok(source.includes("Regex lab"));
    for (const secret of ["K?Q?", "[a-h]", "(3|6)", "boost::", "useDelimiter"]) {
      assert.ok(!source.includes(secret), secret);
    }
  });

  onPage("fits a projector in large type", async () => {
    const misfits = () =>
      page.$$eval(
        "html, header, footer, #fen, .caption, #terminal, #state, #lab, .tiles li",
        (all) =>
          all
            .filter(
              (box) =>
                box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1,
            )
            .map((box) => box.id || box.tagName),
      );
    const typeSize = (/** @type {string} */ selector) =>
      page.$eval(selector, (element) => parseFloat(getComputedStyle(element).fontSize));
    for (const [width, height] of [
      [1280, 720],
      [1920, 1080],
      [1024, 768],
    ]) {
      await page.setViewportSize({ width, height });
      for (const key of "49c") {
        await press(key, "Enter");
        assert.deepEqual(await misfits(), [], `board ${key} at ${width}`);
        assert.ok((await typeSize("#fen")) >= width / 42);
        assert.ok((await typeSize("#output")) >= width / 56);
      }
      await press("f");
      await paste(`"${"p1p1p1p1/".repeat(7)}P1P1P1P1\tw KQkq \u2013 100 200"`);
      assert.deepEqual(await misfits(), [], `a long FEN at ${width}`);
      await press("Escape", "r", "ArrowUp");
      await paste(".+");
      assert.deepEqual(await misfits(), [], `the lab at ${width}`);
      await press("Escape");
    }
  });

  onPage("shows a long pattern whole, and many notes in readable type", async () => {
    const sizeIfWhole = (/** @type {string} */ selector) =>
      page.$eval(selector, (box) =>
        box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1
          ? 0
          : parseFloat(getComputedStyle(box).fontSize),
      );
    await press("f");
    await paste(`"${EIGHT_ODDITIES}"`);
    assert.equal(await page.locator("#notes li").count(), 9);
    assert.ok((await sizeIfWhole("#notes")) >= 18);
    await press("Escape", "r");
    for (const [length, least] of [[48, 24], [200, 18]]) {
      await paste("K|".repeat(length / 2));
      assert.ok((await sizeIfWhole("#pattern-box")) >= least, `${length} characters`);
    }
  });

  onPage("keeps the screen, the FEN, the patterns and dark mode over a reload", async () => {
    await press("d", "r", "ArrowUp", ..."e3", "Escape", "f");
    await paste(`${ENDING} w KK -`);
    await page.reload();
    await settle();
    assert.equal(await page.inputValue("#fen-box:visible"), `${ENDING} w KK -`);
    assert.match(await text("#detail:visible"), /appears twice/);
    assert.equal(await page.locator("html.dark").count(), 1);
    await press("Escape", "r");
    assert.equal(await text("#lab-title"), "It refuses 16 valid values");
  });

  onPage("shows no old verdict while its program is stopped, and goes on by itself", async () => {
    await press("f");
    assert.equal(await text("#title:visible"), "This FEN is valid");
    await server.stop();
    await paste(`${ENDING} w KK -`);
    await press("Escape", "s");
    assert.equal(await text("#trouble:visible"), "");
    await press("f");
    assert.match(await text("#trouble:visible"), /has stopped/);
    assert.equal(await text("#title:visible, #fen:visible, #output:visible"), "");
    server = await startServer(new URL(server.url).port);
    await page.waitForSelector("#title:visible");
    assert.deepEqual([await text("#trouble:visible"), await text("#fen .wrong")], ["", "K"]);
    problems.length = 0; // The browser logs the failed requests.
  });

  onPage("says that it waits for a suspended program, and then that it has stopped", async () => {
    await press("r", "ArrowUp");
    await paste("[a-h](3|6)|-");
    assert.equal(await text("#lab-title:visible"), "This pattern works");
    server.signal("SIGSTOP");
    try {
      await page.keyboard.press("x");
      await page.waitForSelector("#trouble:has-text('Waiting')");
      assert.equal(await text("#lab-title:visible, .tiles:visible"), "");
      await page.waitForSelector("#trouble:has-text('has stopped')");
    } finally {
      server.signal("SIGCONT");
    }
    await page.waitForSelector("#lab-title:visible");
    assert.equal(
      await text("#lab-title"),
      "It refuses 1 valid value and lets 1 invalid value through",
    );
  });

  // Text under 12 px, buttons under 44 px, and whatever is wider than the screen.
  const tooSmallOrWide = () =>
    page.$$eval("body *:not(svg *)", (all) =>
      all
        .filter((each) => {
          const { width, height, right } = each.getBoundingClientRect();
          const hasText = [...each.childNodes].some((child) => child.nodeValue?.trim());
          const isSmall = hasText && parseFloat(getComputedStyle(each).fontSize) < 12;
          const isFiddly = each.tagName === "BUTTON" && Math.min(width, height) < 44;
          return width > 0 && (isSmall || isFiddly || right > screen.width);
        })
        .map((each) => each.id || each.textContent),
    );

  /** @param {number[]} places Where a finger goes, from left to right. */
  async function touch(...places) {
    const session = await page.context().newCDPSession(page);
    for (const [i, x] of places.entries()) {
      const type = i === 0 ? "touchStart" : "touchMove";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 330 }] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async function savedPage() {
    const file = join(scratch, "leçon 1.html");
    assert.equal(runDemo(["demo", "--save", file]).status, 0);
    return `${pathToFileURL(file)}#9`;
  }

  onPage(
    "is read on a phone, by taps and swipes",
    async () => {
      for (const board of "C49") {
        await page.tap(`[data-board="${board}"]`);
        await page.tap("[data-key=Enter]");
        assert.equal(await page.locator(`[data-board="${board}"][data-mood]`).count(), 1);
        assert.deepEqual(await tooSmallOrWide(), [], `board ${board}`);
        const last = await page.locator("#output > :last-child").boundingBox();
        assert.ok(last.y + last.height <= (await page.locator("footer").boundingBox()).y, board);
      }
      await page.tap("[data-key=Enter]");
      const reaches = (/** @type {string} */ title) =>
        page.waitForSelector(`#title:has-text("${title}")`);
      await touch(200);
      await reaches("takes field 1");
      await touch(300, 200, 100);
      await reaches("takes field 2");
      await touch(100, 200, 300);
      await reaches("takes field 1");
    },
    savedPage,
    PHONE,
  );

  onPage(
    "fits its other screens on a phone",
    async () => {
      await page.tap("[data-view=typed]");
      await paste(EIGHT_ODDITIES);
      assert.deepEqual(await tooSmallOrWide(), []);
      await page.tap("[data-view=lab]");
      await paste(".+");
      assert.deepEqual(await tooSmallOrWide(), []);
      await page.tap("[data-field=en-passant]");
      await page.waitForSelector("#valid-values code:text-is('h6')");
      const tiles = await page.locator("#valid-values code").allTextContents();
      assert.equal(tiles.join(""), "a3b3c3d3e3f3g3h3a6b6c6d6e6f6g6h6-");
    },
    undefined,
    PHONE,
  );

  onPage(
    "is saved as one file that steps with no server",
    async () => {
      assert.match(await text("#fen"), /^rnbqkbnr.* d3/);
      await press("f", "r", "ArrowRight");
      assert.equal(await text("#title"), "The Scanner takes field 1");
      assert.equal(await page.locator("input:visible, textarea:visible, [data-view]").count(), 0);
      await checkPreparedBoards();
    },
    savedPage,
  );

  onPage(
    "opens the SVG of fenkit show, with a drawing for each piece",
    async () => {
      const sizes = await page.$$eval("svg > use", (pieces) =>
        pieces.map((piece) => piece.getBoundingClientRect().height),
      );
      assert.equal(sizes.filter((height) => height > 30).length, 12);
    },
    async () => {
      const fen = "kqrbnp2/8/8/8/8/8/8/KQRBNP2 w - - </svg>";
      const { stdout } = runDemo(["show", "--style", "svg", fen]);
      return `data:image/svg+xml,${encodeURIComponent(stdout)}`;
    },
  );
});
