/** A surface's elements as a tree that knows what each one holds, for comparing them. */

/** @import { Rect, Surface } from "../types.js" */
import { area, bounding, centre, hasArea, holds, holdsMostOf, holdsPoint, onPage, overlapDepth } from "./geometry.js";
import { isSameBox } from "./nesting.js";

/**
 * @typedef {object} Branch
 * @property {unknown} element
 * @property {Branch | null} parent
 * @property {Branch[]} children Those that show.
 * @property {number} depth
 * @property {Rect} rect Its own box, or where it has none, as around floats, its children's.
 * @property {Rect} reach The box around it and all that it holds.
 * @property {string} tag
 * @property {string} classes
 * @property {string} id
 * @property {string} text Its own.
 */

export class Outline {
  /** Parents come before their children. @type {Branch[]} */
  branches = [];
  /** @type {Branch[]} */
  roots = [];

  /** @param {Surface} surface */
  constructor(surface) {
    const page = surface.size();
    /** @type {Branch[]} */
    const all = [];
    /** @type {(parent: Branch | null) => void} */
    const addChildren = (parent) => {
      for (const element of surface.childrenOf(parent && parent.element)) {
        const [rect, depth] = [onPage(surface.rectOf(element), page), parent ? parent.depth + 1 : 0];
        all.push({ element, parent, children: [], depth, rect, reach: rect, ...surface.traitsOf(element) });
      }
    };
    addChildren(null);
    for (const branch of all) addChildren(branch);
    for (const branch of all.toReversed()) {
      const { children, parent } = branch;
      const reaches = children.reverse().map(({ reach }) => reach);
      if (!hasArea(branch.rect) && !reaches.length) continue;
      if (!hasArea(branch.rect)) branch.rect = reaches.reduce(bounding);
      branch.reach = reaches.reduce(bounding, branch.rect);
      (parent?.children ?? this.roots).push(branch);
      this.branches.push(branch);
    }
    this.branches.reverse();
    this.roots.reverse();
  }

  /**
   * What a box stands for, whether it was picked or drawn: one element, or some siblings.
   * @param {Rect} rect
   * @returns {Branch[]}
   */
  under(rect) {
    const [met, inside] = [[...this.roots], /** @type {Branch[]} */ ([])];
    /** @type {Branch | undefined} */
    let around;
    for (const branch of met) {
      if (isSameBox(branch.rect, rect)) return [branch];
      if (holds(branch.rect, rect) && !(around && area(around.rect) < area(branch.rect))) around = branch;
      if (holdsMostOf(rect, branch.rect) && !holds(branch.rect, rect)) inside.push(branch);
      for (const child of branch.children) if (overlapDepth(child.reach, rect) > 0) met.push(child);
    }
    // A box around one of two cards also covers half of their row.
    const whole = new Set(inside.filter((branch) => holdsContent(rect, branch)));
    const outermost = [...whole].filter(({ parent }) => !parent || !whole.has(parent));
    if (!outermost.length) return around ? [around] : [];
    const [{ parent }] = outermost;
    if (outermost.length > 1 && around && holdsContent(rect, around)) return [around];
    if (outermost.every((branch) => branch.parent === parent)) return outermost;
    return around && area(around.rect) < 2 * area(rect) ? [around] : [largest(outermost)];
  }
}

/** @type {(branches: Branch[]) => Branch} */
const largest = (branches) => branches.reduce((a, b) => (area(b.rect) > area(a.rect) ? b : a));

/**
 * A branch and what it holds, the nearest first.
 * @type {(branch: Branch, most?: number) => Branch[]}
 */
export function family(branch, most = Infinity) {
  const found = [branch];
  for (const { children } of found) {
    for (const child of children) if (found.push(child) >= most) return found;
  }
  return found;
}

/** Whether it shows something of its own. @type {(branch: Branch) => boolean} */
export const isContent = ({ text, children }) => text !== "" || !children.length;

/** @type {(rect: Rect, branch: Branch) => boolean} */
export const holdsContent = (rect, branch) =>
  family(branch).every((member) => !isContent(member) || holdsPoint(rect, centre(member.rect)));

/**
 * What is left of a branch without its wrappers.
 * @type {(branch: Branch) => Branch}
 */
export function coreOf(branch) {
  let core = branch;
  while (core.children.length === 1 && !core.text) [core] = core.children;
  return core;
}
