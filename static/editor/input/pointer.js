/** @import { Step } from "../model/element-tree.js" */
/** @import { Parts } from "../editor.js" */
/** @import { Overlay } from "../ui/overlay.js" */
import { bottom, clamp, hasArea, holdsPoint, right } from "../model/geometry.js";
import { Drag } from "./drag.js";

const DRAG_SCREEN_PX = 4;
/** A drawn block stays the subject of the label keys until the pointer has gone this far from its corner. */
const LINGER_SCREEN_PX = 24;
const EDGE_SCREEN_PX = 12;
const REST_MS = 300;
const WHEEL_NOTCH = 40;

/** @typedef {{clientX: number, clientY: number, altKey: boolean}} Position */
/** @type {(a: Position, b: Position) => number} */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Mouse, pen and touch on the page. */
export class PointerInput {
  /** Where the pointer is, while it is over the page and is what steers the highlight. @type {Position | null} */
  #position = null;
  /** @type {{at: Position, drag: Drag | null, isDragging: boolean, clicks?: number} | null} */
  #press = null;
  /** @type {Position | null} */
  #lingering = null;
  /** The highlight on which the pointer last lay still. @type {{steps: Step[], index: number} | null} */
  #rested = null;
  /** Whether a block was clicked or drawn, and nothing was done to it since. */
  #hasJustPicked = false;
  #movedAt = 0;
  #wheel = 0;
  #parts;
  #overlay;

