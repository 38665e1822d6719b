/** The editor on the site: a stored capture, drafts on the server, and sending with the session. */

/** @import { Kept, Label, PlainBlock, Submission } from "../types.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Receipt } from "./server.js" */
import { createTexts, openEditor, SendError } from "../editor.js";
import { awaitScore, reasonNotCounted } from "../score.js";
import { ScreenshotSurface } from "../screenshot/surface.js";
import { Assistance } from "./assistance.js";
import { SiteDrafts } from "./draft-store.js";
import { LoginExpired, OtherPerson, read, request, upload } from "./server.js";
import { preferenceStore } from "./storage.js";

/**
 * @typedef {object} Setup
 * @property {{id: string, width: number, height: number}} capture
 * @property {Label[]} labels
 * @property {PlainBlock[]} blocks
 * @property {Kept} kept
 * @property {number} granularity
 * @property {boolean} fixedGranularity
 * @property {boolean} strictGranularity
 * @property {boolean} nestedBlocks
 * @property {number} mostBlocks
 * @property {string} person
 * @property {string} username
 * @property {string} draftName
 * @property {string} csrfCookie
 * @property {{screenshot: string | null, layout: string | null, messages: string, send: string,
 *   segmentations: string, drafts: string, suggestion: string | null}} addresses
 */

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
const copyOf = (/** @type {HTMLElement} */ template) =>
  document.importNode(/** @type {HTMLTemplateElement} */ (template).content, true);

/** @type {Setup} */
const setup = JSON.parse(find("#editor-setup").textContent ?? "");
const waiting = find(".site-waiting");
const drafts = new SiteDrafts(setup);
/** @type {Receipt | undefined} */
let lastReceipt;

async function start() {
  const { addresses } = setup;
  const [messages, layout, kept] = await Promise.all([
    read(addresses.messages),
    addresses.layout ? read(addresses.layout).catch(() => null) : null,
    drafts.load(),
  ]);
  const assistance = addresses.suggestion && new Assistance(setup, find("div", copyOf(find("#editor-assistance"))));
  const isFresh = !kept.drafts.length && !kept.sent.length;
  const suggested = assistance && isFresh ? await assistance.firstBlocks(waiting) : [];
  waiting.hidden = true;
  /** @type {Editor} */
  const editor = await openEditor({
    ...setup,
    ...(suggested.length && { blocks: suggested, undoesToEmpty: true }),
    ...preferenceStore(setup.person),
    container: find("#editor"),
    surface: new ScreenshotSurface({ ...setup.capture, screenshot: addresses.screenshot, layout }),
    texts: createTexts(messages),
    drafts,
    kept,
    send: (submission) => send(editor, submission),
  });
  addControls(editor);
  if (addresses.layout && !layout) editor.notify(find("#editor-controls").dataset.noLayout ?? "", "error");
  if (assistance) assistance.attach(editor);
  addEventListener("beforeunload", (event) => drafts.isOnlyInMemory && event.preventDefault());
}

/** @param {Editor} editor */
function addControls(editor) {
  editor.slot.append(...copyOf(find("#editor-controls")).children);
  if (editor.slot.querySelector(".site-guidelines")) editor.showPanel(true);
  const warning = editor.slot.querySelector("[data-warning]");
  if (warning) editor.notify(warning.textContent ?? "", "error");
  const note = copyOf(find("#editor-draft-note")).children[0];
  drafts.changed.listen(() => {
    const { trouble } = drafts;
    if (!trouble || drafts.isOnlyInMemory) return note.remove();
    const reason = trouble instanceof SendError ? trouble.problems[0].message : trouble.message;
    const isExpired = trouble instanceof LoginExpired;
    find("span", note).textContent = (isExpired ? find("span", note).dataset.login : reason) ?? "";
    if (note.isConnected) return;
    editor.slot.prepend(note);
    // The panel may be closed, and this will not pass by itself.
    if (reason || isExpired) editor.notify(note.textContent ?? "", "error");
  });
}

/** @type {(editor: Editor, submission: Submission) => Promise<boolean>} */
async function send(editor, submission) {
  const { replaces } = submission;
  try {
    const replacedId = replaces ? (replaces.id ?? lastReceipt?.id) : undefined;
    const receipt = (lastReceipt = await upload(setup, submission, replacedId));
    const [{ redirect }, reason] = [receipt, reasonNotCounted(receipt)];
    if (reason) showNotCounted(editor, receipt, reason);
    // The draft is cleared once this has returned, and only then is the page left.
    else if (redirect) setTimeout(() => drafts.idle.then(() => location.assign(redirect)));
    else showScore(editor, receipt, replaces?.granularity);
    return true;
  } catch (error) {
    if (!(error instanceof LoginExpired || error instanceof OtherPerson)) throw error;
    const dialog = showDialog(editor, error instanceof OtherPerson ? "#editor-other-person" : "#editor-login");
    find("[data-reason]", dialog)?.append(error.message);
    // With no draft, this tab holds the only copy of the work.
    if (drafts.isOnlyInMemory) find("a", dialog)?.setAttribute("target", "_blank");
    return false;
  }
}

/** @type {(editor: Editor, receipt: Receipt, replacedLevel: number | undefined) => void} */
function showScore(editor, { id, granularity, assisted_by }, replacedLevel) {
  const dialog = showDialog(editor, "#editor-sent");
  /** @type {HTMLAnchorElement} */ (find("[data-result]", dialog)).search = `?granularity=${granularity}&show=${id}`;
  if (replacedLevel === undefined) find(".site-replaced", dialog).remove();
  else find(".site-replaced span", dialog).textContent = String(replacedLevel);
  if (!assisted_by?.length) find(".site-assisted", dialog).remove();
  const readWork = () => request(setup, `${setup.addresses.segmentations}/${id}`);
  awaitScore(readWork, dialog, (score) => {
    const isCounted = typeof score === "number";
    find("strong", dialog).textContent = String(isCounted ? score : find(".site-score", dialog).dataset[score]);
    find("strong", dialog).classList.toggle("site-counted", isCounted);
  });
}

/** @type {(editor: Editor, receipt: Receipt, reason: string) => void} */
function showNotCounted(editor, { redirect }, reason) {
  const dialog = showDialog(editor, "#editor-not-counted");
  find("[data-reason]", dialog).append(reason);
  if (redirect) find("a", dialog).setAttribute("href", redirect);
}

/** @type {(editor: Editor, selector: string) => HTMLDialogElement} */
function showDialog(editor, selector) {
  const template = find(selector);
  return editor.dialog(template.dataset.title ?? "", copyOf(template));
}

start().catch((error) => {
  waiting.hidden = false;
  waiting.textContent = waiting.dataset.failed ?? "";
  console.error(error);
});
