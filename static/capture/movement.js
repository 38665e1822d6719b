/** Tells whether a page's boxes stayed where they were read, which is what makes a screenshot fit its layout. */

import { isElement } from "./page-tree.js";

// Boxes are stored in whole pixels.
const MOVEMENT_SLACK = 1;

/**
 * Call it and its result with the page scrolled to the same place.
 * @param {Node[]} nodes
 * @returns {() => number[]} Gives the indices of the nodes that have since moved, changed their size or gone.
 */
export function watchBoxes(nodes) {
  const before = edgesOfNodes(nodes);
  return () => {
    const after = edgesOfNodes(nodes);
    const differs = (/** @type {number} */ at) => Math.abs(after[at] - before[at]) > MOVEMENT_SLACK;
    return [...nodes.keys()].filter((index) => [0, 1, 2, 3].some((edge) => differs(4 * index + edge)));
  };
}

/** @param {Node[]} nodes */
function edgesOfNodes(nodes) {
  const edges = new Float32Array(4 * nodes.length);
  const range = document.createRange();
  nodes.forEach((node, index) => {
    if (!isElement(node)) range.selectNodeContents(node);
    const { left, top, right, bottom } = (isElement(node) ? node : range).getBoundingClientRect();
    edges.set([left, top, right, bottom], 4 * index);
  });
  return edges;
}
