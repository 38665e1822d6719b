/** The editor's surface on a live page. Its elements are DOM nodes, and their boxes come from the layout reader. */

/** @import { Point, Rect } from "../../static/editor/types.js" */
/** @import { Anchor } from "./anchors.js" */
import { pageSize } from "../../static/capture/page-tree.js";
import { centre } from "../../static/editor/model/geometry.js";
import { element } from "../../static/editor/ui/dom.js";
import { anchorFor, locate } from "./anchors.js";
import { Arrangement } from "./arrangement.js";
import { Followers } from "./followers.js";
import { Headers } from "./headers.js";
import { impose } from "./imposing.js";
import { Reading } from "./reading.js";
import { scrollWindow } from "./scrolling.js";

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
const LEAST_PAUSE_MS = 120;
/** A page that never rests is read so seldom that reading takes a tenth of the time. */
const PAUSE_PER_READING = 10;

export class LiveSurface {
  arrangement = new Arrangement();
  headers = new Headers();
  /** Whether closing takes the page back to where it was scrolled. Another view has its own place. */
  scrollsBack = true;
  #plane = element("div", { class: "live-plane" });
  #followers = new Followers();
  #watching = new AbortController();
  /** @type {(change: "view" | "reflow") => void} */
  #notify = () => {};
  /** @type {Animation | undefined} */
  #magnified;
  #scale = 1;
  #timer = 0;
  #pause = LEAST_PAUSE_MS;
  #needsArranging = false;
  #isPaused = false;

  /** @param {Reading} [readAhead] It serves until the first refresh, which follows the mounting at once. */
  constructor(readAhead) {
    const { width, height } = pageSize();
    const fits = readAhead?.layout.width === width && readAhead.layout.height === height;
    const isCurrent = fits && readAhead.layout.url === document.URL && this.arrangement.changedNothing;
    this.reading = isCurrent ? readAhead : this.#read();
    this.headers.note(this.reading);
  }

