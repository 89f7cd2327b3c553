// The student's files: what the server has, and the edits that it does not have yet. Those are
// also in the browser's storage, so that they outlive the tab.
import { sharedEnds } from "./difference.js";
import { Refusal, asRefusal, withStorage } from "./server.js";

const SAVE_DELAY_MS = 500;
const RETRY_DELAY_MS = 2000;
const DRAFT_FORMAT = 1;
const MOST_EARLIER_TEXTS = 20;
// As in the server's limits.hpp.
const MOST_WORK_KB = 500;
const LARGE_DELETION = 100;

/**
 * @typedef {object} Edit
 * @property {string} text
 * @property {string} base The hash of the text that it began from.
 * @property {string[]} earlier Texts to send first: one whose answer has not come, since the server
 *     may have it, and each from before a large deletion, so that the server keeps a copy.
 */

/**
 * @param {string} before
 * @param {string} after
 */
function deletesMuch(before, after) {
  const { start, end } = sharedEnds(before, after);
  return before.length - start - end > Math.min(LARGE_DELETION, before.length / 2);
}

/**
 * Sends "change" on any change of state, "files" when files come from elsewhere, and "clash" when
 * the server has newer work than an edit began from.
 */
export class Work extends EventTarget {
  /** @type {Map<string, Edit>} */
  #edits = new Map();
  #saved;
  #server;
  #draftPrefix;
  #draftSlot;
  #timer = 0;
  /** @type {Promise<unknown>} */
  #lastExchange = Promise.resolve();
  /** @type {Refusal | null} Why the edits are not saved. */
  obstacle = null;
  draftIsStored = true;
  /** @type {Map<string, number>} By file, the copy that has this browser's text after a clash. */
  clashes = new Map();

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./types.js").SavedWork} saved
   */
  constructor(server, saved) {
    super();
    this.#server = server;
    this.#saved = saved;
    this.#draftPrefix = `fenkit-draft-${server.prefix}${saved.id}-`;
    this.#draftSlot = `${this.#draftPrefix}${Date.now()}-${Math.random()}`;
  }

  get files() {
    const files = new Map(Object.entries(this.#saved.files));
    this.#edits.forEach(({ text }, name) => files.set(name, text));
    return files;
  }

  get isSaved() {
    return this.#edits.size === 0;
  }

  /** @param {string} name */
  isRefused(name) {
    return this.#edits.has(name) && Boolean(this.obstacle?.isAboutTheContent);
  }

  /** @param {string} version Is that the version of the very text on the screen? */
  is(version) {
    return this.isSaved && version === this.#saved.version;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  edit(name, text) {
    const edit = this.#edits.get(name) ?? { text, base: this.#saved.hashes[name], earlier: [] };
    if (deletesMuch(edit.text, text) && edit.earlier.at(-1) !== edit.text) {
      edit.earlier.splice(MOST_EARLIER_TEXTS - 1, 1, edit.text);
    }
    edit.text = text;
    this.#edits.set(name, edit);
    this.#changed();
    this.#saveIn(SAVE_DELAY_MS);
  }

  /** Takes over what earlier tabs could not save, the oldest first. */
  async recoverDrafts() {
    const slots = withStorage((storage) => Object.keys(storage)) ?? [];
    for (const slot of slots.filter((each) => each.startsWith(this.#draftPrefix)).sort()) {
      /** @type {{format: number, edits: [string, Edit][]} | undefined} */
      const draft = withStorage((storage) => JSON.parse(storage.getItem(slot) ?? ""));
      if (draft?.format === DRAFT_FORMAT && draft.edits.every(([name]) => !this.#edits.has(name))) {
        for (const [name, { text, base, earlier = [] }] of draft.edits) {
          this.#edits.set(name, { text, base, earlier });
        }
        localStorage.removeItem(slot);
        this.#changed();
        this.dispatchEvent(new Event("files"));
        await this.save().catch(asRefusal);
      }
    }
  }

  /** Throws a Refusal, and goes on trying by itself. */
  save() {
    return this.#inTurn(async () => {
      try {
        await this.#sendEdits();
        this.obstacle = null;
      } catch (error) {
        this.obstacle = asRefusal(error);
        if (this.obstacle.passing) {
          this.#saveIn(RETRY_DELAY_MS);
        }
        throw error;
      } finally {
        this.#changed();
      }
    });
  }

  /** @param {string} name Saves what can be saved, and gives up this file's text if it cannot. */
  async saveOrDrop(name) {
    try {
      await this.save();
    } catch (error) {
      if (!asRefusal(error).isAboutTheContent) {
        throw error;
      }
      this.#edits.delete(name);
      await this.save().catch(asRefusal);
    }
  }

  /** @param {string} [version] What the server says that it has, if that is known. */
  refresh(version) {
    return this.#inTurn(async () => {
      if (version !== this.#saved.version) {
        await this.#fetchFiles();
      }
    });
  }

  /**
   * An answer that overtook an earlier one would bring old text back.
   * @param {() => Promise<void>} exchange
   */
  #inTurn(exchange) {
    const result = this.#lastExchange.then(exchange);
    this.#lastExchange = result.catch(() => {});
    return result;
  }

