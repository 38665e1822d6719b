/** What ties a block to the elements that it holds, so that it follows them when the page reflows or reloads. */

/** @import { Rect } from "../../static/editor/types.js" */
/** @import { LayoutNode } from "../../static/editor/screenshot/stored-layout.js" */
/** @import { Holdings } from "./holdings.js" */
/** @import { Reading } from "./reading.js" */
import { area, bottom, bounding, fromEdges, hasArea, holds, right } from "../../static/editor/model/geometry.js";
import { fateOf, holdingsOf } from "./holdings.js";

/**
 * A node by its identity, which lasts until the page reloads, and then by its path and name.
 * @typedef {{id: string, xpath: string, name: string}} Reference
 *
 * @typedef {object} Anchor
 * @property {Reference[]} nodes
 * @property {number[]} offsets From each edge of the nodes' box to the block's: left, top, right and bottom.
 * @property {boolean} inShares Whether the offsets are shares of that box, and not pixels.
 * @property {Holdings} [held]
 * @property {number} [top] Where the block was made.
 */

const MOST_NODES = 300;
const LEAST_ROWS = 3;
const VISIT = Math.random().toString(36).slice(2);
/** @type {Map<string, WeakRef<Node>>} */
const known = new Map();
/** The nodes that stand in for those that have gone. @type {Map<string, WeakRef<Node>>} */
const heirs = new Map();

/** @type {(rect: Rect) => number[]} */
const edgesOf = (rect) => [rect.x, rect.y, right(rect), bottom(rect)];

/** @type {(reading: Reading, rect: Rect, element?: Node) => Anchor | undefined} */
export function anchorFor(reading, rect, element) {
  const { tree } = reading;
  const own = element && reading.boxOf(element);
  const inside = new Set(own ? [own] : tree.nodes.filter((box) => holds(rect, box)));
  const held = [...inside].filter((box) => !inside.has(tree.nodes[box.parent]));
  const inShares = !held.length || held.length > MOST_NODES;
  const enclosing = () => tree.nodes.filter((box) => holds(box, rect)).sort((a, b) => area(a) - area(b));
  const boxes = inShares ? enclosing().slice(0, 1) : held;
  if (!boxes.length) return undefined;
  const around = aroundAll(boxes);
  const offsets = edgesOf(rect).map((edge, side) => (edge - edgesOf(around)[side]) / unit(around, side, inShares));
  const nodes = boxes.map((box) => refer(reading, box));
  return { nodes, offsets, inShares, held: holdingsOf(reading, rect), top: rect.y };
}

/** @type {(reading: Reading, anchor: Anchor) => Rect | null} */
export function locate(reading, { nodes, offsets, inShares, held, top: madeAt }) {
  const boxes = nodes.flatMap((reference) => find(reading, reference) ?? []);
  if (!boxes.length) return null;
  const around = aroundAll(boxes);
  const [left, top, end, foot] = edgesOf(around).map(
    (edge, side) => edge + offsets[side] * unit(around, side, inShares),
  );
  const rect = fromEdges(left, top, end, foot);
  // A virtual list gives a row's element, or its path, to another row. The block must not go there with it.
  const isElsewhere = madeAt !== undefined && Math.abs(top - madeAt) > rect.height / 2;
  if (held && isElsewhere && isRow(reading, boxes[0]) && fateOf(reading, rect, held) !== "kept") return null;
  return hasArea(rect) ? rect : null;
}

/**
 * Whether a box is, or fills much of, one of several of a kind and width.
 * @type {(reading: Reading, box: LayoutNode) => boolean}
 */
function isRow(reading, box) {
  const { tree } = reading;
  const parent = tree.parentOf(box);
  const alike = tree.childrenOf(parent).filter((it) => tree.nameOf(it) === tree.nameOf(box) && it.width === box.width);
  const fillsParent = parent !== null && parent.height < LEAST_ROWS * box.height;
  return alike.length >= LEAST_ROWS || (fillsParent && isRow(reading, parent));
}

/** @type {(boxes: Rect[]) => Rect} */
const aroundAll = (boxes) => boxes.reduce(bounding, boxes[0]);

/** @type {(box: Rect, side: number, inShares: boolean) => number} */
const unit = (box, side, inShares) => (inShares ? (side % 2 ? box.height : box.width) : 1);

/** @type {(reading: Reading, box: LayoutNode) => Reference} */
function refer(reading, box) {
  const id = `${VISIT}-${known.size}`;
  known.set(id, new WeakRef(reading.nodeOf(box)));
  return { id, xpath: box.xpath, name: reading.tree.nameOf(box) };
}

/** @type {(reading: Reading, reference: Reference) => LayoutNode | undefined} */
function find(reading, { id, xpath, name }) {
  const node = known.get(id)?.deref();
  if (node?.isConnected) return reading.boxOf(node);
  const heir = heirs.get(id)?.deref();
  if (heir && reading.boxOf(heir)) return reading.boxOf(heir);
  const { tree } = reading;
  const atPath = reading.boxAt(xpath);
  // One more element before it shifts a path.
  const namesakes = atPath && tree.nameOf(atPath) === name ? [] : tree.nodes.filter((box) => tree.nameOf(box) === name);
  const box = namesakes.length === 1 ? namesakes[0] : atPath;
  if (box) heirs.set(id, new WeakRef(reading.nodeOf(box)));
  return box;
}
