/** The person's drafts of one view, and what they have sent of it: from this browser, and from elsewhere. */

/** @import { DraftStore, Kept, SentWork, Size } from "../../static/editor/types.js" */
/** @import { Setup } from "../shared/types.js" */
/** @import { PageView } from "./page-view.js" */
/** @import { LiveSurface } from "./surface.js" */
import { timeOf } from "../../static/editor/kept.js";
import { onPage } from "../../static/editor/model/geometry.js";
import { keptNested } from "../../static/editor/model/nesting.js";
import { pageAddress } from "../shared/addresses.js";
import { callBackground } from "../shared/background-calls.js";
import { pageDrafts } from "../shared/drafts.js";

/** @implements {DraftStore} */
export class KeptWork {
  /** @type {Promise<SentWork[]>} */
  #onServer = Promise.resolve([]);
  #drafts;
  #view;
  #surface;

  /**
   * @param {Setup} setup
   * @param {PageView} view
   * @param {LiveSurface} surface
   */
  constructor({ server, person, ownWork }, view, surface) {
    this.#drafts = pageDrafts(server, person, view.home);
    this.#view = view;
    this.#surface = surface;
    // Only what the popup has found is asked for. No other address reaches the server before the review.
    if (ownWork?.ids.length && ownWork.url === pageAddress(location.href)) {
      this.#onServer = callBackground("readSentWork", { server, person, ids: ownWork.ids }).then(
        (found) => found.map(({ width, ...work }) => fitted(work, width, surface.size())),
        () => [],
      );
    }
  }

  /** @returns {Promise<Kept>} */
  async load() {
    const [drafts, last] = await Promise.all([this.#drafts.all(), this.#view.record.get("sent")]);
    return { drafts, sent: last ? [{ time: null, ...last }] : [] };
  }

  /** @returns {Promise<Kept>} */
  async look() {
    const onServer = await this.#onServer;
    const { drafts, sent } = await this.load();
    const [last] = sent;
    if (!last) return { drafts, sent: onServer };
    const rival = onServer.find(({ granularity }) => granularity === last.granularity);
    // Work that went through the outbox has no id here, and is taken for the server's.
    const isOutdated = rival && last.id && last.id !== rival.id && timeOf(rival) > timeOf(last);
    return { drafts, sent: isOutdated ? onServer : [last, ...onServer.filter((work) => work !== rival)] };
  }

  /** @type {DraftStore["save"]} */
  save(draft) {
    // A draft with an attempt is saved for sending, and not for an edit.
    return Promise.all([this.#drafts.save(draft), draft.attempt ?? this.#view.noteWork(this.#surface.reading)]);
  }

  /** @type {DraftStore["remove"]} */
  remove(versions) {
    return this.#drafts.remove(versions);
  }

  /** @type {(work: SentWork, replacedLevel: number | undefined) => Promise<void>} */
  noteSent(work, replacedLevel) {
    const stays = (/** @type {SentWork} */ { granularity }) => ![work.granularity, replacedLevel].includes(granularity);
    this.#onServer = this.#onServer.then((all) => all.filter(stays));
    return this.#view.record.set("sent", work);
  }
}

/**
 * Blocks of a stored capture have no anchors here, so they are only stretched to this window.
 * @type {(work: SentWork, width: number, page: Size) => SentWork}
 */
function fitted(work, width, page) {
  const stretch = (/** @type {number} */ x) => Math.round((x * page.width) / width);
  const blocks = work.blocks.map(({ x, y, width, height, label }) => ({
    ...onPage({ x: stretch(x), y, width: stretch(x + width) - stretch(x), height }, page),
    label,
  }));
  return { ...work, blocks: keptNested(work.blocks, blocks), mark: work.id };
}
