/**
 * Shows the page as a capture has it, while the editor is open: one long page that scrolls freely, with no
 * cookie dialog.
 */

import { hideCookieDialogs } from "../../static/capture/cookie-dialogs.js";
import { pageSize } from "../../static/capture/page-tree.js";
import { mainScroller, unroll } from "../../static/capture/unrolling.js";
import { impose } from "./imposing.js";
import { scrollWindow } from "./scrolling.js";

export class Arrangement {
  hidesCookieDialogs = true;
  /** Whether the page has shown one since the editor opened. */
  hasCookieDialogs = false;
  #scroller = mainScroller();
  #scrolled = { left: this.#scroller.scrollLeft, top: this.#scroller.scrollTop };
  #window = { x: scrollX, y: scrollY };
  #unsnapped = impose(document.documentElement, { scrollSnapType: "none" });
  /** @type {(() => void)[]} */
  #undo = [];
  #arrangedFor = "";
  #hasEnded = false;

  constructor() {
    const changes = new MutationObserver(() => {});
    changes.observe(document, { subtree: true, attributeFilter: ["style"] });
    this.renew();
    /** Whether the page already was as a capture has it. */
    this.changedNothing = !changes.takeRecords().length;
    changes.disconnect();
    if (this.#scroller !== document.scrollingElement) scrollWindow({ x: scrollX, y: scrollY + this.#scrolled.top });
  }

  /** Arranges the page again, after it or the window has changed. */
  renew() {
    if (this.#hasEnded) return;
    const seen = { x: scrollX, y: scrollY };
    this.#takeBack();
    scrollWindow({ x: 0, y: 0 });
    if (this.hidesCookieDialogs) {
      const { count, restore } = hideCookieDialogs();
      this.hasCookieDialogs ||= count > 0;
      this.#undo.push(restore);
    }
    this.#undo.push(unroll());
    scrollWindow(seen);
    this.#arrangedFor = extent();
  }

  /** Whether the page's end, where its bars lie, has moved since. */
  get isOutgrown() {
    return extent() !== this.#arrangedFor;
  }

  /**
   * Lets an inner scroller scroll again for a while.
   * @param {(scroller: Element) => Promise<unknown>} work Is called only if there is one.
   */
  async whileRolledUp(work) {
    this.#undo.pop()?.();
    const scroller = mainScroller();
    if (scroller !== document.scrollingElement) await work(scroller);
    this.renew();
  }

  /** @param {boolean} scrollsBack To where the person was at the start. */
  end(scrollsBack) {
    this.#hasEnded = true;
    this.#takeBack();
    this.#unsnapped.cancel();
    if (!scrollsBack) return;
    scrollWindow(this.#window);
    this.#scroller.scrollTo({ ...this.#scrolled, behavior: "instant" });
  }

  #takeBack() {
    for (const undo of this.#undo.splice(0).reverse()) undo();
  }
}

const extent = () => `${pageSize().height} ${document.body.scrollHeight}`;
