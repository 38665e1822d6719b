/** Sorts out what a host has kept of a person's work on a page. */

/** @import { Draft, EditorOptions, Kept, SentWork, Versions } from "./types.js" */
import { rectOnly } from "./model/geometry.js";
import { GREATEST_BLOCKS } from "./model/granularity.js";
import { markOf } from "./model/marks.js";

/**
 * @typedef {Draft & {mark: string}} MarkedDraft
 * @typedef {SentWork & {mark: string}} MarkedWork
 *
 * @typedef {object} Sorted
 * @property {MarkedDraft[]} drafts Those that hold unsent work, newest first.
 * @property {MarkedDraft[]} spent Those that another draft goes on from, or that have been sent as they are.
 * @property {MarkedWork[]} sent Newest first.
 */

/**
 * Gives null for what is no draft. One of the first release has no sitting, and is named after its blocks.
 * @type {(stored: any) => Draft | null}
 */
export function readDraft(stored) {
  const isBlock = (/** @type {any} */ block) => block && Object.values(rectOnly(block)).every(Number.isFinite);
  if (!Array.isArray(stored?.blocks) || !stored.blocks.every(isBlock)) return null;
  if (!(stored.granularity in GREATEST_BLOCKS)) return null;
  return {
    ...{ version: 1, covers: {}, time: null, attempt: null },
    ...{ revises: stored.granularity, addsLevel: false, seen: [], tried: null },
    ...stored,
    sitting: stored.sitting ?? `first-${markOf(stored)}`,
    seconds: Number(stored.seconds) || 0,
  };
}

/** @type {(versions: Versions, draft: Draft) => boolean} */
export const isAmong = (versions, { sitting, version }) => version <= (versions[sitting] ?? 0);

/** @type {(drafts: Draft[]) => Versions} */
export const versionsOf = (drafts) =>
  Object.fromEntries(drafts.toSorted((a, b) => a.version - b.version).map((draft) => [draft.sitting, draft.version]));

/** @param {{time: string | null}} work An unknown time is long ago. */
export const timeOf = ({ time }) => (time ? Date.parse(time) : 0);

/** @type {(kept: Kept, options: EditorOptions) => Sorted} */
export function sortOut(kept, { fixedGranularity, granularity }) {
  const sent = kept.sent
    .filter((work) => !fixedGranularity || work.granularity === granularity)
    .map((work) => ({ ...work, mark: work.mark ?? markOf(work) }))
    .sort((a, b) => timeOf(b) - timeOf(a));
  const newest = versionsOf(kept.drafts);
  const all = kept.drafts
    .filter((draft) => draft.version === newest[draft.sitting])
    .map((draft) => ({ ...draft, mark: markOf(draft) }))
    .sort((a, b) => timeOf(b) - timeOf(a));
  const spent = all.filter(
    (draft) => sent.some(({ mark }) => mark === draft.mark) || all.some(({ covers }) => isAmong(covers, draft)),
  );
  return { drafts: all.filter((draft) => !spent.includes(draft)), spent, sent };
}

/**
 * What the editor opens with: the newest draft, unless other work has been sent since.
 * @type {(sorted: Sorted) => {draft?: MarkedDraft, work?: MarkedWork}}
 */
export function startOf({ drafts: [draft], sent }) {
  const work = draft?.time ? sent.find((w) => !draft.seen.includes(w.mark) && timeOf(w) > timeOf(draft)) : undefined;
  return work ? { work } : { draft };
}
