/** The editor on one view of a page, from opening to closing. */

/** @import { Editor } from "../../static/editor/editor.js" */
/** @import { Submission } from "../../static/editor/types.js" */
/** @import { Setup } from "../shared/types.js" */
/** @import { Capture } from "./capture.js" */
/** @import { Reading } from "./reading.js" */
import { pageSize } from "../../static/capture/page-tree.js";
import { createTexts, openEditor, SendError } from "../../static/editor/editor.js";
import { timeOf } from "../../static/editor/kept.js";
import { check } from "../../static/editor/model/rules.js";
import { button, element } from "../../static/editor/ui/dom.js";
import { workAddress } from "../shared/addresses.js";
import { pageDrafts } from "../shared/drafts.js";
import { cleanAddress } from "../shared/secrets.js";
import { recall, remember } from "../shared/storage.js";
import { markSent } from "../shared/tasks.js";
import { capturePage } from "./capture.js";
import { Destination } from "./destination.js";
import { Frame } from "./frame.js";
import { handOver } from "./handover.js";
import { KeptWork } from "./kept-work.js";
import { showKept, showSent, siteLink } from "./outcome.js";
import { currentAddress, PageView } from "./page-view.js";
import { confirmSharing } from "./review.js";
import { ScreenshotError } from "./screenshot.js";
import { LiveSurface } from "./surface.js";

/** @typedef {{hadBlocks: boolean, wasSending: boolean}} Departure How things stood in the view that was left. */

/** No event tells an extension of every change of address. */
const VIEW_CHECK_MS = 150;

export class Session {
  #ended = new AbortController();
  /** @type {Editor | undefined} */
  #editor;
  #setup;
  #texts;
  #frame;
  #surface;
  #onClose;
  #onLeft;
  #isSending = false;

  /**
   * @param {Setup} setup
   * @param {{onClose: () => void, onEvicted: () => void, onLeft: (departure: Departure) => void}} events
   * @param {Reading} [readAhead]
   */
  constructor(setup, { onClose, onEvicted, onLeft }, readAhead) {
    this.#setup = setup;
    this.#onLeft = onLeft;
    this.#onClose = onClose;
    this.#texts = createTexts(setup.messages, "mob_");
    this.#frame = new Frame(this.#texts("editor_title"), onEvicted);
    this.#surface = new LiveSurface(readAhead);
  }

