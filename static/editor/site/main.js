/** The editor on the site: a stored capture, drafts in the browser, and sending with the session. */

/** @import { Label, PlainBlock, Submission } from "../types.js" */
/** @import { Editor } from "../editor.js" */
import { createTexts, openEditor } from "../editor.js";
import { awaitScore } from "../score.js";
import { ScreenshotSurface } from "../screenshot/surface.js";
import { LoginExpired, read, upload } from "./server.js";
import { draftStore, preferenceStore } from "./storage.js";

/**
 * @typedef {object} Setup
 * @property {{id: string, width: number, height: number}} capture
 * @property {Label[]} labels
 * @property {PlainBlock[]} blocks
 * @property {{granularity: number, blocks: PlainBlock[]}[]} own
 * @property {number} granularity
 * @property {boolean} fixedGranularity
 * @property {boolean} strictGranularity
 * @property {number} mostBlocks
 * @property {string} person
 * @property {string} draft
 * @property {string} csrfCookie
 * @property {{screenshot: string | null, layout: string | null, messages: string, send: string,
 *   segmentations: string}} addresses
 */

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
const copyOf = (/** @type {HTMLElement} */ template) =>
  document.importNode(/** @type {HTMLTemplateElement} */ (template).content, true);

/** @type {Setup} */
const setup = JSON.parse(find("#editor-setup").textContent ?? "");
const waiting = find(".site-waiting");

async function start() {
  const { addresses } = setup;
  const [messages, layout] = await Promise.all([
    read(addresses.messages),
    addresses.layout ? read(addresses.layout).catch(() => null) : null,
  ]);
  waiting.hidden = true;
  /** @type {Editor} */
  const editor = await openEditor({
    ...setup,
    ...preferenceStore(setup.person),
    container: find("#editor"),
    surface: new ScreenshotSurface({ ...setup.capture, screenshot: addresses.screenshot, layout }),
    texts: createTexts(messages),
    drafts: draftStore(setup.person, setup.draft),
    send: (submission) => send(editor, submission),
  });
  addControls(editor);
  if (addresses.layout && !layout) editor.notify(find("#editor-controls").dataset.noLayout ?? "", "error");
  addEventListener("beforeunload", (event) => editor.isAtRisk && event.preventDefault());
}

/** @param {Editor} editor */
function addControls(editor) {
  editor.slot.append(...copyOf(find("#editor-controls")).children);
  setup.own.forEach(({ blocks, granularity }, index) => {
    find(`[data-own="${index}"]`, editor.slot).addEventListener("click", () => editor.load(blocks, granularity));
  });
  if (editor.slot.querySelector(".site-guidelines")) editor.showPanel(true);
}

/** @type {(editor: Editor, submission: Submission) => Promise<boolean>} */
async function send(editor, submission) {
  try {
    const receipt = await upload(setup, submission);
    const { redirect } = receipt;
    // The draft is cleared once this has returned, and only then is the page left.
    if (redirect) setTimeout(() => location.assign(redirect));
    else showScore(editor, receipt);
    return true;
  } catch (error) {
    if (!(error instanceof LoginExpired)) throw error;
    const dialog = showDialog(editor, "#editor-login");
    // With no draft, this tab holds the only copy of the work.
    if (editor.isAtRisk) find("a", dialog).setAttribute("target", "_blank");
    return false;
  }
}

/** @type {(editor: Editor, receipt: {id: string, granularity: number}) => Promise<void>} */
async function showScore(editor, { id, granularity }) {
  const dialog = showDialog(editor, "#editor-sent");
  /** @type {HTMLAnchorElement} */ (find("[data-result]", dialog)).search = `?granularity=${granularity}&show=${id}`;
  const score = await awaitScore(async () => (await read(`${setup.addresses.segmentations}/${id}`)).score, dialog);
  find("strong", dialog).textContent = String(score ?? find(".site-score", dialog).dataset.later);
  find("strong", dialog).classList.toggle("site-counted", score !== null);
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
