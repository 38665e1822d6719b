/** Which keys a focused control keeps. It never keeps the editor's keys longer than it needs them. */

/** @import { Parts } from "../editor.js" */

const FIELDS = "input, select, textarea";
const TYPED_IN = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=submit], [type=button])";
const ENTERED = "textarea, select, form *";
const STEPPED = "select, input[type=range], input[type=radio]";
const PRESSED = `${FIELDS}, button, a, summary`;

/** @type {(root: HTMLElement) => Document | ShadowRoot} */
const scopeOf = (root) => /** @type {Document | ShadowRoot} */ (root.getRootNode());

/** @param {HTMLElement} root */
export const focusedIn = (root) => scopeOf(root).activeElement;

/** @param {HTMLElement} root */
export const isInField = (root) => focusedIn(root)?.matches(FIELDS) ?? false;

/** @param {HTMLElement} root */
const hasDialog = (root) => scopeOf(root).querySelector("dialog[open]") !== null;

/**
 * Whether the key only says that the person is done with a field. In a form, Enter submits it.
 * @type {(event: KeyboardEvent, root: HTMLElement) => boolean}
 */
export function endsField({ key, ctrlKey, metaKey, isComposing }, root) {
  if (isComposing || hasDialog(root) || !isInField(root) || focusedIn(root)?.matches(":is(:open)")) return false;
  return key === "Escape" || (key === "Enter" && !ctrlKey && !metaKey && !focusedIn(root)?.matches(ENTERED));
}

/** @type {(event: KeyboardEvent, root: HTMLElement) => boolean} */
export function belongsToControl({ key, ctrlKey, metaKey, isComposing }, root) {
  const focused = focusedIn(root);
  const isChord = ctrlKey || metaKey;
  if (isComposing || hasDialog(root)) return true;
  if (!focused || (key === "Enter" && isChord)) return false;
  if (focused.matches("input[type=number]")) return isChord || !/^[\p{L}?]$/u.test(key);
  if (focused.matches(`${TYPED_IN}, select:is(:open)`)) return true;
  if (key.startsWith("Arrow")) return focused.matches(STEPPED);
  return focused.matches(PRESSED) && (key === "Enter" || key === " ");
}

/**
 * Pointing at the page takes the keys back from a slider, a list or a link. A nudged mouse must not cut typing short.
 * @param {Parts} parts
 */
export function reclaimKeysOnPointing({ root, view: { plane } }) {
  plane.addEventListener("pointermove", () => {
    const focused = focusedIn(root);
    if (!focused?.matches(`${PRESSED}, [role=tree]`) || focused.matches(`${TYPED_IN}, select:is(:open)`)) return;
    plane.focus({ preventScroll: true });
  });
}
