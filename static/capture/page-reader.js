/** All that the server reads from a page, in one call, so that every part shows the same moment. */

import { serializeDom } from "./dom-serializer.js";
import { foreignFrames } from "./foreign-frames.js";
import { readLayout } from "./layout-reader.js";
import { pageSize } from "./page-tree.js";

/**
 * One string leaves the browser many times faster than the same data as objects.
 * @param {number} maxNodes
 * @param {number} maxHeight
 * @returns {string}
 */
export function readPageAsJson(maxNodes, maxHeight) {
  const { layout, domNodes, truncated } = readLayout({ maxNodes, maxHeight });
  const json = JSON.stringify({
    layout,
    truncated,
    html: serializeDom(),
    fullHeight: pageSize(document).height,
    foreignFrames: foreignFrames(layout.nodes, domNodes),
  });
  // JSON escapes only the surrogates that lack their other half, and UTF-8 has no form for those.
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) => (escape.length === 2 ? escape : "\ufffd"));
}
