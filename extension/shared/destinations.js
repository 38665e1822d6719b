/** Where a person may send a page, and who will see it there. */

/** @import { Texts } from "../../static/editor/types.js" */
/** @import { Collection } from "./types.js" */

/** The server's name for the caller's private place. */
export const OWN_PLACE = "~me";

/**
 * The private place first. A list that was stored with no rights in it leaves them to the server.
 * @param {Collection[]} collections
 * @param {Texts} texts
 * @param {string} [assigned] A campaign's collection, whose pages its members may segment.
 * @returns {Collection[]}
 */
export function destinationsAmong(collections, texts, assigned) {
  const own = collections.find((collection) => collection.is_own);
  const labels = (collections.find(({ slug }) => slug === "default") ?? collections[0])?.labels ?? [];
  const unmade = { public: false, strict_granularity: false, categories: [], labels };
  const shared = collections.filter(
    ({ slug, is_own: isOwn, may_add: mayAdd = true, may_segment: maySegment = true }) =>
      slug === assigned || (!isOwn && mayAdd && maySegment),
  );
  return [{ ...(own ?? unmade), slug: OWN_PLACE, name: texts("own_place"), is_own: true }, ...shared];
}

/** @type {(collection: Collection, server: string, texts: Texts) => string} */
export function audienceOf({ name, public: isPublic, is_own: isOwn }, server, texts) {
  if (isPublic) return texts("audience_public", { server: new URL(server).host });
  return isOwn ? texts("audience_own") : texts("audience_members", { collection: name });
}
