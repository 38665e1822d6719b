/**
 * How this sitting's work stands to the person's other drafts and to what they have sent.
 * A sitting writes only its own draft, so no tab overwrites another's. Where two differ, the person chooses.
 */

/** @import { Attempt, EditorOptions, PlainBlock, Versions } from "./types.js" */
/** @import { MarkedDraft, MarkedWork, Sorted } from "./kept.js" */
/** @import { Work } from "./model/work.js" */
import { isAmong, sortOut, startOf, timeOf, versionsOf } from "./kept.js";
import { markOf, randomKey } from "./model/marks.js";
import { Signal } from "./model/signal.js";

/**
 * One of the states of the work that the person may go on with.
 * @typedef {object} Choice
 * @property {PlainBlock[]} blocks
 * @property {number} granularity
 * @property {string | null} time
 * @property {boolean} isSent
 * @property {boolean} isOpen Whether it is what the editor shows.
 * @property {MarkedDraft} [draft]
 * @property {{rivals: MarkedDraft[], sent: MarkedWork[]}} shown What came while the person was choosing is not decided.
 */

const MOST_REMEMBERED = 50;

export class Drafts {
  changed = new Signal();
  /** @type {MarkedWork[]} */
  sent;
  /** The person wants the work that they revise to stay, as another level. */
  addsLevel = false;
  #sitting = randomKey();
  #version = 0;
  /** @type {Versions} */
  #covers = {};
  /** The marks of the sent work that the person knows of. @type {string[]} */
  #seen = [];
  /** The mark of a try at sending whose answer has not come. @type {string | null} */
  #tried = null;
  /** @type {string | null} */
  #time = null;
  #sendings = 0;
  #others;
  #work;
  #options;

  /**
   * @param {Work} work It holds what `startOf` gives.
   * @param {EditorOptions} options
   * @param {Sorted} sorted
   */
  constructor(work, options, sorted) {
    this.#work = work;
    this.#options = options;
    this.sent = sorted.sent;
    this.#others = sorted.drafts;
    const { draft } = startOf(sorted);
    work.rebase(draft ? draft.revises : work.granularity);
    if (draft) {
      this.#goOnFrom(draft);
      this.#cover(this.#others.filter(({ mark }) => mark === draft.mark));
    } else {
      // An empty editor at a level of its own, which the person has asked for.
      this.addsLevel = this.sent.length > 0 && !this.#revised && !work.blocks.length;
      this.#acknowledge();
    }
    this.#take(sorted);
  }

  /** The sent work that this revises, where that is at another granularity. */
  get otherLevel() {
    return this.#revised?.granularity === this.#work.granularity ? undefined : this.#revised;
  }

