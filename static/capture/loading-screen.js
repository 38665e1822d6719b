/** Tells a page that is still behind its preloader. */

import { countTextsAround, textHolders } from "./layers.js";
import { domProperty, isSeen } from "./page-tree.js";

/** A preloader says little, and a page says more. */
const FEW_CHARACTERS = 120;
const SAMPLE_POINTS = [
  [0.5, 0.5],
  [0.1, 0.2],
  [0.9, 0.2],
  [0.1, 0.8],
  [0.9, 0.8],
];

/** Ask with the page at its top. */
export function isBehindLoadingScreen() {
  if (!document.body) return false;
  const covers = SAMPLE_POINTS.map(([x, y]) => coverAt(x * innerWidth, y * innerHeight));
  if (covers.every(Boolean)) {
    const own = [...new Set(covers)].map((cover) => cover?.innerText?.trim() ?? "").join("");
    return own.length < FEW_CHARACTERS && hasTextUnder(/** @type {HTMLElement[]} */ (covers));
  }
  const { shown, hidden } = countCharacters();
  return shown < FEW_CHARACTERS && hidden > 2 * FEW_CHARACTERS;
}

/**
 * The topmost large, filled layer at a point of the window.
 * @type {(x: number, y: number) => HTMLElement | undefined}
 */
function coverAt(x, y) {
  return /** @type {HTMLElement[]} */ (document.elementsFromPoint(x, y)).find((element) => {
    const { position, backgroundColor, backgroundImage } = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    const isLarge = width * height >= 0.45 * innerWidth * innerHeight;
    const isFilled = backgroundImage !== "none" || !/rgba\(.*, 0(\.[0-7]\d*)?\)/.test(backgroundColor);
    const isLifted = position === "fixed" || position === "absolute";
    return isLifted && isLarge && isFilled && element.checkVisibility({ opacityProperty: true });
  });
}

/** @param {HTMLElement[]} covers */
function hasTextUnder(covers) {
  const { over, beneath } = countTextsAround(covers);
  if (over || beneath) return !over;
  // The text may start further down, or be hidden as well.
  const isInFront = (/** @type {Element} */ cover) => {
    const { position, zIndex } = getComputedStyle(cover);
    return position === "fixed" && Number(zIndex) > 1;
  };
  return covers.some(isInFront) && [...textHolders()].some((text) => !covers.some((cover) => cover.contains(text)));
}

function countCharacters() {
  let [shown, hidden] = [0, 0];
  for (const element of textHolders()) {
    const texts = [...domProperty(element, "childNodes")].filter((node) => node.nodeType === Node.TEXT_NODE);
    const length = texts.reduce((sum, node) => sum + (node.nodeValue?.trim().length ?? 0), 0);
    if (isSeen(element)) shown += length;
    else hidden += length;
    if (shown >= FEW_CHARACTERS) break;
  }
  return { shown, hidden };
}
