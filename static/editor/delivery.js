/** @import { Attempt, EditorOptions, Problem } from "./types.js" */
/** @import { Choice, Drafts } from "./drafts.js" */
/** @import { Sorted } from "./kept.js" */
/** @import { Work } from "./model/work.js" */
import { startOf } from "./kept.js";
import { rectOnly } from "./model/geometry.js";
import { markOf, randomKey } from "./model/marks.js";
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

/** Keeps the work safe: as a draft after every edit, and then by sending it. */
export class Delivery {
  changed = new Signal();
  /** Nothing was sent, because other work has been sent from elsewhere. The person must choose first. */
  overtaken = new Signal();
  /** @type {"untouched" | "saved" | "unsaved" | "sent"} */
  status;
  isSending = false;
  /** @type {Attempt | null} */
  #attempt;
  #saves = 0;
  #work;
  #drafts;
  #options;

  /**
   * @param {Work} work
   * @param {Drafts} drafts
   * @param {EditorOptions} options
   * @param {Sorted} kept
   */
  constructor(work, drafts, options, kept) {
    this.#work = work;
    this.#drafts = drafts;
    this.#options = options;
    const { draft } = startOf(kept);
    // The work may have arrived although its answer did not.
    const unanswered = kept.spent.find(({ attempt, mark }) => attempt && mark === markOf(work));
    this.#attempt = (draft ?? unanswered)?.attempt ?? null;
    this.status = draft ? "saved" : "untouched";
    this.stopwatch = new Stopwatch(draft?.seconds ?? 0);
    work.edited.listen(() => {
      this.#attempt = null;
      this.#save();
    });
  }

  /** @param {Choice} choice */
  choose(choice) {
    if (choice.draft) this.stopwatch = new Stopwatch(choice.draft.seconds);
    this.#drafts.choose(choice);
  }

  /** @returns {Promise<Problem[]>} What kept the work from being sent. */
  async send() {
    if (this.isSending) return [];
    const work = this.#work;
    work.follow();
    if (work.verdict.errors.length) return work.verdict.errors;
    this.isSending = true;
    this.changed.emit();
    try {
      await this.#drafts.look();
      if (work.verdict.errors.length) return work.verdict.errors;
      if (this.#drafts.unseen.length) this.overtaken.emit();
      else await this.#handOver();
      return [];
    } catch (error) {
      if (error instanceof SendError) return error.problems;
      console.error(error);
      return [{ code: "not_sent" }];
    } finally {
      this.isSending = false;
      this.changed.emit();
    }
  }

  async #handOver() {
    const { blocks, plainBlocks, granularity } = this.#work;
    const [attempt, mark] = [(this.#attempt = this.#nextAttempt()), markOf(this.#work)];
    await this.#save();
    const plain = blocks.map((block) => ({ ...rectOnly(block), label: block.label }));
    const anchors = blocks.map((block) => block.anchor);
    if (!(await this.#options.send({ blocks: plain, anchors, granularity, mark, ...attempt }))) return;
    const sent = { blocks: plainBlocks, granularity, mark, time: new Date().toISOString() };
    this.#drafts.noteSent(sent, attempt.replaces?.granularity);
    // What was edited while the answer was on its way is still a draft.
    if (attempt !== this.#attempt) return this.#save();
    this.status = "sent";
    // A draft that stays behind equals the sent work, and goes at the next opening.
    await this.#drafts.clear().catch(console.error);
  }

  /** @returns {Attempt} Once the work has arrived, a retry must be the very same request. */
  #nextAttempt() {
    if (this.#attempt && this.#drafts.isSent) return this.#attempt;
    const earlier = this.#drafts.addsLevel ? undefined : this.#drafts.otherLevel;
    const replaces = earlier ? { id: earlier.id, granularity: earlier.granularity } : null;
    return { key: randomKey(), seconds: this.stopwatch.seconds, ...this.#attempt, replaces };
  }

  async #save() {
    const turn = ++this.#saves;
    /** @type {Delivery["status"]} */
    const status = await this.#drafts.save({ seconds: this.stopwatch.seconds, attempt: this.#attempt }).then(
      (isKept) => (isKept && this.#options.drafts ? "saved" : "untouched"),
      () => "unsaved",
    );
    if (turn !== this.#saves) return;
    this.status = status;
    this.changed.emit();
  }
}
