// The student's files: what the server has, and the edits that it does not have yet. Those are
// also in the browser's storage, so that they outlive the tab.
import { asRefusal, withStorage } from "./server.js";

const SAVE_DELAY_MS = 500;
const RETRY_DELAY_MS = 2000;
const DRAFT_FORMAT = 1;

/** @typedef {{text: string, base: string}} Edit `base` is the hash of the text it began from. */

/** Sends "change" on any change of state, "files" when files come from elsewhere, and "kept". */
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
  /** @type {import("./server.js").Refusal | null} Why the edits are not saved. */
  obstacle = null;
  draftIsStored = true;

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./types.js").SavedWork} saved
   */
  constructor(server, saved) {
    super();
    this.#server = server;
    this.#saved = saved;
    this.#draftPrefix = `fenkit-draft-${saved.id}-`;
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

  /** @param {string} version Is that the version of the very text on the screen? */
  is(version) {
    return this.isSaved && version === this.#saved.version;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  edit(name, text) {
    const base = this.#edits.get(name)?.base ?? this.#saved.hashes[name] ?? "";
    this.#edits.set(name, { text, base });
    this.#changed();
    this.#saveIn(SAVE_DELAY_MS);
  }

  /** Takes over what earlier tabs could not save, the oldest first. */
  async recoverDrafts() {
    const slots = withStorage((storage) => Object.keys(storage)) ?? [];
    for (const slot of slots.filter((each) => each.startsWith(this.#draftPrefix)).sort()) {
      const draft = withStorage((storage) => JSON.parse(storage.getItem(slot) ?? ""));
      if (draft?.format === DRAFT_FORMAT && this.isSaved) {
        this.#edits = new Map(draft.edits);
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

  async #sendEdits() {
    const sent = [...this.#edits];
    if (sent.length === 0) {
      return;
    }
    /** @type {{version: string, hashes: Record<string, string>, kept: object[]}} */
    const { version, hashes, kept } = await this.#server.ask("save", {
      files: Object.fromEntries(sent.map(([name, { text }]) => [name, text])),
      bases: Object.fromEntries(sent.map(([name, { base }]) => [name, base])),
    });
    for (const [name, { text }] of sent) {
      const latest = this.#edits.get(name)?.text ?? text;
      this.#saved.files[name] = text;
      this.#saved.hashes[name] = hashes[name];
      if (latest === text) {
        this.#edits.delete(name);
      } else {
        this.#edits.set(name, { text: latest, base: hashes[name] });
      }
    }
    kept.forEach((detail) => this.dispatchEvent(new CustomEvent("kept", { detail })));
    const names = Object.keys({ ...hashes, ...this.#saved.hashes });
    const inStep = names.every((name) => hashes[name] === this.#saved.hashes[name]);
    this.#saved.version = inStep ? version : "";
    if (!inStep) {
      await this.#fetchFiles();
    }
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
      storage.removeItem(this.#draftSlot);
      if (!this.isSaved) {
        storage.setItem(this.#draftSlot, draft);
      }
      return true;
    };
    this.draftIsStored = withStorage(store) ?? false;
    this.dispatchEvent(new Event("change"));
  }
}
