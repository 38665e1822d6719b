/** The styles that keep a thing from being seen though it has a box. */

/** @import { Rect } from "../../../static/editor/types.js" */
import { is } from "../../../static/capture/page-tree.js";

/** A blur of so many pixels cannot be read through. */
const BLUR = 2;
const COLOUR_AND_BLUR = /(\w+\([^)]*\)) \S+ \S+ ([\d.]+)px/g;

/** @param {string} colour A computed one. */
const isClear = (colour) => /^rgba\(.*, 0\)$|\/ (0|none)\)$/.test(colour);

/** @param {CSSStyleDeclaration} style */
export const isBlurred = ({ filter }) => [...filter.matchAll(/blur\(([\d.]+)/g)].some(([, by]) => Number(by) >= BLUR);

/**
 * Whether a clip or a filter leaves nothing of a box.
 * @type {(style: CSSStyleDeclaration, size: () => {width: number, height: number}) => boolean}
 */
export function isWiped({ clip, clipPath, position, filter }, size) {
  if (/^rect\(([01]px,? ?){4}\)$/.test(clip) && (position === "absolute" || position === "fixed")) return true;
  if (filter.includes("opacity(0)") || /^(circle\(|ellipse\((\S+ )?)0(px|%)?[ )]/.test(clipPath)) return true;
  const [, shape, inside = ""] = /^(inset|polygon)\(([^()]*?)(?: round [^()]*)?\)/.exec(clipPath) ?? [];
  if (!shape) return false;
  const { width, height } = size();
  /** @type {(length: string, whole: number) => number} */
  const pixels = (length, whole) => parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);
  if (shape === "polygon") {
    const points = inside.split(", ").map((point) => point.split(" "));
    return [width, height].some((whole, axis) => new Set(points.map((at) => pixels(at[axis] ?? "", whole))).size === 1);
  }
  const [top, right = top, bottom = top, left = right] = inside.split(" ");
  /** @type {(one: string, other: string, whole: number) => boolean} */
  const meet = (one, other, whole) => pixels(one, whole || 1) + pixels(other, whole || 1) >= (whole || 1);
  return meet(top, bottom, height) || meet(left, right, width);
}

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
export function isTurnedAway(element, style) {
  if (style.backfaceVisibility !== "hidden") return false;
  let matrix = turnOf(style);
  for (let around = element.parentElement; around; around = around.parentElement) {
    const outer = getComputedStyle(around);
    if (outer.transformStyle !== "preserve-3d") break;
    matrix = turnOf(outer).multiply(matrix);
  }
  return matrix.inverse().m33 < 0;
}

/** @param {CSSStyleDeclaration} style */
function turnOf({ rotate, transform }) {
  const [, axis, angle] = /^([xy]) (\S+)$/.exec(rotate) ?? [];
  const matrix = new DOMMatrix(transform.startsWith("matrix") ? transform : "none");
  return axis ? new DOMMatrix(`rotate${axis}(${angle})`).multiply(matrix) : matrix;
}

/**
 * Whether a `::before` or an `::after` is drawn in sight. It has no box that could be asked.
 * @type {(style: CSSStyleDeclaration, owner: Rect, pageWidth: number) => boolean}
 */
export function isPainted(style, owner, pageWidth) {
  if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") return false;
  const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(parseFloat);
  if (isBlurred(style) || isWiped(style, () => ({ width: width || 0, height: height || 0 }))) return false;
  const { a, b, c, d, e, f } = turnOf(style);
  if (a * d === b * c || style.scale.split(" ").includes("0")) return false;
  const isFolded = style.overflow !== "visible" && Math.min(width, height) <= 1;
  if (isFolded && !style.backgroundImage.includes('"')) return false;
  const [x, y] = style.position === "static" ? [e, f] : [e + (left || 0), f + (top || 0)];
  const [farX, farY] = [owner.x + x + (width || owner.width), owner.y + y + (height || owner.height)];
  return farX >= 0 && farY >= 0 && x <= pageWidth;
}

/**
 * Letters with no colour of their own show only by a sharp shadow, an outline or a background that is cut to them.
 * @type {(element: Element, style: CSSStyleDeclaration) => boolean}
 */
export function hasInk(element, style) {
  if (/disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"))) return false;
  if (is(element, "text, tspan, textPath") && "ownerSVGElement" in element) {
    /** @type {(paint: string, opacity: string) => boolean} */
    const paints = (paint, opacity) => paint !== "none" && !isClear(paint) && opacity !== "0";
    const isOutlined = paints(style.stroke, style.strokeOpacity) && parseFloat(style.strokeWidth) > 0;
    return isOutlined || paints(style.fill, style.fillOpacity);
  }
  const fill = style.webkitTextFillColor;
  if (!isClear(fill) && fill !== groundOf(element, style)) return true;
  const shadows = [...style.textShadow.matchAll(COLOUR_AND_BLUR)];
  // A glow sets off letters that have a colour, and only smears those that have none.
  if (shadows.some(([, colour, blur]) => !isClear(colour) && (!isClear(fill) || Number(blur) <= BLUR))) return true;
  if (parseFloat(style.webkitTextStrokeWidth) && !isClear(style.webkitTextStrokeColor)) return true;
  for (let around = /** @type {Element | null} */ (element); around; around = around.parentElement) {
    if (getComputedStyle(around).backgroundClip.includes("text")) return true;
  }
  return style.backgroundClip.includes("text");
}

/**
 * The plain colour behind a text, where nothing else can lie between the two.
 * @type {(element: Element, style: CSSStyleDeclaration) => string | undefined}
 */
function groundOf(element, style) {
  const { backgroundImage, backgroundColor, boxShadow, position } = style;
  if (backgroundImage !== "none" || boxShadow.includes("inset") || style.mixBlendMode !== "normal") return undefined;
  const parent = element.parentElement;
  if (isClear(backgroundColor)) {
    const isAlone = position === "static" && parent?.childElementCount === 1 && !hasLayers(element);
    return isAlone ? groundOf(parent, getComputedStyle(parent)) : undefined;
  }
  const isOpaque = !/^rgba|\//.test(backgroundColor);
  return isOpaque && !hasLayers(element) ? backgroundColor : undefined;
}

/** @param {Element} element */
function hasLayers(element) {
  const first = element.firstElementChild;
  if (first && getComputedStyle(first).position === "absolute") return true;
  return ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).position === "absolute");
}
