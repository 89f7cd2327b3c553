// Starts the Chromium that is on PATH, for the tests of every page. With FENKIT_BROWSER=firefox it
// starts Firefox, in which the classroom's tests run too.
import { accessSync, constants } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import playwright, { chromium } from "playwright-core";

const name = process.env.FENKIT_BROWSER ?? "chromium";
export const isFirefox = name === "firefox";

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} [downloads] The folder into which Firefox saves.
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launchBrowser(downloads = tmpdir()) {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isExecutable);
  if (!executablePath) {
    throw new Error(`There is no ${name} on PATH.`);
  }
  if (isFirefox) {
    // Playwright's usual driver needs a build of its own. This one speaks WebDriver BiDi.
    const firefoxUserPrefs = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
    };
    return playwright._bidiFirefox.launch({ executablePath, firefoxUserPrefs });
  }
  // Playwright's own flags already turn off background networking, updates and sync.
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens `url` in a tab of its own. `problems` collects what no page may do: throw, log an error,
 * or ask for anything from another origin. Such a request is stopped before it leaves.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(`threw: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") {
      problems.push(`logged: ${message.text()}`);
    }
  });
  const { origin } = new URL(url);
  await page.route(
    (address) => address.origin !== origin,
    (route) => {
      problems.push(`asked for: ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(url);
  return { page, problems };
}
