/** The editor's entry point. It knows neither the server nor the browser's extension API: hosts inject those. */

/** @import { EditorOptions, Label, PlainBlock, Preferences, Problem, Texts } from "./types.js" */
/** @import { Sorted } from "./kept.js" */
import { Actions } from "./actions.js";
import { Delivery } from "./delivery.js";
import { Drafts } from "./drafts.js";
import { listenToKeys } from "./input/keyboard.js";
import { PointerInput } from "./input/pointer.js";
import { sortOut, startOf } from "./kept.js";
import { Picker } from "./model/picker.js";
import { Work } from "./model/work.js";
import { describeProblem } from "./texts.js";
import { BlockTree } from "./ui/block-tree.js";
import { openDialog } from "./ui/dialog.js";
import { element } from "./ui/dom.js";
import { showHelp } from "./ui/help.js";
import { listenForLabelMenu } from "./ui/label-menu.js";
import { createMinimap } from "./ui/minimap.js";
import { Notices } from "./ui/notices.js";
import { Overlay } from "./ui/overlay.js";
import { createPanel } from "./ui/panel.js";
import { Toolbox } from "./ui/toolbox.js";
import { startTour } from "./ui/tour.js";
import { createVersionControls, showChoices } from "./ui/versions.js";
import { View } from "./view.js";

export { SendError } from "./delivery.js";
export { createTexts } from "./texts.js";

/**
 * What the editor's own modules share.
 * @typedef {object} Parts
 * @property {HTMLElement} root
 * @property {Work} work
 * @property {Picker} picker
 * @property {View} view
 * @property {Actions} actions
 * @property {Drafts} drafts
 * @property {Delivery} delivery
 * @property {Texts} texts
 * @property {AbortSignal} closing
 * @property {{values: Preferences, set: (change: Preferences) => void}} preferences
 * @property {{send: () => void, togglePanel: () => void, showHelp: () => void,
 *   moveToolbox: (dx: number, dy: number) => void}} ui
 */

/** The style sheets that the container needs, by their paths from this folder. */
export const STYLE_SHEETS = ["base", "page", "toolbox", "panel", "versions"].map((name) => `styles/${name}.css`);

const ROOMY_WINDOW_PX = 900;
const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "wheel"];
const MOUSE_EVENTS = ["mousedown", "mousemove", "mouseup", "click", "dblclick", "contextmenu"];
const TOUCH_EVENTS = ["touchstart", "touchmove", "touchend"];

/** @param {EditorOptions} options */
export async function openEditor(options) {
  return new Editor(options, sortOut(options.kept ?? { drafts: [], sent: [] }, options));
}

export class Editor {
  /** A place in the information panel for the host's own controls. */
  slot = element("section", { class: "mob-slot" });
  #closing = new AbortController();
  #notices = new Notices();
  #parts;
  #panel;
  #toolbox;

