/** The choice of collection and category, with who will see the work there. */

/** @import { Texts } from "../../static/editor/types.js" */
/** @import { PageRecord, Setup } from "../shared/types.js" */
import { Signal } from "../../static/editor/model/signal.js";
import { element } from "../../static/editor/ui/dom.js";
import { audienceOf, OWN_PLACE } from "../shared/destinations.js";

export class Destination {
  changed = new Signal();
  #collection = element("select");
  #category = element("select");
  #audience = element("p", { class: "live-audience", role: "status" });
  #setup;
  #texts;

  /**
   * @param {Setup} setup
   * @param {Texts} texts
   * @param {PageRecord["destination"]} earlier
   */
  constructor(setup, texts, earlier) {
    this.#setup = setup;
    this.#texts = texts;
    const isOffered = setup.collections.some(({ slug }) => slug === earlier?.collection);
    this.#collection.append(...setup.collections.map(optionFor));
    // A page whose collection is gone must not slip into a more public one.
    const again = earlier && (isOffered ? earlier.collection : OWN_PLACE);
    this.#collection.value = again && !setup.task ? again : setup.collection;
    this.#collection.disabled = Boolean(setup.task);
    this.element = element(
      "div",
      { class: "live-destination" },
      element("label", {}, element("span", {}, texts("collection")), this.#collection),
      element("label", {}, element("span", {}, texts("category")), this.#category),
      this.#audience,
    );
    this.#draw(earlier?.category);
    this.#collection.addEventListener("change", () => this.#draw());
    this.element.addEventListener("change", () => this.changed.emit());
  }

  get collection() {
    return this.#setup.collections[this.#collection.selectedIndex];
  }

  /** What the collection asks of the blocks, as the editor takes it. */
  get rules() {
    const { labels, strict_granularity: strictGranularity, nested_blocks: nestedBlocks = false } = this.collection;
    return { labels, strictGranularity, nestedBlocks };
  }

  get choice() {
    return { collection: this.#collection.value, category: this.#category.value };
  }

  /** @param {string} [category] */
  #draw(category) {
    const { categories, public: isPublic } = this.collection;
    this.#category.replaceChildren(...[{ slug: "", name: this.#texts("no_category") }, ...categories].map(optionFor));
    this.#category.selectedIndex = categories.findIndex(({ slug }) => slug === category) + 1;
    this.#audience.textContent = audienceOf(this.collection, this.#setup.server, this.#texts);
    this.#audience.classList.toggle("live-public", isPublic);
  }
}

/** @param {{slug: string, name: string}} choice */
const optionFor = ({ slug, name }) => element("option", { value: slug }, name);
