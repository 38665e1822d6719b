/** Chromium draws another origin's frame only while it is in the window, so each is photographed by itself. */

import { allElements, frameDocument, isFollower } from "./page-tree.js";

const MAX_FRAMES = 30;
const MIN_SIDE = 16;

/**
 * The boxes of the other origins' frames.
 * @param {import("./layout-reader.js").LayoutNode[]} nodes
 * @param {Node[]} domNodes
 * @returns {number[][]} Each is x, y, width and height.
 */
export function foreignFrames(nodes, domNodes) {
  return nodes
    .filter(({ tag, width, height }, index) => {
      const isFrame = tag === "IFRAME" && Math.min(width, height) >= MIN_SIDE;
      return isFrame && !frameDocument(/** @type {Element} */ (domNodes[index]));
    })
    .slice(0, MAX_FRAMES)
    .map(({ x, y, width, height }) => [x, y, width, height]);
}

/**
 * Hides what follows the window as it scrolls, which would cover the frames.
 * @returns {() => void} Shows it again.
 */
export function hideFollowers() {
  const followers = allElements().filter((element) => isFollower(element) && !element.querySelector("iframe"));
  const hiding = followers.map((element) => element.animate({ opacity: 0 }, { fill: "forwards" }));
  return () => hiding.forEach((animation) => animation.cancel());
}
