/** The shapes that the editor and its hosts exchange. Coordinates are CSS pixels from the document's top left. */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number}} Size
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 * @typedef {{slug: string, name: string, description: string, colour: string, key: string}} Label
 * @typedef {Rect & {label?: string | null, anchor?: unknown}} PlainBlock
 * @typedef {Rect & {id: number, label: string | null, anchor?: unknown}} Block
 * @typedef {"ok" | "warning" | "error"} BlockState
 * @typedef {(key: string, values?: Record<string, string | number>) => string} Texts
 * @typedef {{elements: number, links: number, images: number, text: string, path: string}} Content
 * @typedef {{tag: string, classes: string, id: string, text: string}} Traits
 */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} [wording] Which text tells of it, where its code has several.
 * @property {number} [block] The block's index, from 0.
 * @property {number} [other] The index of the block that it overlaps.
 * @property {Record<string, string | number>} [values] What the problem's text names.
 * @property {string} [message] A finished text, as a server gives it.
 */

/**
 * What the editor draws on: a stored screenshot, or a live page. An element is whatever the surface likes.
 * @template [E=any]
 * @typedef {object} Surface
 * @property {(stage: HTMLElement, notify: (change: "view" | "reflow") => void) => HTMLElement} mount
 *   Puts into the stage, and returns, the plane: a positioned element whose box is exactly the page's.
 *   It reports "view" after scrolling or zooming, and "reflow" when elements or the page's size changed.
 * @property {() => Size} size
 * @property {() => Rect} viewport The part of the page that is in sight.
 * @property {(point: Point) => void} scrollTo Brings a point of the page to the viewport's top left, at once.
 * @property {(direction: number) => boolean} [isAtEnd] Of scrolling up (-1) or down (1), where that goes beyond the page.
 * @property {(point: Point) => E[]} elementsAt Every element under a point. Of equal boxes, the first names the step.
 * @property {(element: E) => E | null} parentOf
 * @property {(element: E | null) => E[]} childrenOf In document order. The children of null are the roots.
 * @property {(element: E) => Rect} rectOf
 * @property {(element: E) => string} nameOf Such as "div#main".
 * @property {(element: E) => Traits} traitsOf What like items are known by. The tag is in upper case, the text its own.
 * @property {(area: Rect) => Rect[]} boxesIn The boxes of the elements that touch an area, to snap to.
 * @property {(rect: Rect) => Content | null} [contentOf]
 * @property {(rect: Rect, element?: E) => unknown} [anchor]
 *   What a new or reshaped block remembers, as JSON. The element is the one that was picked, if any.
 * @property {(anchor: any) => Rect | null} [locate] Where an anchor lies now. With null, its block stays.
 * @property {(scale: number | "fit", around?: Point) => void} [zoom]
 * @property {string} [picture] The address of a picture of the whole page, for the minimap.
 * @property {() => void} destroy
 */

/**
 * @typedef {Record<string, number>} Versions A version for each of some sittings.
 * @typedef {{id?: string, granularity: number}} Replaced Work that was sent a moment ago may have no id yet.
 * @typedef {{key: string, seconds: number, replaces?: Replaced | null}} Attempt
 * @typedef {{drafts: Draft[], sent: SentWork[]}} Kept
 */

/**
 * @typedef {object} Draft
 * @property {string} sitting Names one editor, from opening to closing. No other writes its draft.
 * @property {number} version
 * @property {Versions} covers The drafts that this one goes on from.
 * @property {string | null} time
 * @property {PlainBlock[]} blocks
 * @property {number} granularity
 * @property {number} seconds
 * @property {Attempt | null} attempt The last try at sending these very blocks.
 * @property {number | null} revises The granularity of the sent work that it revises.
 * @property {boolean} addsLevel Whether that work is to stay.
 * @property {string[]} seen The marks of the sent work that the person knew of.
 * @property {string | null} tried The mark of a try at sending that got no answer.
 */

/**
 * The person's newest revision at one granularity.
 * @typedef {object} SentWork
 * @property {string} [id]
 * @property {PlainBlock[]} blocks
 * @property {number} granularity
 * @property {string | null} time
 * @property {string} [mark] The submission's, where the host has moved its blocks.
 */

/**
 * @typedef {object} DraftStore
 * @property {() => Promise<Kept>} look As things are now.
 * @property {(draft: Draft) => Promise<unknown>} save Removes those that it covers. If it rejects, the person is told.
 * @property {(versions: Versions) => Promise<unknown>} remove A draft with a later version stays.
 */

/**
 * @typedef {object} Submission
 * @property {(Rect & {label: string | null})[]} blocks As the API takes them.
 * @property {unknown[]} anchors One for each block.
 * @property {number} granularity
 * @property {number} seconds The active time spent.
 * @property {string} mark
 * @property {Replaced | null} [replaces] The work at another granularity that stops counting.
 * @property {string} key An Idempotency-Key. It and `seconds` stay the same until the work changes.
 */

/** @typedef {{toured?: boolean, panel?: boolean, toolbox?: Point}} Preferences */

/**
 * @typedef {object} EditorOptions
 * @property {Element | ShadowRoot} container It needs the rules of `STYLE_SHEETS`.
 * @property {Surface} surface
 * @property {Label[]} labels
 * @property {Texts} texts
 * @property {(submission: Submission) => Promise<boolean>} send
 *   True once the work is safe elsewhere, false if the person backed out. It throws a `SendError` to refuse.
 * @property {DraftStore} [drafts]
 * @property {Kept} [kept] What the store holds at the opening. Its newest draft wins over `blocks` and `granularity`.
 * @property {PlainBlock[]} [blocks]
 * @property {boolean} [undoesToEmpty] Whether `blocks` count as a first edit, which can be undone.
 * @property {number} [granularity]
 * @property {boolean} [fixedGranularity]
 * @property {boolean} [strictGranularity]
 * @property {boolean} [nestedBlocks] Whether blocks may lie inside one another.
 * @property {number} [mostBlocks]
 * @property {boolean} [overlay] The editor floats over a live page, and keeps its input from that page.
 * @property {Preferences} [preferences]
 * @property {(preferences: Preferences) => unknown} [savePreferences]
 * @property {() => void} [onClose] Adds a button that closes the editor.
 */

export {};