  /** Work that has been sent from elsewhere, which sending now would bury unseen. */
  get unseen() {
    // A level from before the last known sending is no news, even if the host tells of it only now.
    const lastKnown = this.sent.find(({ mark }) => this.#seen.includes(mark));
    const news = this.sent.filter((work) => !lastKnown || timeOf(work) > timeOf(lastKnown));
    return news.filter(({ mark }) => mark !== this.#mark);
  }

  /** Whether the editor shows blocks that have been sent just so. */
  get isSent() {
    return Boolean(this.#asSent);
  }

  /** @returns {Choice[]} Empty where nothing differs. */
  get choices() {
    const rivals = this.#rivals;
    const distinct = rivals.filter((draft) => draft === rivals.find(({ mark }) => mark === draft.mark));
    const others = [
      ...distinct.filter(({ mark }) => mark !== this.#mark).map((draft) => ({ ...draft, isSent: false, draft })),
      ...this.unseen.map((work) => ({ ...work, isSent: true })),
    ];
    if (!others.length) return [];
    const { plainBlocks: blocks, granularity } = this.#work;
    const open = { blocks, granularity, time: this.#asSent?.time ?? this.#time, isSent: this.isSent };
    const shown = { rivals, sent: this.sent };
    return [open, ...others].map((choice) => ({ ...choice, isOpen: choice === open, shown }));
  }

  /**
   * The other drafts go once the chosen one is saved.
   * @param {Choice} choice
   */
  choose({ blocks, granularity, isOpen, draft, shown }) {
    const work = this.#work;
    this.#cover(shown.rivals);
    if (draft) this.#goOnFrom(draft);
    else if (!isOpen) this.addsLevel = false;
    const revises = this.#acknowledge(isOpen ? work.revises : draft ? draft.revises : granularity, shown.sent);
    if (isOpen) work.edited.emit();
    else work.commit({ blocks: work.adopt(blocks), revises, ...(!this.#options.fixedGranularity && { granularity }) });
  }

  /** @param {MarkedWork} sent At another granularity it begins a new sitting, so that unsent blocks stay a draft. */
  reopen({ blocks, granularity }) {
    if (granularity !== this.#work.granularity) {
      this.#others = this.#rivals;
      [this.#sitting, this.#version, this.#covers] = [randomKey(), 0, {}];
    }
    this.addsLevel = false;
    this.#work.commit({ blocks: this.#work.adopt(blocks), granularity, revises: granularity });
    this.look();
  }

  /** @param {boolean} addsLevel */
  setAddsLevel(addsLevel) {
    this.addsLevel = addsLevel;
    this.#work.edited.emit();
  }

  /**
   * Learns what other tabs and browsers have done. Where the host cannot tell, things stay as they were known.
   * @param {boolean} [isOpening] What the host could not load at once is no news, to an editor that is still empty.
   */
  async look(isOpening = false) {
    const sendings = this.#sendings;
    const kept = await this.#options.drafts?.look().catch(() => null);
    if (kept && sendings === this.#sendings) this.#take(sortOut(kept, this.#options), isOpening);
  }

  /**
   * @param {{seconds: number, attempt: Attempt | null}} progress
   * @returns {Promise<boolean>} Whether there was anything to keep.
   */
  async save({ seconds, attempt }) {
    const { plainBlocks: blocks, granularity, revises } = this.#work;
    if (attempt) this.#tried = this.#mark;
    const isBlank = !blocks.length && !this.sent.length && !this.#options.blocks?.length;
    if (isBlank || this.isSent) {
      await this.clear();
      return false;
    }
    this.#time = new Date().toISOString();
    await this.#options.drafts?.save({
      ...{ sitting: this.#sitting, version: ++this.#version, covers: this.#covers, time: this.#time },
      ...{ blocks, granularity, seconds, attempt },
      ...{ revises, addsLevel: this.addsLevel, seen: this.#seen, tried: this.#tried },
    });
    return true;
  }

  async clear() {
    await this.#options.drafts?.remove({ ...this.#covers, ...(this.#version && { [this.#sitting]: this.#version }) });
  }

  /**
   * @param {MarkedWork} work What the host has just taken.
   * @param {number | undefined} replacedLevel
   */
  noteSent(work, replacedLevel) {
    this.#sendings++;
    const gone = [work.granularity, replacedLevel];
    this.sent = [work, ...this.sent.filter(({ granularity }) => !gone.includes(granularity))];
    this.#reviseFromNowOn(work);
    this.changed.emit();
  }

  get #mark() {
    return markOf(this.#work);
  }

  get #asSent() {
    const mark = this.sent.length && this.#mark;
    return this.sent.find((work) => work.mark === mark);
  }

  get #revised() {
    return this.sent.find(({ granularity }) => granularity === this.#work.revises);
  }

  get #rivals() {
    return this.#others.filter((draft) => draft.sitting !== this.#sitting && !isAmong(this.#covers, draft));
  }

  /** @type {(sorted: Sorted, isOpening?: boolean) => void} */
  #take({ drafts, spent, sent }, isOpening) {
    [this.#others, this.sent] = [drafts, sent];
    const arrived = sent.find(({ mark }) => mark === this.#tried && !this.#seen.includes(mark));
    if (arrived) this.#reviseFromNowOn(arrived);
    else if (isOpening && !this.#work.blocks.length) this.#acknowledge();
    const gone = spent.filter(({ sitting }) => sitting !== this.#sitting);
    if (gone.length) this.#options.drafts?.remove(versionsOf(gone)).catch(console.error);
    this.changed.emit();
  }

  /** @param {MarkedDraft} draft */
  #goOnFrom(draft) {
    [this.addsLevel, this.#seen, this.#tried, this.#time] = [draft.addsLevel, draft.seen, draft.tried, draft.time];
  }

  /** @param {MarkedDraft[]} drafts */
  #cover(drafts) {
    const inherited = [...drafts.map(({ covers }) => covers), this.#covers, versionsOf(drafts)].flatMap(Object.entries);
    /** @type {Map<string, number>} */
    const covers = new Map();
    for (const [sitting, version] of inherited) {
      const highest = Math.max(version, covers.get(sitting) ?? 0);
      covers.delete(sitting);
      if (sitting !== this.#sitting) covers.set(sitting, highest);
    }
    this.#covers = Object.fromEntries([...covers].slice(-MOST_REMEMBERED));
  }

  /**
   * The person knows of this sent work now. Where the level that they revised is gone, they revise what came instead.
   * @returns {number | null} That level.
   */
  #acknowledge(level = this.#work.revises, sent = this.sent) {
    const isThere = sent.some(({ granularity }) => granularity === level);
    const successor = sent.find(({ mark }) => !this.#seen.includes(mark));
    this.#seen = sent.map(({ mark }) => mark);
    if (isThere || !successor) return level;
    this.#work.rebase(successor.granularity);
    return successor.granularity;
  }

  /** @param {MarkedWork} work */
  #reviseFromNowOn({ mark, granularity }) {
    this.#seen = [...this.#seen, mark].slice(-MOST_REMEMBERED);
    [this.#tried, this.addsLevel] = [null, false];
    this.#work.rebase(granularity);
  }
}
