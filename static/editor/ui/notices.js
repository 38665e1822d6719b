import { element } from "./dom.js";

const SHOWN_MS = 5000;

/** Short messages: shown to everybody, or only spoken by screen readers. */
export class Notices {
  #toast = element("div", { class: "mob-toasts", role: "status" });
  #spoken = element("div", { class: "mob-spoken", "aria-live": "polite" });
  #timer = 0;
  elements = [this.#toast, this.#spoken];

  /** @param {string} text */
  announce(text) {
    this.#spoken.textContent = text;
  }

  /**
   * @param {string} text
   * @param {"info" | "error"} [kind] An error stays until the next notice or edit.
   */
  show(text, kind = "info") {
    clearTimeout(this.#timer);
    this.#toast.replaceChildren(element("p", { class: "mob-toast", "data-kind": kind }, text));
    if (kind === "info") this.#timer = setTimeout(() => this.clear(), SHOWN_MS);
  }

  clear() {
    this.#toast.replaceChildren();
  }
}
