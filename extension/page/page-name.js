/** The address and the title under which a page is shared, which the person may change. */

/** @import { Rect, Texts } from "../../static/editor/types.js" */
/** @import { FrozenPage } from "./share/frozen-page.js" */
import { element } from "../../static/editor/ui/dom.js";
import { mayHoldSecret, typedAddress } from "../shared/secrets.js";
import { sharedTitle } from "./share/shared-page.js";

export class PageName {
  #address = element("input", { name: "address", inputmode: "url", autocomplete: "off", spellcheck: "false" });
  #title = element("input", { name: "title", autocomplete: "off", maxlength: "300" });
  #note = element("p", { id: "live-address-note", role: "status" });
  /** @type {Rect[]} */
  #blackouts = [];
  #isTitleEdited = false;
  #frozen;
  #texts;
  #offered;

  /**
   * @param {FrozenPage} frozen
   * @param {Texts} texts
   * @param {{url: string, isFixed: boolean, wasCleaned: boolean, title?: string}} offered
   */
  constructor(frozen, texts, offered) {
    this.#frozen = frozen;
    this.#texts = texts;
    this.#offered = offered;
    this.#address.value = offered.url;
    this.#address.readOnly = offered.isFixed;
    this.#address.setAttribute("aria-describedby", this.#note.id);
    this.#title.value = offered.title ?? "";
    this.#isTitleEdited = offered.title !== undefined;
    this.#address.addEventListener("input", () => this.#draw());
    this.#title.addEventListener("input", () => (this.#isTitleEdited = true));
    this.element = element(
      "div",
      { class: "live-name" },
      element("label", {}, element("span", {}, texts("review_address")), this.#address),
      this.#note,
      element("label", {}, element("span", {}, texts("review_page_title")), this.#title),
    );
    this.#draw();
  }

  /** Null while what is typed is no address. */
  get url() {
    return this.#offered.isFixed ? this.#offered.url : typedAddress(this.#address.value);
  }

  get title() {
    return this.#title.value.trim();
  }

  get editedTitle() {
    return this.#isTitleEdited ? this.title : undefined;
  }

  focusAddress() {
    this.#address.focus();
  }

  /** @param {Rect[]} blackouts */
  leaveOut(blackouts) {
    this.#blackouts = blackouts;
    this.#draw();
  }

  #draw() {
    const [{ url }, texts] = [this, this.#texts];
    const isAsOffered = url === this.#offered.url;
    let note = isAsOffered && this.#offered.wasCleaned ? texts("review_address_cleaned") : "";
    const isDoubtful = url && !this.#offered.isFixed && mayHoldSecret(url);
    if (isDoubtful) note = texts("review_address_secret");
    this.#note.textContent = url ? note : texts("review_address_invalid");
    this.#note.className = url && !isDoubtful ? "mob-muted" : "live-caution";
    this.#address.ariaInvalid = String(!url);
    if (url && !this.#isTitleEdited) this.#title.value = sharedTitle(this.#frozen, { url, blackouts: this.#blackouts });
  }
}
