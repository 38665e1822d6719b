/**
 * Shows the page as a capture has it, while the editor is open: one long page that scrolls freely, with no
 * cookie dialog.
 */

import { hideCookieDialogs } from "../../static/capture/cookie-dialogs.js";
import { mainScroller, unroll } from "../../static/capture/page-preparation.js";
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

  constructor() {
    this.renew();
    if (this.#scroller !== document.scrollingElement) scrollWindow({ x: scrollX, y: scrollY + this.#scrolled.top });
  }

  /** Arranges the page again, after it or the window has changed. */
  renew() {
    const seen = { x: scrollX, y: scrollY };
    this.#takeBack();
    if (this.hidesCookieDialogs) {
      const { count, restore } = hideCookieDialogs();
      this.hasCookieDialogs ||= count > 0;
      this.#undo.push(restore);
    }
    this.#undo.push(unroll());
    scrollWindow(seen);
  }

  end() {
    this.#takeBack();
    this.#unsnapped.cancel();
    scrollWindow(this.#window);
    this.#scroller.scrollTo({ ...this.#scrolled, behavior: "instant" });
  }

  #takeBack() {
    for (const undo of this.#undo.splice(0).reverse()) undo();
  }
}