  /**
   * @param {EditorOptions} options
   * @param {Sorted} kept
   */
  constructor(options, kept) {
    const stage = element("div", { class: "mob-stage" });
    this.root = element("div", { class: `mob-editor ${options.overlay ? "mob-floating" : "mob-docked"}` }, stage);
    options.container.append(this.root);
    let isMounted = false;
    const plane = options.surface.mount(stage, (change) => {
      if (!isMounted) return;
      if (change === "reflow") {
        parts.work.follow();
        if (!parts.picker.isHeld) pointer.refresh();
      }
      parts.view.changed.emit();
    });
    const parts = (this.#parts = this.#assemble(options, kept, plane));
    const pointer = new PointerInput(parts, new Overlay(parts));
    this.#toolbox = new Toolbox(parts, options.onClose);
    const tree = new BlockTree(parts);
    this.#panel = createPanel(parts, tree.element, this.slot, options.fixedGranularity ?? false);
    this.slot.after(createVersionControls(parts));
    this.root.append(createMinimap(parts), this.#toolbox.element, this.#panel, ...this.#notices.elements);
    isMounted = true;
    listenToKeys(parts, pointer, tree, options.overlay ?? false);
    listenForLabelMenu(parts);
    this.#listen(options.overlay ?? false);

    const { panel, toured } = parts.preferences.values;
    this.showPanel(innerWidth >= ROOMY_WINDOW_PX && (panel ?? !options.overlay));
    this.#toolbox.settle();
    if (!toured) startTour(parts);
    plane.focus({ preventScroll: true });
    if (parts.drafts.choices.length) showChoices(parts);
    else if (startOf(kept).draft?.blocks.length) this.notify(options.texts("draft_restored"));
  }

  get blocks() {
    return this.#parts.work.plainBlocks;
  }

  get granularity() {
    return this.#parts.work.granularity;
  }

  /** Whether closing now would lose edits, because the draft could not be saved. */
  get isAtRisk() {
    return this.#parts.delivery.status === "unsaved";
  }

  /**
   * Replaces the blocks, as one edit that can be undone.
   * @type {(blocks: PlainBlock[], granularity?: number) => void}
   */
  load(blocks, granularity = this.granularity) {
    this.#parts.work.commit({ blocks: this.#parts.work.adopt(blocks), granularity });
  }

  /**
   * Takes another collection's rules. The blocks stay as they are, and show an error where they break one.
   * @param {{labels: Label[], strictGranularity: boolean, nestedBlocks: boolean}} rules
   */
  setRules({ labels, strictGranularity, nestedBlocks }) {
    Object.assign(this.#parts.work, { strictGranularity, nestedBlocks });
    this.#parts.work.setLabels(labels);
  }

  /** @type {(text: string, kind?: "info" | "error") => void} */
  notify(text, kind) {
    this.#notices.show(text, kind);
  }

  /** @type {(title: string, ...content: (Node | string)[]) => HTMLDialogElement} */
  dialog(title, ...content) {
    return openDialog(this.root, this.#parts.texts, title, content);
  }

  /** @param {boolean} isShown */
  showPanel(isShown) {
    this.#panel.hidden = !isShown;
    this.#toolbox.panelButton.setAttribute("aria-expanded", String(isShown));
  }

  async send() {
    this.#notices.clear();
    const { blocks } = this.#parts.work;
    const problems = await this.#parts.delivery.send();
    if (problems.length) this.#explain(problems, blocks);
  }

  /**
   * Tells the person of drafts and sent work that have come from elsewhere.
   * @param {boolean} [isOpening] See `Drafts.look`.
   */
  async lookAround(isOpening) {
    const { drafts, texts } = this.#parts;
    const known = drafts.choices.length;
    await drafts.look(isOpening);
    if (drafts.choices.length > known) this.notify(texts("changed_elsewhere"), "error");
  }

  destroy() {
    this.#closing.abort();
    this.#parts.view.surface.destroy();
    this.root.remove();
  }

  /** @type {(options: EditorOptions, kept: Sorted, plane: HTMLElement) => Parts} */
  #assemble(options, kept, plane) {
    const { texts, surface } = options;
    plane.classList.add("mob-plane");
    plane.tabIndex = 0;
    plane.setAttribute("role", "application");
    plane.setAttribute("aria-label", texts("plane"));
    const { draft, work: sentSince } = startOf(kept);
    const start = draft ?? sentSince;
    const granularity = (options.fixedGranularity ? undefined : start?.granularity) ?? options.granularity ?? 0;
    const work = new Work(options, start?.blocks ?? options.blocks ?? [], granularity);
    const drafts = new Drafts(work, options, kept);
    const core = { work, texts, picker: new Picker(work), view: new View(surface, plane) };
    const values = { ...options.preferences };
    /** @type {Parts["preferences"]} */
    const preferences = {
      values,
      set(change) {
        Object.assign(values, change);
        options.savePreferences?.(values);
      },
    };
    return {
      ...core,
      root: this.root,
      actions: new Actions(core, this.#notices, options.fixedGranularity ?? false),
      drafts,
      delivery: new Delivery(work, drafts, options, kept),
      closing: this.#closing.signal,
      preferences,
      ui: {
        send: () => this.send(),
        showHelp: () => showHelp(this.#parts, () => startTour(this.#parts)),
        moveToolbox: (dx, dy) => this.#toolbox.moveBy(dx, dy),
        togglePanel: () => {
          this.showPanel(Boolean(this.#panel.hidden));
          preferences.set({ panel: !this.#panel.hidden });
        },
      },
    };
  }

  /** @param {boolean} isolates */
  #listen(isolates) {
    const { work, delivery, actions, texts, view } = this.#parts;
    for (const type of POINTER_EVENTS) {
      this.root.addEventListener(type, () => delivery.stopwatch.noteInput(), { capture: true, passive: true });
    }
    for (const type of isolates ? [...POINTER_EVENTS, ...MOUSE_EVENTS, ...TOUCH_EVENTS] : []) {
      this.root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    }
    // A clicked button would keep the focus, and take the Enter that is meant for the page.
    this.root.addEventListener("mousedown", (event) => {
      const target = /** @type {Element} */ (event.target);
      if (!target.closest("button") || target.closest("dialog")) return;
      event.preventDefault();
      view.plane.focus({ preventScroll: true });
    });
    work.edited.listen(() => this.isAtRisk || this.#notices.clear());
    delivery.changed.listen(() => this.isAtRisk && this.notify(texts("draft_failed"), "error"));
    delivery.overtaken.listen(() => showChoices(this.#parts));
    const { signal } = this.#closing;
    document.addEventListener("visibilitychange", () => document.hidden || this.lookAround(), { signal });
    actions.inspected.listen(() => {
      this.showPanel(true);
      this.#panel.querySelector(".mob-inspector")?.scrollIntoView({ block: "nearest" });
    });
  }

  /** @type {(problems: Problem[], sent: import("./types.js").Block[]) => void} */
  #explain(problems, sent) {
    const { work, actions, texts } = this.#parts;
    const retired = problems.flatMap(({ code, block }) => (code === "unknown_label" ? sent[block ?? -1]?.label : []));
    if (retired.length) work.setLabels(work.labels.filter((label) => !retired.includes(label.slug)));
    // The editor's own words are in the person's language, and the server's may not be.
    const first = work.verdict.errors[0] ?? problems[0];
    const block = work.blocks[first.block ?? -1];
    if (block) actions.goToBlock(block);
    if (work.verdict.errors.length && work.blocks.length && innerWidth >= ROOMY_WINDOW_PX) this.showPanel(true);
    this.notify(describeProblem(first, texts), "error");
  }
}
