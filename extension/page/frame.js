/**
 * The editor's own document: a transparent frame over the window, in a modal dialog, in a closed shadow root.
 * No style or event crosses a frame, the dialog is above everything and makes the page inert, and the page's scripts
 * cannot find what a closed shadow root holds.
 */

import { OVERLAY_ATTRIBUTE } from "../../static/capture/page-tree.js";
import { element } from "../../static/editor/ui/dom.js";

// Inside a shadow root, !important beats whatever the page says of the host.
const HOST_STYLES = `
  :host { all: initial !important; display: contents !important; }
  :host::before, :host::after { content: none !important; }
  dialog, iframe { all: initial; position: fixed; inset: 0; width: 100%; height: 100%; color-scheme: light dark; }
  dialog::backdrop { display: none; }
`;

/**
 * Firefox frees an extension's style from the page's CSP only when it is set as `textContent`.
 * @param {string} rules
 */
const styleElement = (rules) => Object.assign(element("style"), { textContent: rules });

export class Frame {
  #host = element("div", { [OVERLAY_ATTRIBUTE]: "" });
  #dialog = element("dialog", { closedby: "none" });
  #frame = element("iframe");
  #watcher;
  // A press on the page's scroll bar, or one of its scripts, takes the focus and with it the keys.
  #refocus = () => setTimeout(() => this.#frame.contentWindow?.focus());

  /**
   * @param {string} title
   * @param {() => void} onEvicted Called when the page has removed the frame, which destroys its document.
   */
  constructor(title, onEvicted) {
    this.#frame.title = title;
    this.#dialog.setAttribute("aria-label", title);
    this.#watcher = new MutationObserver((changes) => {
      if (changes.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(this.#host)))) onEvicted();
      else if (changes.some(({ target }) => /** @type {Element} */ (target).matches?.("dialog:modal"))) this.#raise();
    });
  }

  get document() {
    return /** @type {Document} */ (this.#frame.contentDocument);
  }

  /** @type {(language: string, styles: string) => Promise<void>} */
  async open(language, styles) {
    const loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve, { once: true }));
    this.#dialog.append(this.#frame);
    this.#dialog.addEventListener("cancel", (event) => event.preventDefault());
    this.#host.attachShadow({ mode: "closed" }).append(styleElement(HOST_STYLES), this.#dialog);
    document.documentElement.append(this.#host);
    this.#dialog.style.zoom = String(1 / this.#dialog.currentCSSZoom);
    this.#dialog.showModal();
    await loaded;
    this.document.documentElement.lang = language;
    this.document.title = this.#frame.title;
    this.document.head.append(styleElement(styles));
    this.#frame.focus();
    window.addEventListener("focus", this.#refocus);
    this.#watcher.observe(document, { childList: true, subtree: true, attributeFilter: ["open"] });
  }

  /**
   * Makes the editor invisible for a screenshot, and keeps all input from scrolling the page.
   * @param {() => void} onEscape
   * @returns {() => void} Shows it again.
   */
  conceal(onEscape) {
    const shown = new AbortController();
    const { body, documentElement, activeElement } = this.document;
    /** @param {Event} event */
    const swallow = (event) => {
      event.preventDefault();
      if (/** @type {KeyboardEvent} */ (event).key === "Escape") onEscape();
    };
    for (const type of ["wheel", "touchmove", "keydown"]) {
      this.document.addEventListener(type, swallow, { passive: false, signal: shown.signal });
    }
    const editor = /** @type {HTMLElement} */ (body.firstElementChild);
    editor.hidden = true;
    documentElement.style.cursor = "progress";
    return () => {
      shown.abort();
      editor.hidden = false;
      documentElement.style.cursor = "";
      /** @type {HTMLElement | null} */ (activeElement)?.focus({ preventScroll: true });
    };
  }

  close() {
    this.#watcher.disconnect();
    window.removeEventListener("focus", this.#refocus);
    // Closing gives the focus back to where it was.
    this.#dialog.close();
    this.#host.remove();
  }

  /** The newest modal dialog makes all others inert. */
  #raise() {
    this.#dialog.close();
    this.#dialog.showModal();
    this.#frame.focus();
  }
}
