/** @import { Draft, EditorOptions, Problem } from "./types.js" */
/** @import { Work } from "./model/work.js" */
import { rectOnly } from "./model/geometry.js";
import { GREATEST_BLOCKS } from "./model/granularity.js";
import { Signal } from "./model/signal.js";
import { Stopwatch } from "./model/stopwatch.js";

/** A host's reason for not taking the work, in the form of the API's errors. */
export class SendError extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map((problem) => problem.message ?? problem.code).join(" "));
    this.name = "SendError";
    this.problems = problems;
  }
}

/**
 * The stored draft. One that cannot be read counts as none.
 * @param {EditorOptions["drafts"]} drafts
 * @returns {Promise<Draft | null>}
 */
export async function loadDraft(drafts) {
  try {
    const draft = await drafts?.load();
    const isWhole = draft?.blocks.every((block) => Object.values(rectOnly(block)).every(Number.isFinite));
    return draft && isWhole && draft.granularity in GREATEST_BLOCKS ? draft : null;
  } catch {
    return null;
  }
}

/** Keeps the work safe: as a draft after every edit, and then by sending it. */
export class Delivery {
  changed = new Signal();
  /** @type {"untouched" | "saved" | "unsaved" | "sent"} */
  status;
  isSending = false;
  #attempt;
  #work;
  #options;

  /**
   * @param {Work} work
   * @param {EditorOptions} options
   * @param {Draft | null} draft
   */
  constructor(work, options, draft) {
    this.#work = work;
    this.#options = options;
    this.#attempt = draft?.attempt ?? null;
    this.status = draft ? "saved" : "untouched";
    this.stopwatch = new Stopwatch(Number(draft?.seconds) || 0);
    work.edited.listen(() => {
      this.#attempt = null;
      this.#save();
    });
  }

  /** @returns {Promise<Problem[]>} What kept the work from being sent. */
  async send() {
    if (this.isSending) return [];
    this.#work.follow();
    const { blocks, granularity, verdict } = this.#work;
    if (verdict.errors.length) return verdict.errors;
    const attempt = (this.#attempt ??= { key: randomKey(), seconds: this.stopwatch.seconds });
    this.isSending = true;
    this.changed.emit();
    try {
      await this.#save();
      const plain = blocks.map((block) => ({ ...rectOnly(block), label: block.label }));
      const anchors = blocks.map((block) => block.anchor);
      const isTaken = await this.#options.send({ blocks: plain, anchors, granularity, ...attempt });
      // What was edited while the answer was on its way is still a draft.
      if (isTaken && attempt === this.#attempt) {
        this.status = "sent";
        await this.#options.drafts?.clear();
      }
      return [];
    } catch (error) {
      if (error instanceof SendError) return error.problems;
      if (this.status === "sent") return [];
      console.error(error);
      return [{ code: "not_sent" }];
    } finally {
      this.isSending = false;
      this.changed.emit();
    }
  }

  async #save() {
    const { drafts } = this.#options;
    const { plainBlocks: blocks, granularity } = this.#work;
    try {
      await drafts?.save({ blocks, granularity, seconds: this.stopwatch.seconds, attempt: this.#attempt });
      this.status = drafts ? "saved" : "untouched";
    } catch {
      this.status = "unsaved";
    }
    this.changed.emit();
  }
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("");
}
