/** The parts of the preview that the person blacks out: by dragging, by naming a text, or by numbers. */

/** @import { Rect, Texts } from "../../static/editor/types.js" */
/** @import { FrozenPage } from "./share/frozen-page.js" */
import { between, bottom, fromEdges, hasArea, onPage, right } from "../../static/editor/model/geometry.js";
import { Signal } from "../../static/editor/model/signal.js";
import { button, element, iconButton, place, pointOn } from "../../static/editor/ui/dom.js";

const SIDES = /** @type {const} */ (["x", "y", "width", "height"]);
const NEW_BOX = { width: 300, height: 60 };
/** Less is a click. */
const LEAST_DRAG = 3;

export class Blackouts {
  changed = new Signal();
  /** @type {Map<Rect, {mark: HTMLElement, row: HTMLElement}>} */
  #boxes = new Map();
  /** What each action added, for undoing it. @type {Rect[][]} */
  #steps = [];
  #rows = element("ol", { class: "live-boxes" });
  #status = element("p", { role: "status", class: "mob-muted" });
  #wanted = element("input", { name: "text", autocomplete: "off" });
  /** The last text that the person was told is not on the page. */
  #missed = "";
  #frozen;
  #sheet;
  #size;
  #texts;
  #add;
  #undo;

  /**
   * @param {HTMLElement} sheet It has the page's proportions.
   * @param {FrozenPage} frozen
   * @param {Texts} texts
   * @param {Rect[]} earlier
   */
  constructor(sheet, frozen, texts, earlier) {
    this.#sheet = sheet;
    this.#size = frozen.reading.layout;
    this.#texts = texts;
    this.#add = button("mob-button", () => this.#addInSight(), texts("blackout_add"));
    this.#undo = button("mob-button", () => this.#remove(this.#steps.at(-1) ?? []), texts("blackout_undo"));
    this.#frozen = frozen;
    this.#wanted.ariaLabel = this.#wanted.placeholder = texts("blackout_text");
    const form = element("form", {}, this.#wanted, element("button", { class: "mob-button" }, texts("blackout_find")));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#findText();
    });
    this.element = element(
      "div",
      { class: "live-blackouts" },
      element("p", { class: "mob-muted" }, texts("blackout_help")),
      form,
      element("div", {}, this.#add, this.#undo),
      this.#status,
      this.#rows,
    );
    this.#listenForDrags();
    for (const rect of earlier) this.#take([rect]);
    this.#undo.disabled = !this.#steps.length;
  }

