/** Whether two elements are things of one kind, by their names, their parts and their size. No one sign is enough. */

/** @import { Branch } from "./outline.js" */
import { family, isContent } from "./outline.js";

/**
 * @typedef {object} Profile
 * @property {Set<string>} names Its own classes.
 * @property {Set<string>} partNames
 * @property {Set<string>} partTags
 * @property {number} pieces How many texts and pictures it shows.
 * @property {boolean} hasText
 * @property {boolean} isAdvert
 */

const MOST_PARTS = 200;
const MOST_STEPS_TO_COUSINS = 6;
const HEADING = /^H[1-6]$/;
const LISTED = new Set(["LI", "TR", "ARTICLE"]);
const ADVERT_NAME = /(^|[\s_-])(ads?|adverts?|advertis[a-z]+|adsbygoogle|adslot|adunit|dfp|sponsored)\d*($|[\s_-])/;
/** A blog names each post's topics in its classes. */
const TOPIC = /\b(tag|category)-\S+/g;
const ADVERT_TEXT = /^\W*(ads?|advert(isement)?|sponsored|publicidad|patrocinado|publicité|sponsorisé|anzeige)\W*$/i;
/** @type {WeakMap<Branch, Profile>} */
const profiles = new WeakMap();

/**
 * `post-123` and `post-124` are one name, and so are `card` and `card--new`.
 * @type {(branch: Branch) => string[]}
 */
const namesOf = ({ classes }) => classes.match(/\S+/g)?.map((name) => name.replace(/--.*|\d+/g, "")) ?? [];

/** @type {(branch: Branch) => boolean} */
function tellsOfAdvert({ classes, id, text }) {
  const names = `${classes} ${id}`.replace(TOPIC, "").replace(/([a-z])([A-Z])/g, "$1-$2");
  return ADVERT_TEXT.test(text) || ADVERT_NAME.test(names.toLowerCase());
}

/** @type {(branch: Branch) => Profile} */
export function profileOf(branch) {
  const known = profiles.get(branch);
  if (known) return known;
  const members = family(branch, MOST_PARTS);
  const parts = members.slice(1);
  const profile = {
    names: new Set(namesOf(branch)),
    partNames: new Set(parts.flatMap(namesOf)),
    partTags: new Set(parts.map(({ tag }) => (HEADING.test(tag) ? "H" : tag))),
    pieces: members.filter(isContent).length,
    hasText: members.some(({ text }) => text),
    isAdvert: members.some(tellsOfAdvert),
  };
  profiles.set(branch, profile);
  return profile;
}

/**
 * From 0 to 1. What one only lacks, as a card its picture, counts half as much as what differs.
 * @type {(a: Set<string>, b: Set<string>) => number}
 */
export function agreement(a, b) {
  if (!a.size || !b.size) return a.size === b.size ? 1 : 0;
  const common = [...a].filter((name) => b.has(name)).length;
  return common / (a.size + b.size) + common / Math.min(a.size, b.size) / 2;
}

/** @type {(a: number, b: number) => number} */
const ratio = (a, b) => Math.min(a, b) / Math.max(a, b);

/**
 * How many steps up two elements meet, where the ways there have the same tags. Siblings meet in 1.
 * @type {(a: Branch, b: Branch) => number}
 */
function stepsToKin(a, b) {
  let [one, other] = [a.parent, b.parent];
  for (let steps = 1; steps <= MOST_STEPS_TO_COUSINS; steps++) {
    if (one === other) return steps;
    if (!one || !other || one.tag !== other.tag) break;
    [one, other] = [one.parent, other.parent];
  }
  return Infinity;
}

/**
 * Whether their parents are rows or columns of one grid, and not such as a menu and a footer's links.
 * @type {(a: Branch, b: Branch) => boolean}
 */
function haveLikeParents({ parent: a }, { parent: b }) {
  if (!a || !b || agreement(profileOf(a).names, profileOf(b).names) < 0.5) return false;
  return a.rect.x === b.rect.x || ratio(a.rect.width, b.rect.width) >= 0.9;
}

/** @type {(a: Branch, b: Branch) => boolean} */
export function areAlike(a, b) {
  if (a === b) return true;
  if (a.tag !== b.tag && !(a.classes && a.classes === b.classes && a.parent === b.parent)) return false;
  const [one, other] = [profileOf(a), profileOf(b)];
  if (one.isAdvert !== other.isAdvert || one.hasText !== other.hasText) return false;
  const areNamed = one.names.size > 0 && other.names.size > 0;
  const names = areNamed ? agreement(one.names, other.names) : 0;
  const tags = agreement(one.partTags, other.partTags);
  const havePartNames = one.partNames.size > 0 && other.partNames.size > 0;
  const parts = havePartNames ? (tags + agreement(one.partNames, other.partNames)) / 2 : tags;
  const [pieces, isComposite] = [ratio(one.pieces, other.pieces), Math.min(one.pieces, other.pieces) > 1];
  const sameWidth = ratio(a.rect.width, b.rect.width) >= 0.9;
  const sameHeight = ratio(a.rect.height, b.rect.height) >= 0.8;
  const isOfASize = pieces > 0.5 || isComposite ? sameWidth || sameHeight : sameWidth && sameHeight;

  const steps = stepsToKin(a, b);
  const isOfOneGrid = steps === 1 || (steps <= (isComposite || areNamed ? 4 : 2) && haveLikeParents(a, b));
  // Elsewhere on the page, only a near copy will do.
  if (!isOfOneGrid) return names >= 0.7 && parts >= 0.8 && pieces >= 0.5 && sameWidth && isComposite;
  if (!sameWidth && (steps > 1 || a.tag === "TD")) return names >= 0.7 && parts >= 0.8 && pieces >= 0.5;
  if (one.partTags.has("H") !== other.partTags.has("H") && parts < 0.85) return false;
  if (names >= 0.5) {
    // A featured card is larger, and one with no picture is lower.
    if (parts >= 0.8 && pieces > 0.5) return true;
    return parts >= 0.55 && pieces >= 0.25 && isOfASize;
  }
  // Wholly different classes mostly mean different things, outside a list.
  if (areNamed && !LISTED.has(a.tag)) return parts >= 0.85 && pieces >= 0.6 && sameWidth && sameHeight && isComposite;
  return parts >= 0.7 && pieces >= 0.4 && isOfASize;
}
