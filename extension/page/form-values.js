/** Keeps what a person has typed or chosen out of the screenshot and the layout. */

/** @import { Reading } from "./reading.js" */
import { is, isElement } from "../../static/capture/page-tree.js";

const COVER = "#d9dce6";
const BUTTONS = "[type=button i], [type=submit i], [type=reset i], [type=image i]";
const CHOICES = "select, [role=checkbox], [role=radio], [role=switch], [role=slider]";

/** @param {Node} node */
function showsValue(node) {
  if (!isElement(node)) return false;
  // Every tick box is covered, or the covers would tell which were ticked.
  if (is(node, `${CHOICES}, [type=checkbox i], [type=radio i]`)) return true;
  if (is(node, "input, textarea")) return !is(node, BUTTONS) && /** @type {HTMLInputElement} */ (node).value !== "";
  return /** @type {HTMLElement} */ (node).isContentEditable && Boolean(node.textContent?.trim());
}

/** @type {(screenshot: HTMLCanvasElement, reading: Reading) => void} */
export function coverFormValues(screenshot, { layout, domNodes }) {
  const context = /** @type {CanvasRenderingContext2D} */ (screenshot.getContext("2d"));
  context.fillStyle = COVER;
  layout.nodes.forEach(({ x, y, width, height }, index) => {
    if (showsValue(domNodes[index])) context.fillRect(x, y, width, height);
  });
}

/** @param {Reading} reading */
export function layoutWithoutTypedText({ layout, domNodes }) {
  const nodes = layout.nodes.map((node, index) =>
    node.text && domNodes[index].parentElement?.isContentEditable ? { ...node, text: "" } : node,
  );
  return { ...layout, nodes };
}
