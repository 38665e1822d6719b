/** @import { Rect } from "../types.js" */
/** @import { LayoutNode } from "./stored-layout.js" */
import { overlapDepth } from "../model/geometry.js";

const FONT_PX = 13;
const LINE_PX = 17;

/**
 * Sketches the part in sight of a page that has a layout and no screenshot.
 * @param {HTMLCanvasElement} canvas
 * @param {LayoutNode[]} nodes
 * @param {Rect} seen
 * @param {number} scale
 */
export function drawWireframe(canvas, nodes, seen, scale) {
  const context = canvas.getContext("2d");
  if (!context) return;
  const density = scale * devicePixelRatio;
  canvas.width = seen.width * density;
  canvas.height = seen.height * density;
  context.scale(density, density);
  context.translate(-seen.x, -seen.y);
  context.font = `${FONT_PX}px sans-serif`;
  context.textBaseline = "top";
  context.strokeStyle = "#d4d8e2";
  for (const node of nodes) {
    if (overlapDepth(node, seen) <= 0) continue;
    const { x, y, width, height } = node;
    context.fillStyle = node.text ? "#334155" : "#e2e6ee";
    if (node.text) drawText(context, node.text, node);
    else if (node.tag === "#text" || node.tag === "IMG") context.fillRect(x, y + 2, width, height - 4);
    else context.strokeRect(x, y, width, height);
  }
}

/** @type {(context: CanvasRenderingContext2D, text: string, box: Rect) => void} */
function drawText(context, text, box) {
  const needed = Math.ceil(context.measureText(text).width / box.width);
  const lines = Math.max(1, Math.min(Math.floor(box.height / LINE_PX), needed));
  const perLine = Math.ceil(text.length / lines);
  for (let line = 0; line < lines; line++) {
    context.fillText(text.slice(line * perLine, (line + 1) * perLine), box.x, box.y + 2 + line * LINE_PX, box.width);
  }
}
