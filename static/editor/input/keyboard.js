/** Labels own the plain letters and digits, so every shortcut of the editor is something else. */

/** @import { Tool } from "../actions.js" */
/** @import { Parts } from "../editor.js" */
/** @import { BlockTree } from "../ui/block-tree.js" */
/** @import { PointerInput } from "./pointer.js" */
import { toggleFolding } from "../ui/folding.js";
import { belongsToControl, endsField, focusedIn, isInField, reclaimKeysOnPointing } from "./controls.js";

/** Each tool's key, with Shift. @type {Record<Tool, string>} */
export const TOOL_KEYS = { add: "A", draw: "D", merge: "M", cut: "X", delete: "E", inspect: "I" };
/** With Shift, it takes every item like this one. */
export const LIKE_KEY = "L";
export const ZOOM_STEP = 1.25;
const HELD_KEY_PX = 10;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Parts} parts
 * @param {PointerInput} pointer
 * @param {BlockTree} tree
 * @param {boolean} isolates Whether to keep every key from the page's own listeners.
 */
export function listenToKeys(parts, pointer, tree, isolates) {
  // The container may lie in a frame.
  const host = parts.root.ownerDocument.defaultView ?? window;
  const options = { capture: true, signal: parts.closing };
  host.addEventListener(
    "keydown",
    (event) => {
      if (parts.root.hidden) return;
      if (isolates) event.stopImmediatePropagation();
      parts.delivery.stopwatch.noteInput();
      const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
      const ofTree = isPlain && focusedIn(parts.root) === tree.element ? tree.commandFor(event.key) : undefined;
      if (ofTree) pointer.yieldToKeys();
      const command = ofTree ?? commandWithFocus(event, parts, pointer);
      if (!command) return;
      event.preventDefault();
      if (isInField(parts.root)) parts.view.plane.focus({ preventScroll: true });
      command();
    },
    options,
  );
  host.addEventListener(
    "keyup",
    (event) => {
      if (isolates) event.stopImmediatePropagation();
      // Alt alone, released after Alt and the wheel, would open the browser's menu.
      if (event.key === "Alt") event.preventDefault();
    },
    options,
  );
  reclaimKeysOnPointing(parts);
  if (isolates) host.addEventListener("keypress", (event) => event.stopImmediatePropagation(), options);
}

/** @type {(event: KeyboardEvent, parts: Parts, pointer: PointerInput) => (() => void) | undefined} */
function commandWithFocus(event, parts, pointer) {
  if (endsField(event, parts.root)) return () => {};
  return belongsToControl(event, parts.root) ? menuCommand(event, parts) : commandFor(event, parts, pointer);
}

/**
 * The labels' keys also work in the menu that shows them.
 * @type {(event: KeyboardEvent, parts: Parts) => (() => void) | undefined}
 */
function menuCommand({ key, ctrlKey, metaKey }, { root }) {
  const chips = [...root.querySelectorAll("button")].filter((button) => button.matches(".mob-menu *"));
  const chip = chips.find((button) => button.getAttribute("aria-keyshortcuts") === key);
  return chip && !ctrlKey && !metaKey ? () => chip.click() : undefined;
}

/** @type {(event: KeyboardEvent, parts: Parts, pointer: PointerInput) => (() => void) | undefined} */
function commandFor(event, parts, pointer) {
  const { actions, work, view, ui } = parts;
  const isTyped = event.getModifierState("AltGraph");
  const control = (event.ctrlKey || event.metaKey) && !isTyped;
  if (event.altKey && !isTyped) return undefined;
  if (event.key in ARROWS) return arrowCommand(event, parts, pointer);
  const key = event.key.toLowerCase();
  const fit = view.surface.zoom && (() => view.surface.zoom?.("fit"));
  if (control) {
    const redo = () => work.redo();
    return { z: event.shiftKey ? redo : () => work.undo(), y: redo, enter: ui.send, 0: fit }[key];
  }
  // Some keyboards need Shift for their digits.
  const label = (!event.shiftKey || /\d/.test(key)) && work.labels.find((label) => label.key.toLowerCase() === key);
  if (label) return () => event.repeat || actions.label(label.slug);
  if (event.shiftKey) {
    const tool = /** @type {Tool[]} */ (Object.keys(TOOL_KEYS)).find((name) => TOOL_KEYS[name].toLowerCase() === key);
    if (tool) return () => actions.useTool(tool);
    if (key === LIKE_KEY.toLowerCase()) return () => event.repeat || actions.takeLikeItems();
    if (key === "p") return ui.togglePanel;
    if (key === "h") return () => toggleFolding(parts.root);
    if (key === "enter") return () => actions.addRectangle();
  }
  const goToBlock = (/** @type {number} */ direction) => () => {
    pointer.yieldToKeys();
    actions.goToNextBlock(direction);
  };
  const zoomIn = () => view.zoomBy(ZOOM_STEP);
  return {
    enter: () => actions.activate(),
    " ": () => actions.activate(),
    delete: () => actions.remove(),
    backspace: () => actions.remove(),
    escape: () => pointer.cancel() || actions.cancel(),
    ",": goToBlock(-1),
    ".": goToBlock(1),
    "+": zoomIn,
    "=": zoomIn,
    "-": () => view.zoomBy(1 / ZOOM_STEP),
    "?": ui.showHelp,
  }[key];
}

/** @type {(event: KeyboardEvent, parts: Parts, pointer: PointerInput) => (() => void) | undefined} */
function arrowCommand(event, { actions, picker, view, root, ui }, pointer) {
  const [dx, dy] = ARROWS[event.key];
  const step = event.repeat ? HELD_KEY_PX : 1;
  if (focusedIn(root)?.matches(".mob-grip")) return () => ui.moveToolbox(dx * 2 * HELD_KEY_PX, dy * 2 * HELD_KEY_PX);
  if (event.shiftKey) return () => actions.nudge(dx * step, dy * step, event.ctrlKey || event.metaKey);
  if (event.ctrlKey || event.metaKey || !view.surface.childrenOf(null).length) return undefined;
  return () => {
    if (dx) picker.sideways(dx);
    else if (dy < 0 && picker.current) picker.choose(picker.index + 1);
    else picker.descend();
    if (!picker.current) return;
    if (dx || picker.index === 0) {
      pointer.yieldToKeys();
      view.reveal(picker.current.rect);
    }
    const { name, rect } = picker.current;
    actions.notices.announce(`${name} ${rect.width} × ${rect.height}`);
  };
}
