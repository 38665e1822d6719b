/** The shapes that the popup, the background and the page's scripts exchange. */

/** @import { Label, Problem, Rect, Replaced, SentWork } from "../../static/editor/types.js" */

/**
 * @typedef {object} Account
 * @property {string} server
 * @property {string} name
 * @property {string | null} token Null once the login has expired. The person can still work.
 * @property {string} session What logging out needs.
 */

/**
 * @typedef {object} Collection
 * @property {string} slug
 * @property {string} name
 * @property {boolean} public
 * @property {boolean} strict_granularity
 * @property {boolean} [nested_blocks] A list that an older server gave has none.
 * @property {boolean} [may_add]
 * @property {boolean} [may_segment]
 * @property {boolean} [is_own] Whether it is the person's private place.
 * @property {{slug: string, name: string}[]} categories
 * @property {Label[]} labels
 */

/**
 * A campaign's page, which fixes where the work goes and its granularity.
 * @typedef {object} Task
 * @property {string} campaign Its id.
 * @property {string} name The campaign's.
 * @property {string} guidelines
 * @property {string} capture
 * @property {string} url The page's address in the repository.
 * @property {string} landing Where that address led when it was captured.
 * @property {string} collection
 * @property {number} granularity
 * @property {string} editorUrl
 * @property {boolean} isSent
 */

/**
 * What is kept of a person's work on one address.
 * @typedef {object} PageRecord
 * @property {Omit<SentWork, "time"> & {time?: string | null}} [sent] The first release noted no time.
 * @property {{collection: string, category: string}} [destination]
 * @property {{url?: string, title?: string, blackouts: Rect[]}} [shared] What they changed in the last review.
 * @property {import("../page/page-view.js").Sighting} [view]
 * @property {string} [latest] Under a site's origin: its address that was last worked on.
 */

/**
 * What the popup opens the editor with.
 * @typedef {object} Setup
 * @property {string} server
 * @property {string} person
 * @property {string} language
 * @property {Record<string, {message: string}>} messages
 * @property {string} styles
 * @property {Collection[]} collections
 * @property {string} collection The one to offer first.
 * @property {number} granularity
 * @property {Task} [task]
 * @property {{url: string, ids: string[]}} [ownWork] What the repository has from the person, of the tab's address.
 */

/**
 * The JSON part of an upload.
 * @typedef {object} Upload
 * @property {{url: string, title: string, width: number, height: number, collection: string, category: string}} page
 * @property {number} granularity
 * @property {(Rect & {label: string | null})[]} blocks
 * @property {number} seconds
 * @property {string | null} [replaces] Settled before the first try, since every try must be the same.
 */

/**
 * An upload that the person has confirmed, and that the server has not yet taken.
 * @typedef {object} Parcel
 * @property {string} key Its Idempotency-Key.
 * @property {string} server
 * @property {string} person
 * @property {Upload} upload
 * @property {Replaced | null} [replacing]
 * @property {Record<string, Blob>} parts
 * @property {Problem[]} [refusal] Why the server will not take it as it is.
 */

/**
 * @typedef {{server: string, person: string}} Person Who opened an editor.
 * @typedef {{state: "sent", id: string, capture: string, hasReplaced: boolean, notCounted: string | null} |
 *   {state: "offline" | "login" | "other_login"} | {state: "refused" | "forbidden", problems: Problem[]}} Outcome
 */

export {};
