/** Shows what would be shared and with whom, and asks. */

/** @import { Editor } from "../../static/editor/editor.js" */
/** @import { Rect, Texts } from "../../static/editor/types.js" */
/** @import { Capture } from "./capture.js" */
/** @import { Choices } from "./share/shared-page.js" */
import { button, element, place } from "../../static/editor/ui/dom.js";
import { Blackouts } from "./blackouts.js";
import { PageName } from "./page-name.js";

const PREVIEW_WIDTH = 1200;

/**
 * @typedef {object} Offer
 * @property {string} url
 * @property {boolean} isFixed Whether the address is a campaign's.
 * @property {boolean} wasCleaned Whether something has been left out of the address.
 * @property {string} [title] One that the person wrote.
 * @property {Rect[]} blackouts
 */

/**
 * @param {Editor} editor
 * @param {Texts} texts
 * @param {{offer: Offer, capture: Capture, destination: HTMLElement}} shared
 * @returns {Promise<{isConfirmed: boolean, choices: Choices, editedTitle?: string}>}
 */
export function confirmSharing(editor, texts, { offer, capture, destination }) {
  const home = element("div");
  destination.replaceWith(home);
  const sheet = preview(texts, capture);
  const blackouts = new Blackouts(sheet, capture.frozen, texts, offer.blackouts);
  const name = new PageName(capture.frozen, texts, offer);
  name.leaveOut(blackouts.rects);
  blackouts.changed.listen(() => name.leaveOut(blackouts.rects));
  const choices = () => ({ url: name.url ?? offer.url, title: name.title, blackouts: blackouts.rects });
  const { resources, unread } = capture.share(choices());
  const cancel = button("mob-button", () => dialog.close(), texts("cancel"));
  const onConfirm = () => {
    if (!blackouts.takeTyped()) return;
    if (name.url) dialog.close("confirmed");
    else name.focusAddress();
  };
  const facts = element(
    "div",
    { class: "live-facts" },
    element("h3", {}, texts("review_who")),
    destination,
    element("h3", {}, texts("review_what")),
    name.element,
    contents(texts, capture, resources.length),
    ...cautions(texts, capture, unread),
    element("p", { class: "mob-muted" }, texts("review_left_out")),
    element("p", { class: "mob-muted" }, texts("review_take_back")),
  );
  const shown = element("div", { class: "live-preview", tabindex: "0" }, sheet);
  const dialog = editor.dialog(
    texts("review_title"),
    element("div", { class: "live-review" }, element("div", {}, shown, blackouts.element), facts),
    element("div", { class: "mob-buttons" }, cancel, button("mob-button mob-primary", onConfirm, texts("confirm"))),
  );
  dialog.classList.add("mob-wide", "live-reviewing");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      blackouts.takeTyped();
      home.replaceWith(destination);
      resolve({ isConfirmed: dialog.returnValue === "confirmed", choices: choices(), editedTitle: name.editedTitle });
    });
  });
}

/** @type {(texts: Texts, capture: Capture) => HTMLElement} */
function preview(texts, { screenshot, size, blocks, misfits }) {
  const picture = element("canvas", { role: "img", "aria-label": texts("review_screenshot", size) });
  picture.width = Math.min(PREVIEW_WIDTH, size.width);
  picture.height = Math.ceil((size.height * picture.width) / size.width);
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  context.imageSmoothingQuality = "medium";
  context.drawImage(screenshot, 0, 0, picture.width, picture.height);
  const marks = blocks.map((block, index) => {
    const isMisfit = misfits.some((misfit) => misfit.index === index);
    const mark = element("div", { class: isMisfit ? "live-mark live-misfit" : "live-mark" });
    if (isMisfit) mark.append(element("span", {}, String(index + 1)));
    return place(mark, block, size);
  });
  return element("div", {}, picture, ...marks);
}

/** @type {(texts: Texts, capture: Capture, resources: number) => HTMLElement} */
function contents(texts, { size, blocks }, resources) {
  const items = [
    texts("review_blocks", { count: blocks.length }),
    texts("review_screenshot", size),
    texts("review_text"),
    texts("review_resources", { count: resources }),
  ];
  return element("ul", {}, ...items.map((item) => element("li", {}, item)));
}

/** @type {(texts: Texts, capture: Capture, unread: string[]) => HTMLElement[]} */
function cautions(texts, { isCut, hasMoved, lacksFrom, misfits, size }, unread) {
  const notes = [
    lacksFrom !== null && texts("review_fleeting", { height: lacksFrom }),
    isCut && texts("review_cut", size),
    hasMoved && texts("review_moved"),
  ];
  const summary = element("summary", {}, texts("review_unread", { count: unread.length }));
  const list = element("ul", { class: "live-address" }, ...unread.map((address) => element("li", {}, address)));
  return [
    ...(misfits.length ? [misfitCaution(texts, misfits)] : []),
    ...notes.flatMap((note) => (note ? element("p", { class: "live-caution" }, note) : [])),
    ...(unread.length ? [element("details", {}, summary, list)] : []),
  ];
}

/** @type {(texts: Texts, misfits: Capture["misfits"]) => HTMLElement} */
function misfitCaution(texts, misfits) {
  const items = misfits.map(({ index, isMissing, excerpt }) => {
    const values = { block: index + 1 };
    const fault = isMissing ? texts("review_block_missing", values) : texts("review_block_replaced", values);
    return element("li", {}, fault, ...(excerpt ? [" ", element("q", {}, excerpt)] : []));
  });
  const advice = element("p", {}, texts("review_misfits"));
  return element("div", { class: "live-caution", role: "alert" }, element("ul", {}, ...items), advice);
}
