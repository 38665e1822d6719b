/** A surface's elements as a person sees them: those with no area are skipped, and equal boxes count once. */

/** @import { Point, Rect, Surface } from "../types.js" */
import { area, hasArea, onPage, sameRect } from "./geometry.js";

/**
 * One thing that can be picked: an element, an existing block, or both.
 * @typedef {{rect: Rect, name: string, element?: unknown, blockId?: number}} Step
 */

/** @type {(surface: Surface, element: unknown) => Step} */
const stepOf = (surface, element) => ({
  rect: onPage(surface.rectOf(element), surface.size()),
  name: surface.nameOf(element),
  element,
});

/** @type {(steps: Step[]) => Step[]} */
function distinct(steps) {
  const seen = new Set();
  return steps.filter(({ rect }) => {
    const key = `${rect.x} ${rect.y} ${rect.width} ${rect.height}`;
    return hasArea(rect) && !seen.has(key) && seen.add(key);
  });
}

/**
 * What lies under a point, from the smallest to the largest. Going by size rather than by ancestry also reaches
 * the elements that others cover.
 * @type {(surface: Surface, point: Point) => Step[]}
 */
export const stepsAt = (surface, point) =>
  distinct(surface.elementsAt(point).map((element) => stepOf(surface, element))).sort(
    (a, b) => area(a.rect) - area(b.rect),
  );

/**
 * An element and then its ancestors.
 * @type {(surface: Surface, element: unknown) => Step[]}
 */
export function lineage(surface, element) {
  const steps = [];
  for (let at = element; at !== null; at = surface.parentOf(at)) steps.push(stepOf(surface, at));
  return distinct(steps);
}

/**
 * The nearest descendants whose boxes differ from the element's.
 * @type {(surface: Surface, element: unknown) => Step[]}
 */
export function childSteps(surface, element) {
  const own = element === null ? null : stepOf(surface, element).rect;
  /** @type {(parent: unknown) => Step[]} */
  const below = (parent) =>
    surface.childrenOf(parent).flatMap((child) => {
      const step = stepOf(surface, child);
      return hasArea(step.rect) && !(own && sameRect(own, step.rect)) ? [step] : below(child);
    });
  return distinct(below(element));
}

/**
 * The next or the previous sibling. Past the last one comes the parent's.
 * @type {(surface: Surface, element: unknown, direction: number) => Step | undefined}
 */
export function neighbour(surface, element, direction) {
  const line = lineage(surface, element);
  for (const [depth, step] of line.entries()) {
    const siblings = childSteps(surface, line[depth + 1]?.element ?? null);
    const found = siblings[siblings.findIndex((sibling) => sameRect(sibling.rect, step.rect)) + direction];
    if (found) return found;
  }
  return undefined;
}
