// What the student's page always says: whether the work is saved, and where a request stands.
import { part } from "../shared/elements.js";
import { asRefusal, keepLooking } from "./server.js";
import { setText } from "./widgets.js";

/** Sends "recovered" when a problem that it has shown is over. */
export class Status extends EventTarget {
  #server;
  #work;
  #editor;
  #lookNow;
  /** @type {import("./server.js").Refusal | null} */
  #trouble = null;
  /** @type {{doing: string} | null} */
  #request = null;
  #hadProblem = false;
  closed = false;

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./work.js").Work} work
   * @param {import("./editor.js").Editor} editor
   */
  constructor(server, work, editor) {
    super();
    this.#server = server;
    this.#work = work;
    this.#editor = editor;
    this.#lookNow = keepLooking(
      () => this.#look(),
      () => (this.#request ? 1 : document.hidden ? 30 : 4),
    );
    work.addEventListener("change", () => this.#show());
    addEventListener("focus", this.#lookNow);
    addEventListener("online", this.#lookNow);
    document.addEventListener("visibilitychange", () => work.save().catch(asRefusal));
    addEventListener("beforeunload", (event) => {
      if (!work.isSaved && (work.obstacle || !work.draftIsStored)) {
        event.preventDefault();
      }
    });
    this.#show();
  }

  /**
   * Saves the work, and asks for something that waits in the room's queue.
   * @param {string} route
   * @param {object} body
   * @param {string} doing
   */
  async askInTurn(route, body, doing) {
    const request = { doing };
    this.#request = request;
    setText(part("queue"), `${doing}…`);
    const firstLook = setTimeout(this.#lookNow, 400);
    try {
      await this.#work.save();
      const answer = await this.#server.ask(route, body, { queued: true });
      await this.#work.refresh(answer.version);
      return answer;
    } finally {
      clearTimeout(firstLook);
      if (this.#request === request) {
        this.#request = null;
        setText(part("queue"), "");
      }
    }
  }

  async #look() {
    try {
      /** @type {import("./types.js").Status} */
      const { version, closed, place, slow } = await this.#server.ask("status");
      const hasReopened = this.closed && !closed;
      this.#trouble = null;
      this.closed = closed;
      if (this.#request && place !== null) {
        const now = place > 0 ? `You are number ${place} in the queue.` : `${this.#request.doing}…`;
        setText(part("queue"), slow ? `${now} It is slow: does every loop end?` : now);
      }
      await (hasReopened ? this.#work.save() : this.#work.refresh(version));
    } catch (error) {
      this.#trouble = asRefusal(error);
    }
    this.#show();
  }

  #show() {
    const { isSaved, obstacle, draftIsStored } = this.#work;
    const isShutOut = this.#trouble?.status === 401;
    const safety = draftIsStored ? "This browser keeps your changes" : "Keep this tab open";
    const remedy = obstacle?.isAboutTheContent
      ? "It is not saved, but your other files are. Shorten it, undo with Ctrl+Z, or see Files."
      : `${safety} until they can be saved.`;
    const unsaved = obstacle && `${obstacle.message} ${remedy}`;
    const roomNews = this.closed
      ? "The teacher has closed the room. You can still download your work, under Files."
      : this.#trouble && `${this.#trouble.message}${isShutOut ? "" : " You can go on typing."}`;
    setText(part("saved"), isSaved ? "Saved" : obstacle ? "Not saved" : "Saving…");
    part("saved").className = isSaved ? "passed" : obstacle ? "failed" : "soft";
    const problem = (!isSaved && unsaved) || roomNews || "";
    setText(part("trouble"), problem);
    if (this.#hadProblem && !problem) {
      this.dispatchEvent(new Event("recovered"));
    }
    this.#hadProblem = problem !== "";
    this.#editor.setLocked(this.closed || isShutOut);
  }
}