  get rects() {
    return [...this.#boxes.keys()].map((rect) => onPage(rect, this.#size)).filter(hasArea);
  }

  /**
   * Blacks out a text that was typed and left in its field.
   * @returns {boolean} False where the page lacks it, and the person has yet to read that.
   */
  takeTyped() {
    const { value } = this.#wanted;
    if (!value.trim() || value === this.#missed || this.#findText()) return true;
    this.#wanted.focus();
    return false;
  }

  #findText() {
    const { count, rects } = placesOf(this.#wanted.value, this.#frozen);
    this.#take(rects);
    this.#status.textContent = count ? this.#texts("blackout_found", { count }) : this.#texts("blackout_not_found");
    if (count) this.#wanted.value = "";
    else this.#missed = this.#wanted.value;
    return count > 0;
  }

  /** @param {Rect[]} rects */
  #take(rects) {
    const added = rects.map((rect) => onPage(rect, this.#size)).filter(hasArea);
    if (!added.length) return;
    for (const rect of added) {
      const mark = place(element("div", { class: "live-blackout" }), rect, this.#size);
      const row = this.#row(rect, mark);
      this.#sheet.append(mark);
      this.#rows.append(row);
      this.#boxes.set(rect, { mark, row });
    }
    this.#steps.push(added);
    this.#undo.disabled = false;
    this.changed.emit();
  }

  /** @param {Rect[]} rects */
  #remove(rects) {
    for (const rect of rects) {
      for (const part of Object.values(this.#boxes.get(rect) ?? {})) part.remove();
      this.#boxes.delete(rect);
    }
    this.#steps = this.#steps.filter((step) => step.some((rect) => this.#boxes.has(rect)));
    this.#undo.disabled = !this.#steps.length;
    if (this.#undo.disabled || !this.#undo.matches(":focus")) this.#add.focus();
    this.#status.textContent = "";
    this.changed.emit();
  }

  /** @type {(rect: Rect, mark: HTMLElement) => HTMLElement} */
  #row(rect, mark) {
    const texts = this.#texts;
    const names = [texts("blackout_x"), texts("blackout_y"), texts("blackout_width"), texts("blackout_height")];
    const fields = SIDES.map((side, index) => {
      const field = element("input", { type: "number", name: side, step: "10", value: String(rect[side]) });
      field.addEventListener("input", () => {
        if (!Number.isFinite(field.valueAsNumber)) return;
        rect[side] = field.valueAsNumber;
        place(mark, onPage(rect, this.#size), this.#size);
        mark.scrollIntoView({ block: "nearest" });
        this.changed.emit();
      });
      field.addEventListener("blur", () => (field.value = String(rect[side])));
      return element("label", {}, element("span", {}, names[index]), field);
    });
    const remove = iconButton("close", texts("blackout_remove"), () => this.#remove([rect]));
    const row = element("li", {}, ...fields, remove);
    row.addEventListener("focusin", () => mark.classList.add("live-chosen"));
    row.addEventListener("focusout", () => mark.classList.remove("live-chosen"));
    return row;
  }

  #addInSight() {
    const scrolled = (this.#sheet.parentElement?.scrollTop ?? 0) / this.#sheet.offsetHeight;
    this.#take([{ x: 0, y: Math.round((scrolled * this.#size.height) / 10) * 10, ...NEW_BOX }]);
    this.#rows.lastElementChild?.querySelector("input")?.focus();
  }

  #listenForDrags() {
    const sheet = this.#sheet;
    const pointOf = (/** @type {PointerEvent} */ event) => pointOn(sheet, event, this.#size);
    sheet.addEventListener("pointerdown", (down) => {
      if (down.button) return;
      const [start, drag] = [pointOf(down), new AbortController()];
      const mark = element("div", { class: "live-blackout" });
      const rectAt = (/** @type {PointerEvent} */ event) => onPage(between(start, pointOf(event)), this.#size);
      /** @param {PointerEvent} event */
      const end = (event) => {
        drag.abort();
        mark.remove();
        const isDrag = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= LEAST_DRAG;
        if (event.type === "pointerup" && isDrag) this.#take([rectAt(event)]);
      };
      const { signal } = drag;
      sheet.append(mark);
      sheet.setPointerCapture(down.pointerId);
      sheet.addEventListener("pointermove", (event) => place(mark, rectAt(event), this.#size), { signal });
      sheet.addEventListener("pointerup", end, { signal });
      sheet.addEventListener("pointercancel", end, { signal });
    });
  }
}

/**
 * The boxes of the words in which a text shows. Case and spaces do not count, and it may run across elements.
 * @type {(wanted: string, frozen: FrozenPage) => {count: number, rects: Rect[]}}
 */
function placesOf(wanted, { texts }) {
  const needle = wanted.replace(/\s+/g, "").toLowerCase();
  let all = "";
  const spans = [...texts.values()].flatMap(({ value, words }) =>
    words
      .filter(({ isShown }) => isShown)
      .map((word) => ({ word, from: all.length, to: (all += value.slice(word.start, word.end).toLowerCase()).length })),
  );
  /** @type {Set<Rect>} */
  const hit = new Set();
  let [count, first] = [0, 0];
  for (let at = needle ? all.indexOf(needle) : -1; at >= 0; at = all.indexOf(needle, at + needle.length)) {
    count++;
    while (spans[first].to <= at) first++;
    for (let next = first; spans[next]?.from < at + needle.length; next++) hit.add(spans[next].word);
  }
  /** @type {Rect[]} */
  const rects = [];
  for (const word of hit) {
    const rect = fromEdges(Math.floor(word.x), Math.floor(word.y), Math.ceil(right(word)), Math.ceil(bottom(word)));
    const last = rects.at(-1);
    const followsLast = last && last.y === rect.y && rect.x > last.x && rect.x - right(last) < rect.height;
    if (followsLast) last.width = right(rect) - last.x;
    else rects.push(rect);
  }
  return { count, rects };
}
