/** @import { Point, Size } from "../types.js" */
/** @import { LayoutNode } from "./stored-layout.js" */
import { centre, hasArea, onPage } from "../model/geometry.js";
import { element, place } from "../ui/dom.js";
import { StoredLayout } from "./stored-layout.js";
import { drawWireframe } from "./wireframe.js";

/** The site's surface: a capture's screenshot and layout, either of which may be missing. */
export class ScreenshotSurface extends StoredLayout {
  #plane = element("div", { class: "mob-sheet" });
  #scroller = element("div", { class: "mob-scroller" }, this.#plane);
  /** @type {HTMLCanvasElement | null} */
  #sketch = null;
  #resizes = new ResizeObserver(() => (this.#isFitted ? this.zoom("fit") : this.#moved()));
  /** @type {(change: "view") => void} */
  #notify = () => {};
  #isFitted = true;
  #scale = 1;
  #size;

  /** @param {Size & {screenshot?: string | null, layout?: {nodes: LayoutNode[]} | null}} capture */
  constructor({ width, height, screenshot, layout }) {
    super(layout?.nodes ?? []);
    this.#size = { width, height };
    this.picture = screenshot ?? undefined;
  }

  /** @type {(stage: HTMLElement, notify: (change: "view") => void) => HTMLElement} */
  mount(stage, notify) {
    this.#notify = notify;
    if (this.picture) {
      const image = element("img", { src: this.picture, alt: "", draggable: "false" });
      image.addEventListener("error", () => {
        image.remove();
        this.#useSketch();
      });
      this.#plane.append(element("div", { class: "mob-picture" }, image));
    }
    stage.append(this.#scroller);
    this.#scroller.addEventListener("scroll", () => this.#moved(), { passive: true });
    this.#resizes.observe(this.#scroller);
    this.zoom("fit");
    if (!this.picture) this.#useSketch();
    return this.#plane;
  }

  size() {
    return this.#size;
  }

  viewport() {
    const [sheet, frame] = [this.#plane.getBoundingClientRect(), this.#scroller.getBoundingClientRect()];
    return {
      x: (frame.left - sheet.left) / this.#scale,
      y: (frame.top - sheet.top) / this.#scale,
      width: this.#scroller.clientWidth / this.#scale,
      height: this.#scroller.clientHeight / this.#scale,
    };
  }

  /** @param {Point} point */
  scrollTo({ x, y }) {
    const seen = this.viewport();
    this.#scroller.scrollBy((x - seen.x) * this.#scale, (y - seen.y) * this.#scale);
  }

  /** @param {number} direction */
  isAtEnd(direction) {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    return (direction < 0 ? scrollTop : scrollHeight - clientHeight - scrollTop) < 1;
  }

  /** @type {(scale: number | "fit", around?: Point) => void} */
  zoom(scale, around) {
    const before = this.viewport();
    const fixed = around ?? (scale === "fit" ? { x: 0, y: Math.max(0, before.y) } : centre(before));
    const padding = 2 * parseFloat(getComputedStyle(this.#scroller).paddingLeft) || 0;
    // A narrow page is not blown up beyond twice its size.
    const fitted = Math.min(2, Math.max(1, this.#scroller.clientWidth - padding) / this.#size.width);
    const shrink = this.#scale / (scale === "fit" ? fitted : scale);
    this.#isFitted = scale === "fit";
    this.#scale = scale === "fit" ? fitted : scale;
    this.#plane.style.width = `${this.#size.width * this.#scale}px`;
    this.#plane.style.height = `${this.#size.height * this.#scale}px`;
    this.scrollTo({ x: fixed.x - (fixed.x - before.x) * shrink, y: fixed.y - (fixed.y - before.y) * shrink });
    this.#moved();
  }

  destroy() {
    this.#resizes.disconnect();
  }

  #useSketch() {
    this.#sketch = element("canvas");
    this.#plane.prepend(this.#sketch);
    this.#plane.classList.toggle("mob-blank", !this.nodes.length);
    this.#moved();
  }

  #moved() {
    const seen = this.#sketch && onPage(this.viewport(), this.#size);
    if (this.#sketch && seen && hasArea(seen)) {
      place(this.#sketch, seen, this.#size);
      drawWireframe(this.#sketch, this.nodes, seen, this.#scale);
    }
    this.#notify("view");
  }
}