  /** @param {Departure} [departure] */
  async start(departure) {
    const [view] = await Promise.all([
      PageView.find(this.#setup, this.#surface.reading),
      this.#frame.open(this.#setup.language, this.#setup.styles),
    ]);
    const [setup, record] = [{ ...this.#setup, task: view.task }, view.record];
    const drafts = new KeptWork(setup, view, this.#surface);
    const [kept, preferences, sent, chosen] = await Promise.all([
      drafts.load(),
      recall("preferences"),
      record.get("sent"),
      record.get("destination"),
      // After a change of route, the page may still show the last view.
      departure ?? view.catchUp(this.#surface.reading),
    ]);
    if (this.#ended.signal.aborted) return;
    const destination = new Destination(setup, this.#texts, chosen);
    /** @type {Editor} */
    const editor = await openEditor({
      container: this.#frame.document.body,
      surface: this.#surface,
      overlay: true,
      texts: createTexts(setup.messages),
      ...destination.rules,
      blocks: sent?.blocks,
      granularity: (setup.task ? undefined : sent?.granularity) ?? setup.granularity,
      fixedGranularity: Boolean(setup.task),
      drafts,
      kept,
      preferences: { panel: true, ...preferences },
      savePreferences: (values) => remember({ preferences: values }),
      send: (submission) => {
        this.#isSending = true;
        return this.#send(editor, view, drafts, destination, submission).finally(() => (this.#isSending = false));
      },
      onClose: this.#onClose,
    });
    this.#editor = editor;
    destination.changed.listen(() => {
      editor.setRules(destination.rules);
      record.set("destination", destination.choice);
      remember({ collection: destination.choice.collection });
    });
    editor.slot.append(...this.#guidelines(view), destination.element, ...this.#cookieSwitch());
    if (setup.task?.guidelines) editor.showPanel(true);
    const size = this.#surface.size();
    if (pageSize().height > size.height) editor.notify(this.#texts("review_cut", size), "error");
    const { signal } = this.#ended;
    window.addEventListener("beforeunload", (event) => editor.isAtRisk && event.preventDefault(), { signal });
    if (departure?.wasSending) editor.notify(this.#texts("view_left_unsent"), "error");
    else if (departure?.hadBlocks) editor.notify(this.#texts("view_left"));
    this.#watchView(editor, view);
    editor.lookAround(true);
    if (!editor.blocks.length) editor.slot.append(...(await this.#relativeDrafts(editor, view)));
  }

  end() {
    this.#ended.abort();
    this.#frame.close();
    (this.#editor ?? this.#surface).destroy();
  }

  /** @type {(editor: Editor, view: PageView) => void} */
  #watchView(editor, view) {
    let checked = { address: view.home, reading: /** @type {Reading | null} */ (null) };
    const timer = setInterval(() => {
      // What is under review or on its way was captured whole, and keeps its address.
      if (this.#isSending || editor.isAtRisk || editor.root.querySelector("dialog:modal")) return;
      if (checked.address === currentAddress() && checked.reading === this.#surface.reading) return;
      if (checked.address !== currentAddress() && checked.reading) this.#surface.refreshSoon();
      checked = { address: currentAddress(), reading: this.#surface.reading };
      if (view.isLeft(this.#surface.reading)) this.#leave(editor, false);
    }, VIEW_CHECK_MS);
    this.#ended.signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @type {(editor: Editor, wasSending: boolean) => false} */
  #leave(editor, wasSending) {
    // Blocks that could not be saved are only in this editor.
    if (editor.isAtRisk) throw new SendError([{ code: "view_left", message: this.#texts("view_left_unsent") }]);
    this.#surface.scrollsBack = false;
    if (!this.#ended.signal.aborted) this.#onLeft({ hadBlocks: editor.blocks.length > 0, wasSending });
    return false;
  }

  /**
   * Buttons for the drafts under other queries, for a page that has changed too much to be known again.
   * @type {(editor: Editor, view: PageView) => Promise<HTMLElement[]>}
   */
  async #relativeDrafts(editor, view) {
    const { server, person } = this.#setup;
    const offers = view.relatives.map(async (address) => {
      const [draft] = (await pageDrafts(server, person, address).all()).sort((a, b) => timeOf(b) - timeOf(a));
      const { pathname, search, hash } = new URL(address);
      const text = this.#texts("copy_draft", { address: pathname + search + hash });
      return draft?.blocks.length ? [button("mob-button live-relative", () => editor.load(draft.blocks), text)] : [];
    });
    return (await Promise.all(offers)).flat();
  }

  /** @param {PageView} view */
  #guidelines({ task }) {
    const { server } = this.#setup;
    if (!task) return [];
    const text = element("p", {}, task.guidelines);
    const more = siteLink(`${server}/campaigns/${task.campaign}/`, this.#texts("campaign_on_site"));
    return [element("details", { class: "live-guidelines", open: "" }, element("summary", {}, task.name), text, more)];
  }

  #cookieSwitch() {
    const { arrangement } = this.#surface;
    const box = element("input", { type: "checkbox", checked: "" });
    box.addEventListener("change", () => this.#surface.hideCookieDialogs(box.checked));
    return arrangement.hasCookieDialogs
      ? [element("label", { class: "live-tick" }, box, this.#texts("hide_cookies"))]
      : [];
  }

  /**
   * @param {Editor} editor
   * @param {PageView} view
   * @param {KeptWork} kept
   * @param {Destination} destination
   * @param {Submission} submission
   * @returns {Promise<boolean>}
   */
  async #send(editor, view, kept, destination, submission) {
    const [texts, { server, person }, { task, record }] = [this.#texts, this.#setup, view];
    const { granularity, seconds, mark, replaces: replacing } = submission;
    this.#surface.refresh();
    if (view.isLeft(this.#surface.reading)) return this.#leave(editor, true);
    const capture = await this.#capture(submission);
    if (!capture) return false;
    if (capture.readings.some((reading) => view.hasGivenWayIn(reading))) return this.#leave(editor, true);
    const { blocks, size } = capture;
    const ensureValid = () => {
      const { labels, strictGranularity, nestedBlocks: nested } = destination.rules;
      const { errors } = check(blocks, {
        ...size,
        granularity,
        strictGranularity,
        nested,
        labels: labels.map(({ slug }) => slug),
      });
      if (errors.length) throw new SendError(errors);
    };
    ensureValid();
    const choices = await this.#review(editor, view, capture, destination);
    if (!choices) return false;
    // An app may draw a view well before it names it.
    if (view.hasGivenWayIn(capture.readings[0])) return this.#leave(editor, true);
    // The collection can be changed in the dialog.
    ensureValid();
    const { url, title } = choices;
    const upload = { page: { url, title, ...size, ...destination.choice }, granularity, blocks, seconds };
    const outcome = await handOver({ server, person, upload, replacing, parts: await capture.parts(choices) });
    if (outcome.state === "refused") {
      throw new SendError(outcome.problems.map((problem) => ({ message: texts("too_large"), ...problem })));
    }
    const anchored = blocks.map((block, index) => ({ ...block, anchor: submission.anchors[index] }));
    const id = outcome.state === "sent" ? outcome.id : undefined;
    const sent = { id, blocks: anchored, granularity, mark, time: new Date().toISOString() };
    await Promise.all([
      kept.noteSent(sent, replacing?.granularity),
      record.set("destination", destination.choice),
      task && outcome.state !== "forbidden" && markSent(task),
    ]);
    if (outcome.state === "sent") {
      const address = workAddress(server, { ...outcome, granularity });
      const replacedLevel = outcome.hasReplaced && !outcome.notCounted ? replacing?.granularity : undefined;
      showSent(editor, texts, { ...outcome, address, sender: { server, person }, task, replacedLevel }, this.#onClose);
    } else showKept(editor, texts, { ...outcome, person }, this.#onClose);
    return true;
  }

  /**
   * Gives null where the person cancelled. What they left out stays so for the next time, either way.
   * @param {Editor} editor
   * @param {PageView} view
   * @param {Capture} capture
   * @param {Destination} destination
   */
  async #review(editor, view, capture, { element: destination }) {
    const address = view.addressOf(capture.readings[0]);
    const [clean, earlier] = [view.task ? address : cleanAddress(address), await view.record.get("shared")];
    const offer = {
      url: (!view.task && earlier?.url) || clean,
      title: earlier?.title,
      blackouts: earlier?.blackouts ?? [],
      isFixed: Boolean(view.task),
      wasCleaned: clean !== address,
    };
    const answer = await confirmSharing(editor, this.#texts, { offer, capture, destination });
    const { url, blackouts } = answer.choices;
    await view.record.set("shared", { url: url === clean ? undefined : url, title: answer.editedTitle, blackouts });
    return answer.isConfirmed ? answer.choices : null;
  }

  /**
   * Gives null where the person stopped it.
   * @param {Submission} submission
   */
  async #capture(submission) {
    const escaped = new AbortController();
    const signal = AbortSignal.any([escaped.signal, this.#ended.signal]);
    const show = this.#frame.conceal(() => escaped.abort());
    const resume = this.#surface.pause();
    try {
      const capture = await capturePage(this.#surface, this.#frame.document.body, submission, signal);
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
