/** The editor on one page, from opening to closing. */

/** @import { Editor } from "../../static/editor/editor.js" */
/** @import { Submission } from "../../static/editor/types.js" */
/** @import { Setup } from "../shared/types.js" */
/** @import { Anchor } from "./anchors.js" */
/** @import { Reading } from "./reading.js" */
import { pageSize } from "../../static/capture/page-tree.js";
import { createTexts, openEditor, SendError } from "../../static/editor/editor.js";
import { onPage } from "../../static/editor/model/geometry.js";
import { check } from "../../static/editor/model/rules.js";
import { element } from "../../static/editor/ui/dom.js";
import { pageAddress, workAddress } from "../shared/addresses.js";
import { pageRecord, recall, remember } from "../shared/storage.js";
import { markSent } from "../shared/tasks.js";
import { locate } from "./anchors.js";
import { capturePage } from "./capture.js";
import { Destination } from "./destination.js";
import { Frame } from "./frame.js";
import { handOver } from "./handover.js";
import { showKept, showSent, siteLink } from "./outcome.js";
import { confirmSharing } from "./review.js";
import { ScreenshotError } from "./screenshot.js";
import { LiveSurface } from "./surface.js";

export class Session {
  #ended = new AbortController();
  /** @type {Editor | undefined} */
  #editor;
  #setup;
  #url;
  #texts;
  #record;
  #frame;
  #surface;
  #onClose;

  /**
   * @param {Setup} setup
   * @param {{onClose: () => void, onEvicted: () => void}} events
   * @param {Reading} [readAhead]
   */
  constructor(setup, { onClose, onEvicted }, readAhead) {
    this.#setup = setup;
    // Read once, since some pages change their address as they scroll.
    this.#url = setup.task?.url ?? pageAddress(location.href);
    this.#onClose = onClose;
    this.#texts = createTexts(setup.messages, "mob_");
    this.#record = pageRecord(setup.server, setup.person, this.#url);
    this.#frame = new Frame(this.#texts("editor_title"), onEvicted);
    this.#surface = new LiveSurface(readAhead);
  }

  async start() {
    const [setup, record] = [this.#setup, this.#record];
    const [preferences, sent, chosen, draft] = await Promise.all([
      recall("preferences"),
      record.get("sent"),
      record.get("destination"),
      record.get("draft"),
      this.#frame.open(setup.language, setup.styles),
    ]);
    const destination = new Destination(setup, this.#texts, chosen);
    /** @type {Editor} */
    const editor = await openEditor({
      container: this.#frame.document.body,
      surface: this.#surface,
      overlay: true,
      texts: createTexts(setup.messages),
      labels: destination.collection.labels,
      strictGranularity: destination.collection.strict_granularity,
      blocks: sent?.blocks,
      granularity: (setup.task ? undefined : sent?.granularity) ?? setup.granularity,
      fixedGranularity: Boolean(setup.task),
      drafts: { load: () => draft, save: (next) => record.set("draft", next), clear: () => record.remove("draft") },
      preferences: { panel: true, ...preferences },
      savePreferences: (values) => remember({ preferences: values }),
      send: (submission) => this.#send(editor, destination, submission),
      onClose: this.#onClose,
    });
    this.#editor = editor;
    destination.changed.listen(() => {
      editor.setLabels(destination.collection.labels, destination.collection.strict_granularity);
      record.set("destination", destination.choice);
      remember({ collection: destination.choice.collection });
    });
    editor.slot.append(...this.#guidelines(), destination.element, ...this.#cookieSwitch());
    if (setup.task?.guidelines) editor.showPanel(true);
    const size = this.#surface.size();
    if (pageSize(document).height > size.height) editor.notify(this.#texts("review_cut", size), "error");
    const { signal } = this.#ended;
    window.addEventListener("beforeunload", (event) => editor.isAtRisk && event.preventDefault(), { signal });
  }

  end() {
    this.#ended.abort();
    this.#frame.close();
    (this.#editor ?? this.#surface).destroy();
  }

  #guidelines() {
    const { task, server } = this.#setup;
    if (!task) return [];
    const text = element("p", {}, task.guidelines);
    const more = siteLink(`${server}/campaigns/${task.campaign}/`, this.#texts("campaign_on_site"));
    return [element("details", { class: "live-guidelines", open: "" }, element("summary", {}, task.name), text, more)];
  }

  #cookieSwitch() {
    const { arrangement } = this.#surface;
    const box = element("input", { type: "checkbox", checked: "" });
    box.addEventListener("change", () => {
      arrangement.hidesCookieDialogs = box.checked;
      arrangement.renew();
      this.#surface.refresh();
    });
    return arrangement.hasCookieDialogs
      ? [element("label", { class: "live-tick" }, box, this.#texts("hide_cookies"))]
      : [];
  }

  /** @type {(editor: Editor, destination: Destination, submission: Submission) => Promise<boolean>} */
  async #send(editor, destination, submission) {
    const [texts, url, title] = [this.#texts, this.#url, document.title];
    const { server, person, task } = this.#setup;
    const { granularity, seconds } = submission;
    const capture = await this.#capture(submission);
    if (!capture) return false;
    const { blocks, size } = capture;
    const ensureValid = () => {
      const { labels, strict_granularity: strictGranularity } = destination.collection;
      const { errors } = check(blocks, {
        ...size,
        granularity,
        strictGranularity,
        labels: labels.map(({ slug }) => slug),
      });
      if (errors.length) throw new SendError(errors);
    };
    ensureValid();
    if (!(await confirmSharing(editor, texts, { url, title, capture, destination: destination.element }))) return false;
    // The collection can be changed in the dialog.
    ensureValid();
    const upload = { page: { url, title, ...size, ...destination.choice }, granularity, blocks, seconds };
    const outcome = await handOver({ server, person, upload, parts: await capture.parts });
    if (outcome.state === "refused") {
      throw new SendError(outcome.problems.map((problem) => ({ message: texts("too_large"), ...problem })));
    }
    const anchored = blocks.map((block, index) => ({ ...block, anchor: submission.anchors[index] }));
    await Promise.all([
      this.#record.set("sent", { blocks: anchored, granularity }),
      this.#record.set("destination", destination.choice),
      task && markSent(task),
    ]);
    if (outcome.state === "sent") {
      const address = workAddress(server, { ...outcome, granularity });
      showSent(editor, texts, { ...outcome, address, task }, this.#onClose);
    } else showKept(editor, texts, outcome.state, this.#onClose);
    return true;
  }

  /**
   * Gives null where the person stopped it.
   * @param {Submission} submission
   */
  async #capture({ blocks, anchors }) {
    /** @param {Reading} reading */
    const placeBlocks = (reading) =>
      blocks.map((block, index) => {
        const anchor = /** @type {Anchor | undefined} */ (anchors[index]);
        return { ...block, ...onPage((anchor && locate(reading, anchor)) ?? block, reading.layout) };
      });
    const escaped = new AbortController();
    const signal = AbortSignal.any([escaped.signal, this.#ended.signal]);
    const show = this.#frame.conceal(() => escaped.abort());
    const resume = this.#surface.pause();
    try {
      const capture = await capturePage(this.#surface.arrangement, this.#frame.document.body, placeBlocks, signal);
      return signal.aborted ? null : capture;
    } catch (error) {
      if (signal.aborted) return null;
      throw error instanceof ScreenshotError
        ? new SendError([{ code: error.message, message: this.#texts(error.message) }])
        : error;
    } finally {
      resume();
      show();
    }
  }
}