  /** Each file goes alone, so that one that is refused holds up no other. */
  async #sendEdits() {
    let refusal = null;
    for (const [name, edit] of [...this.#edits]) {
      while (edit.earlier.length > 0) {
        await this.#sendOldest(name, edit);
      }
      if (this.#edits.has(name)) {
        edit.earlier.push(edit.text);
        this.#changed();
        refusal = (await this.#sendOldest(name, edit)) ?? refusal;
      }
    }
    if (this.#saved.version === "") {
      await this.#fetchFiles();
    }
    if (refusal) {
      throw refusal;
    }
  }

  /**
   * Returns the Refusal if the text itself is at fault, and throws any other.
   * @param {string} name
   * @param {Edit} edit
   */
  async #sendOldest(name, edit) {
    const [text] = edit.earlier;
    /** @type {import("./types.js").SaveAnswer} */
    let answer;
    try {
      if (text.length > MOST_WORK_KB * 1024) {
        throw new Refusal(413, `${name} is too large: your work may have ${MOST_WORK_KB} KB.`);
      }
      const body = { files: { [name]: text }, bases: { [name]: edit.base } };
      answer = await this.#server.ask("save", body);
    } catch (error) {
      if (!asRefusal(error).isAboutTheContent) {
        throw error;
      }
      edit.earlier.shift();
      return asRefusal(error);
    }
    const { version, hashes, clashes } = answer;
    edit.earlier.shift();
    if (edit.earlier.length === 0 && edit.text === text) {
      this.#edits.delete(name);
    }
    const hasClashed = name in clashes;
    if (hasClashed) {
      this.clashes.set(name, clashes[name]);
      this.dispatchEvent(new Event("clash"));
    } else {
      this.#saved.files[name] = text;
      this.#saved.hashes[name] = edit.base = hashes[name];
    }
    const names = Object.keys({ ...hashes, ...this.#saved.hashes });
    const inStep = names.every((each) => hashes[each] === this.#saved.hashes[each]);
    this.#saved.version = inStep && !hasClashed ? version : "";
    return null;
  }

  async #fetchFiles() {
    this.#saved = await this.#server.ask("work");
    this.dispatchEvent(new Event("files"));
    this.#changed();
  }

  /** @param {number} milliseconds */
  #saveIn(milliseconds) {
    if (this.#timer === 0) {
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        this.save().catch(asRefusal);
      }, milliseconds);
    }
  }

  #changed() {
    const draft = JSON.stringify({ format: DRAFT_FORMAT, edits: [...this.#edits] });
    const store = (/** @type {Storage} */ storage) => {
      if (this.isSaved) {
        storage.removeItem(this.#draftSlot);
      } else {
        storage.setItem(this.#draftSlot, draft);
      }
      return true;
    };
    this.draftIsStored = withStorage(store) ?? false;
    this.dispatchEvent(new Event("change"));
  }
}