  /** @type {(stage: HTMLElement, notify: (change: "view" | "reflow") => void) => HTMLElement} */
  mount(stage, notify) {
    this.#notify = notify;
    stage.append(this.#plane);
    this.#watch();
    this.refreshSoon();
    this.#align();
    return this.#plane;
  }

  size() {
    const { width, height } = this.reading.layout;
    return { width, height };
  }

  viewport() {
    const [{ x, y }, scale] = [this.#origin, this.#scale];
    return { x: -x / scale, y: -y / scale, width: this.size().width / scale, height: innerHeight / scale };
  }

  /** @param {Point} point */
  scrollTo({ x, y }) {
    const seen = this.viewport();
    scrollWindow({ x: scrollX + (x - seen.x) * this.#scale, y: scrollY + (y - seen.y) * this.#scale });
    this.#align();
  }

  /**
   * Magnifies the page as it is drawn. The browser's own zoom would reflow it.
   * @type {(scale: number | "fit", around?: Point) => void}
   */
  zoom(scale, around) {
    const before = this.viewport();
    const fixed = around ?? centre(before);
    const shrink = this.#scale / (scale === "fit" ? 1 : scale);
    this.#scale = scale === "fit" ? 1 : scale;
    this.#magnify();
    const x = scale === "fit" ? 0 : fixed.x - (fixed.x - before.x) * shrink;
    this.scrollTo({ x, y: fixed.y - (fixed.y - before.y) * shrink });
  }

  /** @param {Point} point */
  elementsAt(point) {
    return this.reading.tree.elementsAt(point).map((box) => this.reading.nodeOf(box));
  }

  /** @param {Node} node */
  parentOf(node) {
    const box = this.reading.boxOf(node);
    const parent = box && this.reading.tree.parentOf(box);
    return parent ? this.reading.nodeOf(parent) : null;
  }

  /** @param {Node | null} node */
  childrenOf(node) {
    const box = node && this.reading.boxOf(node);
    return box === undefined ? [] : this.reading.tree.childrenOf(box).map((child) => this.reading.nodeOf(child));
  }

  /** @type {(node: Node) => Rect} */
  rectOf(node) {
    return this.reading.boxOf(node) ?? NOWHERE;
  }

  /** @param {Node} node */
  nameOf(node) {
    const box = this.reading.boxOf(node);
    return box ? this.reading.tree.nameOf(box) : "";
  }

  /** @param {Node} node */
  traitsOf(node) {
    const box = this.reading.boxOf(node);
    return box ? this.reading.tree.traitsOf(box) : { tag: "", classes: "", id: "", text: "" };
  }

  /** @param {Rect} area */
  boxesIn(area) {
    return this.reading.tree.boxesIn(area);
  }

  /** @param {Rect} rect */
  contentOf(rect) {
    return this.reading.tree.contentOf(rect);
  }

  /** @type {(rect: Rect, picked?: Node) => Anchor | undefined} */
  anchor(rect, picked) {
    return anchorFor(this.reading, rect, picked);
  }

  /** @param {Anchor} anchor */
  locate(anchor) {
    return locate(this.reading, anchor);
  }

  /** Reads the page again, and moves the blocks if it has changed. */
  refresh() {
    const before = this.reading;
    this.reading = this.#read();
    this.#align();
    if (!this.reading.hasSameBoxes(before)) this.#notify("reflow");
  }

  /** @param {boolean} areHidden */
  hideCookieDialogs(areHidden) {
    this.arrangement.hidesCookieDialogs = areHidden;
    this.#needsArranging = true;
    this.refresh();
  }

  /**
   * Leaves the page alone and unmagnified, for a capture.
   * @returns {() => void} Goes on where it was.
   */
  pause() {
    const seen = { x: scrollX, y: scrollY };
    this.#isPaused = true;
    this.#letGo();
    return () => {
      if (this.#watching.signal.aborted) return;
      this.#isPaused = false;
      this.#magnify();
      scrollWindow(seen);
      this.refresh();
    };
  }

  destroy() {
    if (this.#watching.signal.aborted) return;
    this.#watching.abort();
    clearTimeout(this.#timer);
    this.#letGo();
    this.arrangement.end(this.scrollsBack);
  }

  /** Where the page's top left is in the window. */
  get #origin() {
    return { x: this.#pivot * (1 - this.#scale) - scrollX, y: -scrollY };
  }

  /** The side that zooming leaves in place. A page cannot be scrolled beyond the side where its lines start. */
  get #pivot() {
    return getComputedStyle(document.body).direction === "rtl" ? this.size().width : 0;
  }

  #read() {
    const started = performance.now();
    const seen = { x: scrollX, y: scrollY };
    this.#letGo();
    scrollWindow({ x: 0, y: 0 });
    if (this.#needsArranging || this.arrangement.isOutgrown) this.arrangement.renew();
    this.#needsArranging = false;
    const reading = new Reading(seen.y / this.#scale);
    this.headers.note(reading);
    this.#magnify();
    scrollWindow(seen);
    this.#pause = Math.max(LEAST_PAUSE_MS, (performance.now() - started) * PAUSE_PER_READING);
    return reading;
  }

  #letGo() {
    this.#followers.release();
    this.#magnified?.cancel();
  }

  #magnify() {
    this.#magnified?.cancel();
    if (this.#scale === 1) return;
    const { x, y } = document.documentElement.getBoundingClientRect();
    const transformOrigin = `${this.#pivot - x - scrollX}px ${-y - scrollY}px`;
    this.#magnified = impose(document.documentElement, { scale: String(this.#scale), transformOrigin });
  }

  #align() {
    if (this.#isPaused) return;
    const [origin, scale, { width, height }] = [this.#origin, this.#scale, this.size()];
    const { style } = this.#plane;
    style.translate = `${origin.x}px ${origin.y}px`;
    [style.width, style.height] = [`${width * scale}px`, `${height * scale}px`];
    const { followers } = this.reading;
    /** @param {Element} follower */
    const placeOf = (follower) => {
      const home = followers.get(follower);
      return home && { x: origin.x + home.x * scale, y: origin.y + home.y * scale };
    };
    this.#followers.hold([...followers.keys()], placeOf, scale);
    this.#notify("view");
  }

  #watch() {
    const { signal } = this.#watching;
    const changed = () => this.refreshSoon();
    const changes = new MutationObserver(changed);
    changes.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const sizes = new ResizeObserver(changed);
    for (const root of [document.documentElement, document.body]) sizes.observe(root);
    signal.addEventListener("abort", () => [changes, sizes].forEach((observer) => observer.disconnect()));
    for (const type of ["load", "transitionend", "animationend"]) {
      document.addEventListener(type, changed, { capture: true, signal });
    }
    const resized = () => {
      this.#needsArranging = true;
      changed();
    };
    window.addEventListener("resize", resized, { signal });
    const scrolled = () => {
      this.headers.hasScrolled ||= scrollY > 0;
      this.#align();
    };
    window.addEventListener("scroll", scrolled, { capture: true, signal });
  }

  refreshSoon() {
    const from = scrollY;
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      if (this.#isPaused) return;
      // A reading goes to the top and back, which would cut a smooth scroll short.
      if (scrollY === from) this.refresh();
      else this.refreshSoon();
    }, this.#pause);
  }
}
