/** @import { Tool } from "../actions.js" */
/** @import { Parts } from "../editor.js" */
import { LIKE_KEY, TOOL_KEYS, ZOOM_STEP } from "../input/keyboard.js";
import { clamp } from "../model/geometry.js";
import { createBreadcrumb } from "./breadcrumb.js";
import { dodgeAtPageEnds } from "./dodging.js";
import { button, element, iconButton } from "./dom.js";
import { createFoldButton } from "./folding.js";
import { icon } from "./icons.js";
import { createPalette } from "./palette.js";

/** @type {(...children: Node[]) => HTMLElement} */
const group = (...children) => element("div", { class: "mob-group" }, ...children);

/** The floating box that holds every action. */
export class Toolbox {
  #parts;

  /**
   * @param {Parts} parts
   * @param {(() => void) | undefined} onClose
   */
  constructor(parts, onClose) {
    this.#parts = parts;
    const { texts, ui } = parts;
    const shift = texts("key_shift");
    this.panelButton = iconButton("panel", texts("panel"), () => ui.togglePanel(), `${shift}+P`);
    const windows = group(
      this.panelButton,
      iconButton("help", texts("help"), () => ui.showHelp(), "?"),
    );
    if (onClose) windows.append(iconButton("close", texts("close_editor"), onClose));
    this.element = element(
      "section",
      { class: "mob-toolbox", "aria-label": texts("toolbox") },
      element("div", { class: "mob-row" }, this.#grip(), createFoldButton(parts), createBreadcrumb(parts)),
      createPalette(parts),
      element("div", { class: "mob-tools" }, this.#tools(), this.#history(), ...this.#zoom(), windows, this.#send()),
    );
    dodgeAtPageEnds(this.element, parts);
    window.addEventListener("resize", () => this.settle(), { signal: parts.closing });
    // Unfolding makes it larger.
    new ResizeObserver(() => this.settle()).observe(this.element);
  }

  /** Puts the box where the person left it, as far as the window allows. */
  settle() {
    const wanted = this.#parts.preferences.values.toolbox;
    if (!wanted) return;
    const { style, classList, offsetWidth, offsetHeight } = this.element;
    classList.add("mob-moved");
    style.left = `${clamp(wanted.x, 0, innerWidth - offsetWidth)}px`;
    style.top = `${clamp(wanted.y, 0, innerHeight - offsetHeight)}px`;
  }

  /** @type {(dx: number, dy: number) => void} */
  moveBy(dx, dy) {
    const { x, y } = this.element.getBoundingClientRect();
    this.#moveTo({ x: x + dx, y: y + dy });
    this.#parts.preferences.set({});
  }

  /** @param {import("../types.js").Point} point */
  #moveTo(point) {
    delete this.element.dataset.dodge;
    this.#parts.preferences.values.toolbox = point;
    this.settle();
  }

  #grip() {
    const grip = iconButton("grip", this.#parts.texts("move_toolbox"), () => {});
    grip.classList.add("mob-grip");
    let held = { x: 0, y: 0 };
    grip.addEventListener("pointerdown", (event) => {
      const { x, y } = this.element.getBoundingClientRect();
      held = { x: event.clientX - x, y: event.clientY - y };
      grip.setPointerCapture(event.pointerId);
    });
    grip.addEventListener("pointermove", (event) => {
      if (!grip.hasPointerCapture(event.pointerId)) return;
      this.#moveTo({ x: event.clientX - held.x, y: event.clientY - held.y });
    });
    grip.addEventListener("lostpointercapture", () => this.#parts.preferences.set({}));
    return grip;
  }

  #tools() {
    const { actions, texts, root } = this.#parts;
    const shift = texts("key_shift");
    const tools = /** @type {Tool[]} */ (Object.keys(TOOL_KEYS));
    const buttons = tools.map((tool) =>
      iconButton(tool, texts(`tool_${tool}`), () => actions.useTool(tool), `${shift}+${TOOL_KEYS[tool]}`),
    );
    const draw = () => {
      root.dataset.tool = actions.tool;
      tools.forEach((tool, index) => buttons[index].setAttribute("aria-pressed", String(tool === actions.tool)));
    };
    actions.toolChanged.keepDrawn(draw);
    const like = iconButton("like", texts("take_items"), () => actions.takeLikeItems(), `${shift}+${LIKE_KEY}`);
    like.classList.add("mob-like");
    return group(...buttons, like);
  }

  #history() {
    const { work, texts } = this.#parts;
    const undo = iconButton("undo", texts("undo"), () => work.undo(), "Ctrl+Z");
    const redo = iconButton("redo", texts("redo"), () => work.redo(), "Ctrl+Y");
    const draw = () => {
      undo.disabled = !work.canUndo;
      redo.disabled = !work.canRedo;
    };
    work.changed.keepDrawn(draw);
    return group(undo, redo);
  }

  #zoom() {
    const { view, texts } = this.#parts;
    if (!view.surface.zoom) return [];
    const fit = button("mob-zoom", () => view.surface.zoom?.("fit"));
    fit.title = `${texts("zoom_fit")} (Ctrl+0)`;
    const draw = () => {
      const text = `${Math.round(view.scale * 100)}%`;
      if (text === fit.textContent) return;
      fit.textContent = text;
      fit.setAttribute("aria-label", `${text}, ${texts("zoom_fit")}`);
    };
    view.changed.keepDrawn(draw);
    const out = iconButton("minus", texts("zoom_out"), () => view.zoomBy(1 / ZOOM_STEP), "-");
    const closer = iconButton("plus", texts("zoom_in"), () => view.zoomBy(ZOOM_STEP), "+");
    return [group(out, fit, closer)];
  }

  #send() {
    const { work, delivery, texts, ui } = this.#parts;
    const text = element("span");
    const send = button("mob-button mob-primary mob-send", () => ui.send(), text, icon("send"));
    send.title = `Ctrl+${texts("key_enter")}`;
    const draw = () => {
      text.textContent = texts(delivery.isSending ? "sending" : "send");
      send.setAttribute("aria-disabled", String(delivery.isSending));
      const { errors } = work.verdict;
      this.panelButton.dataset.errors = String(work.blocks.length ? errors.length : 0);
    };
    delivery.changed.listen(draw);
    work.changed.keepDrawn(draw);
    return send;
  }
}
