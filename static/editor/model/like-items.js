/** Finds the run of like things, such as cards, results or posts, that an element is one of or a part of. */

/** @import { Rect } from "../types.js" */
/** @import { Branch, Outline } from "./outline.js" */
import { area, bounding } from "./geometry.js";
import { groupBy } from "./groups.js";
import { agreement, areAlike, profileOf } from "./likeness.js";
import { family, holdsContent } from "./outline.js";

/**
 * @typedef {{rect: Rect, branch: Branch, element?: unknown}} Item Some siblings together have no element.
 *
 * @typedef {object} Run
 * @property {Item} own The item that was asked about.
 * @property {Item[]} items With that one.
 * @property {Item[]} parts Where only a part of the item was asked about: that part of each item. Else the items.
 */

const MOST_STEPS_TO_ITEM = 10;
const DETAIL_PX = 40;
const MOST_DETAILS = 3;
/** A few of these in a row are more often the text of one item than items. */
const PROSE = /^(P|SPAN|H[1-6]|B|I|EM|STRONG|SMALL|TIME|BR|BUTTON|SVG)$/i;
const CELL = /^T[DH]$/;

/** @type {(branch: Branch) => Item} */
const itemOf = (branch) => ({ rect: branch.rect, branch, element: branch.element });

/**
 * @param {Outline} outline
 * @param {Rect} rect A block, or an element's box.
 * @returns {Run | null}
 */
export function runAt(outline, rect) {
  const [seed, ...followers] = outline.under(rect);
  if (!seed) return null;
  const ofSiblings = followers.length ? runOfSiblings(outline, seed, followers) : null;
  if (ofSiblings) return ofSiblings;
  /** @type {Run | null} */
  let doubtful = null;
  /** @type {Branch | null} */
  let unit = seed;
  for (let steps = 0; unit && steps <= MOST_STEPS_TO_ITEM; steps++, unit = unit.parent) {
    const likes = likesOf(outline, unit);
    const groups = [...groupBy(likes, ({ parent }) => parent).values()].filter((group) => group.length > 1);
    const runs = groups.filter(isRun);
    if (runs.some((run) => !isDetail(run))) return runOf(seed, unit, likes);
    if (runs.length || (groups.length && holdsContent(seed.rect, unit))) doubtful ??= runOf(seed, unit, likes);
  }
  return doubtful;
}

/**
 * The one asked about may be the odd one, with a badge and no picture, so the most usual of its likes is asked too.
 * @type {(outline: Outline, unit: Branch) => Branch[]}
 */
function likesOf({ branches }, unit) {
  const first = branches.filter((branch) => areAlike(unit, branch));
  const kinds = groupBy(first, (branch) => [...profileOf(branch).partTags].join());
  const [usual] = [...kinds.values()].reduce((a, b) => (b.length > a.length ? b : a));
  const all = new Set(usual === unit ? first : first.concat(branches.filter((branch) => areAlike(usual, branch))));
  // Wrappers may look like what they wrap.
  /** @type {Set<Branch | null>[]} */
  const [around, within] = [new Set(), new Set()];
  for (let above = unit.parent; above; above = above.parent) around.add(above);
  return branches.filter((branch) => {
    const isWithin = within.has(branch.parent);
    const isLike = !isWithin && all.has(branch) && !around.has(branch);
    if (isWithin || isLike) within.add(branch);
    return isLike;
  });
}

/**
 * Whether like siblings are what their parent is for, as against the two buttons or three lines of a card.
 * @type {(group: Branch[]) => boolean}
 */
function isRun(group) {
  const [first] = group;
  const siblings = first.parent?.children ?? group;
  const areaOf = (/** @type {Branch[]} */ some) => some.reduce((sum, { rect }) => sum + area(rect), 0);
  const isMost = areaOf(group) >= areaOf(siblings) / 2;
  if (PROSE.test(first.tag)) return false;
  if (group.some((branch) => profileOf(branch).pieces > 1)) return isMost || group.length >= 3;
  return !CELL.test(first.tag) && (group.length === siblings.length || (isMost && group.length >= 3));
}

/**
 * Such as two prices, three tags or five stars. They are the items only where nothing around them is one.
 * @type {(run: Branch[]) => boolean}
 */
const isDetail = (run) =>
  run.every(({ rect }) => rect.height < DETAIL_PX && (run.length <= MOST_DETAILS || rect.width < DETAIL_PX));

/** @type {(seed: Branch, unit: Branch, likes: Branch[]) => Run} */
function runOf(seed, unit, likes) {
  if (holdsContent(seed.rect, unit)) {
    // The card was picked, and not the grid's cell around it.
    const cardIn = (/** @type {Branch} */ like) => {
      const card = counterpart(seed, unit, like);
      return card && holdsContent(card.rect, like) ? card : like;
    };
    const items = likes.map((like) => itemOf(cardIn(like)));
    return { own: itemOf(seed), items, parts: items };
  }
  const parts = likes.flatMap((like) => counterpart(seed, unit, like) ?? []).map(itemOf);
  return { own: itemOf(unit), items: likes.map(itemOf), parts };
}

/**
 * What is to `like` as `part` is to `unit`.
 * @type {(part: Branch, unit: Branch, like: Branch) => Branch | undefined}
 */
function counterpart(part, unit, like) {
  if (like === unit) return part;
  if (part === unit) return like;
  const { names, partTags, hasText } = profileOf(part);
  /** @type {(whole: Branch) => Branch[]} */
  const namesakes = (whole) =>
    family(whole).filter((member) => {
      if (member === whole || member.tag !== part.tag) return false;
      const profile = profileOf(member);
      return profile.hasText === hasText && agreement(names, profile.names) >= (names.size ? 0.5 : 0);
    });
  const place = namesakes(unit).indexOf(part);
  const scored = namesakes(like).map((member, index) => {
    const profile = profileOf(member);
    const isAsDeep = member.depth - like.depth === part.depth - unit.depth;
    const looks = agreement(names, profile.names) + agreement(partTags, profile.partTags);
    return { member, score: 2 * looks + Number(isAsDeep) + Number(index === place) / 2 };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.member;
}

/**
 * Items with no element of their own, such as a heading with its paragraph.
 * @type {(outline: Outline, first: Branch, followers: Branch[]) => Run | null}
 */
function runOfSiblings(outline, first, followers) {
  if (followers.some((follower) => areAlike(first, follower))) return null;
  const starts = new Set(likesOf(outline, first));
  const tags = new Set(followers.map(({ tag }) => tag));
  /** @type {Item[]} */
  const items = [];
  for (const parent of new Set([...starts].map((start) => start.parent))) {
    /** @type {Item | null} */
    let item = null;
    for (const branch of parent?.children ?? []) {
      const follows = tags.has(branch.tag) && !profileOf(branch).isAdvert;
      if (starts.has(branch)) items.push((item = { rect: branch.rect, branch }));
      else if (item && follows) item.rect = bounding(item.rect, branch.rect);
      else item = null;
    }
  }
  const own = items.find(({ branch }) => branch === first);
  const repeats = items.filter(({ branch }) => branch.parent === first.parent).length > 1;
  return own && repeats ? { own, items, parts: items } : null;
}
