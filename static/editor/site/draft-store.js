/** Drafts on the site. Each edit is written in the browser at once, and waits there until the server has it. */

/** @import { Draft, DraftStore, Kept, Versions } from "../types.js" */
/** @import { Setup } from "./main.js" */
/** @import { WaitingDraft } from "./storage.js" */
import { SendError } from "../editor.js";
import { isAmong } from "../kept.js";
import { Signal } from "../model/signal.js";
import { request } from "./server.js";
import { draftShelf } from "./storage.js";

const PUSH_INTERVAL_MS = 1000;
const RETRY_MS = 15_000;

/** @implements {DraftStore} */
export class SiteDrafts {
  changed = new Signal();
  /** Why the server does not have this page's draft. @type {Error | null} */
  trouble = null;
  /** This sitting's latest state, until the server has it. @type {WaitingDraft | null} */
  #unpushed = null;
  #isShelved = true;
  /** What the server still has to discard. @type {Versions} */
  #discarded = {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;
  #pushedAt = -Infinity;
  #setup;
  #shelf;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    this.#shelf = draftShelf(setup.person);
    addEventListener("online", () => this.#syncAll());
    // The queue may never get its turn on a page that is closing.
    const hurry = () => this.#sync().catch(() => {});
    addEventListener("pagehide", hurry);
    document.addEventListener("visibilitychange", () => document.hidden && hurry());
  }

  /** Whether the latest edit is neither in the browser's storage nor on the server. */
  get isOnlyInMemory() {
    return Boolean(this.#unpushed) && !this.#isShelved;
  }

  /** Once every request that is under way has ended. */
  get idle() {
    return this.#queue;
  }

  /**
   * What to open with. The page's own list lacks a draft that has left the browser for the server since it was made,
   * as at a reload just after an edit.
   * @returns {Promise<Kept>}
   */
  async load() {
    const { kept } = this.#setup;
    const { drafts } = await this.look().catch(() => this.#withWaiting(kept, this.#waitingHere));
    this.#syncAll();
    return { drafts, sent: kept.sent };
  }

  look() {
    const { addresses, draftName: name } = this.#setup;
    return this.#inTurn(async () => {
      // Read first: another tab may move its draft from the browser to the server meanwhile.
      const waiting = this.#waitingHere;
      return this.#withWaiting(await request(this.#setup, `${addresses.drafts}?name=${name}`), waiting);
    });
  }

  /** @param {Draft} draft */
  async save(draft) {
    const { capture, draftName } = this.#setup;
    this.#unpushed = this.#shelf.wrap(capture.id, draftName, { ...draft, path: location.pathname });
    this.#isShelved = this.#shelf.put(this.#unpushed);
    if (!this.#isShelved) return this.#inTurn(() => this.#sync());
    this.#syncIn(Math.max(0, this.#pushedAt + PUSH_INTERVAL_MS - performance.now()));
  }

  /** @param {Versions} versions */
  async remove(versions) {
    this.#unshelve(versions);
    if (this.#unpushed && isAmong(versions, this.#unpushed.draft)) this.#unpushed = null;
    this.#discarded = { ...this.#discarded, ...versions };
    this.#syncSoon();
  }

  get #waitingHere() {
    return this.#shelf.all().filter((waiting) => this.#isHere(waiting));
  }

  /** @param {WaitingDraft} waiting */
  #isHere({ capture, name }) {
    return capture === this.#setup.capture.id && name === this.#setup.draftName;
  }

  /** @type {(kept: Kept, waiting: WaitingDraft[]) => Kept} */
  #withWaiting({ drafts, sent }, waiting) {
    return { sent, drafts: [...drafts, ...waiting.map(({ draft }) => draft)] };
  }

  /** @param {Versions} versions */
  #unshelve(versions) {
    for (const waiting of this.#waitingHere) if (isAmong(versions, waiting.draft)) this.#shelf.take(waiting);
  }

  /** @param {number} delay */
  #syncIn(delay) {
    this.#timer ||= setTimeout(() => this.#syncSoon(), delay);
  }

  #syncSoon() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#inTurn(() => this.#sync()).catch(() => {});
  }

  async #sync() {
    const [waiting, versions] = [this.#unpushed, this.#discarded];
    try {
      if (waiting) {
        this.#pushedAt = performance.now();
        await this.#push(waiting, true);
        this.#unshelve(waiting.draft.covers);
        if (this.#unpushed === waiting) this.#unpushed = null;
      }
      if (Object.keys(versions).length) {
        await request(this.#setup, `${this.#setup.addresses.drafts}/discard`, { body: { versions }, keepalive: true });
        if (this.#discarded === versions) this.#discarded = {};
      }
      this.trouble = null;
    } catch (error) {
      this.trouble = this.#unpushed && /** @type {Error} */ (error);
      this.#syncIn(RETRY_MS);
      throw error;
    } finally {
      this.changed.emit();
    }
  }

  /** Also what closed tabs have left in this browser, on any page, so that it follows the person too. */
  async #syncAll() {
    this.#syncSoon();
    for (const waiting of this.#shelf.all()) {
      const isThere = () => this.#shelf.all().some(({ key }) => key === waiting.key);
      const error = await this.#inTurn(async () => void (isThere() && (await this.#push(waiting)))).catch((e) => e);
      // A refusal concerns one draft, which stays in the browser.
      if (error && !(error instanceof SendError && error.problems[0].code !== "offline")) return;
    }
  }

  /** @type {(waiting: WaitingDraft, keepalive?: boolean) => Promise<void>} */
  async #push(waiting, keepalive = false) {
    const { capture, name, draft } = waiting;
    const body = { ...(this.#isHere(waiting) && { path: location.pathname }), ...draft, name };
    const address = this.#setup.addresses.drafts.replace(this.#setup.capture.id, capture);
    await request(this.#setup, address, { body, keepalive });
    this.#shelf.take(waiting);
  }

  /**
   * One request at a time, so that a draft never arrives after its own removal.
   * @type {<Result>(work: () => Promise<Result>) => Promise<Result>}
   */
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}