  /**
   * @param {Parts} parts
   * @param {Overlay} overlay
   */
  constructor(parts, overlay) {
    this.#parts = parts;
    this.#overlay = overlay;
    const { plane } = parts.view;
    plane.addEventListener("pointerdown", (event) => this.#down(event));
    // Pointer events do not count clicks.
    plane.addEventListener("mousedown", ({ detail }) => this.#press && (this.#press.clicks = detail));
    plane.addEventListener("pointermove", (event) => event.isPrimary && this.#move(event));
    plane.addEventListener("pointerup", (event) => event.isPrimary && this.#up(event));
    plane.addEventListener("pointercancel", () => this.cancel());
    plane.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#leave(event));
    plane.addEventListener("wheel", (event) => this.#turn(event), { passive: false });
    parts.view.changed.listen(() => this.#track());
    parts.work.edited.listen(() => this.refresh());
  }

  /** Brings the highlight up to date after the blocks or the page changed under it. */
  refresh() {
    const { picker, work } = this.#parts;
    this.#rested = null;
    this.#hasJustPicked = false;
    picker.clear();
    if (this.#position && !this.#lingering) this.#track();
    else if (work.selected) picker.showBlock(work.selected);
  }

  /** The keys steer now: scrolling must not hand the highlight back to a pointer that lies still. */
  yieldToKeys() {
    if (!this.#press) this.#position = null;
  }

  /** @returns {boolean} Whether there was a drag to give up. */
  cancel() {
    const wasDragging = this.#press?.isDragging ?? false;
    this.#press = null;
    if (wasDragging) this.#overlay.preview(null);
    return wasDragging;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary) return void this.cancel();
    if (event.button !== 0) return;
    const { view, work, actions } = this.#parts;
    const point = view.toPage(event);
    const handle = /** @type {HTMLElement} */ (event.target).dataset.handle;
    const { selected } = work;
    const grabs = selected && (handle || (actions.tool === "add" && holdsPoint(selected, point)));
    const draws = actions.tool === "draw" || (actions.tool === "add" && event.pointerType !== "touch");
    const drag = grabs || draws ? new Drag(this.#parts, point, grabs ? selected : undefined, handle) : null;
    this.#press = { at: event, drag, isDragging: false };
    view.plane.setPointerCapture(event.pointerId);
    view.plane.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    this.#noteRest(event);
    this.#position = event;
    const press = this.#press;
    if (press?.drag && !press.isDragging && distance(press.at, event) > DRAG_SCREEN_PX) {
      press.isDragging = true;
      requestAnimationFrame(() => this.#scrollAtEdge(press));
    }
    if (this.#lingering && distance(this.#lingering, event) > LINGER_SCREEN_PX) this.#lingering = null;
    this.#track();
  }

  #track() {
    if (!this.#position) return;
    const point = this.#parts.view.toPage(this.#position);
    const drag = this.#press?.isDragging && this.#press.drag;
    if (drag) this.#overlay.preview(drag.moveTo(point, !this.#position.altKey), drag.block);
    else if (!this.#press && !this.#lingering) this.#parts.picker.hover(point);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#press) return;
    const { actions, picker, view, work } = this.#parts;
    const { drag, clicks } = this.#press;
    const point = view.toPage(event);
    this.#position = event.pointerType === "touch" ? null : event;
    if (this.cancel() && drag) {
      const rect = drag.moveTo(point, !event.altKey);
      if (!hasArea(rect)) return;
      this.#lingering = event;
      if (drag.block) work.reshape(work.find(drag.block.id) ?? drag.block, rect);
      else actions.add(rect, null);
    } else {
      this.#lingering = null;
      if (picker.current && !holdsPoint(picker.current.rect, point)) picker.clear();
      picker.hover(point);
      if (!actions.ignoresClick(clicks)) actions.activate();
    }
    this.#hasJustPicked = true;
  }

  /** @param {PointerEvent} event */
  #noteRest({ timeStamp }) {
    const { steps, index, isHeld } = this.#parts.picker;
    if (this.#position && (isHeld || timeStamp - this.#movedAt > REST_MS)) this.#rested = { steps, index };
    this.#movedAt = timeStamp;
  }

  /**
   * On its way to the toolbox the pointer crosses other elements, which are not what the person means.
   * @param {PointerEvent} event
   */
  #leave(event) {
    this.#noteRest(event);
    const { picker, work } = this.#parts;
    const isSteering = this.#position !== null;
    this.#position = null;
    if (!isSteering || picker.isHeld) return;
    if (work.selected && (this.#hasJustPicked || !this.#rested)) picker.showBlock(work.selected);
    else if (this.#rested) picker.show(this.#rested.steps, this.#rested.index);
    this.#rested = null;
  }

  /** @param {WheelEvent} event */
  #turn(event) {
    const { view, picker } = this.#parts;
    // Shift turns the wheel sideways, and some wheels count in lines.
    const delta = (event.deltaY || event.deltaX) * (event.deltaMode ? WHEEL_NOTCH : 1);
    if ((event.ctrlKey || event.metaKey) && view.surface.zoom) {
      event.preventDefault();
      view.zoomBy(Math.exp(-clamp(delta, -25, 25) / 125), view.toPage(event));
    } else if ((event.altKey || event.shiftKey) && picker.current) {
      event.preventDefault();
      this.#wheel = Math.sign(delta) === Math.sign(this.#wheel) ? this.#wheel + delta : delta;
      if (Math.abs(this.#wheel) < WHEEL_NOTCH) return;
      picker.choose(picker.index - Math.sign(this.#wheel));
      this.#wheel = 0;
    }
  }

  /** @param {object} press */
  #scrollAtEdge(press) {
    if (press !== this.#press || !this.#position) return;
    const { view } = this.#parts;
    const seen = view.surface.viewport();
    const point = view.toPage(this.#position);
    const margin = EDGE_SCREEN_PX / view.scale;
    /** @type {(at: number, from: number, to: number) => number} */
    const beyond = (at, from, to) => clamp(at - clamp(at, from + margin, to - margin), -3 * margin, 3 * margin);
    const [dx, dy] = [beyond(point.x, seen.x, right(seen)), beyond(point.y, seen.y, bottom(seen))];
    if (dx || dy) view.surface.scrollTo({ x: seen.x + dx, y: seen.y + dy });
    requestAnimationFrame(() => this.#scrollAtEdge(press));
  }
}
