/** Tells the person what became of their work. */

/** @import { Editor } from "../../static/editor/editor.js" */
/** @import { Problem, Texts } from "../../static/editor/types.js" */
/** @import { Task } from "../shared/types.js" */
import { awaitScore } from "../../static/editor/score.js";
import { button, element } from "../../static/editor/ui/dom.js";
import { callBackground } from "../shared/background-calls.js";

/** @type {(address: string, text: string, look?: string) => HTMLElement} */
export const siteLink = (address, text, look = "") =>
  element("a", { class: look, href: address, target: "_blank", rel: "noreferrer" }, text);

/**
 * @param {Editor} editor
 * @param {Texts} texts
 * @param {{id: string, capture: string, address: string, task?: Task}} sent
 * @param {() => void} onClose
 */
export async function showSent(editor, texts, { id, capture, address, task }, onClose) {
  const score = element("strong", {}, "…");
  const status = element("p", { role: "status" });
  const buttons = [
    siteLink(address, texts("view"), "mob-button"),
    button(task ? "mob-button" : "mob-button mob-primary", onClose, texts("close_editor")),
    ...(task ? [button("mob-button mob-primary", () => goToNext(task, texts, status), texts("next_page"))] : []),
  ];
  buttons[buttons.length - 1].autofocus = true;
  const dialog = editor.dialog(
    texts("sent_title"),
    element("p", { class: "live-score", role: "status" }, `${texts("sent_score")} `, score),
    ...(task && task.capture !== capture ? [newVersionNote(task, texts)] : []),
    element("p", { class: "mob-muted" }, texts("review_take_back")),
    ...(task ? [status] : []),
    element("div", { class: "mob-buttons" }, ...buttons),
  );
  score.textContent = String((await awaitScore(() => callBackground("scoreOf", id), dialog)) ?? texts("score_pending"));
}

/**
 * @param {Editor} editor
 * @param {Texts} texts
 * @param {{state: string, problems?: Problem[]}} outcome
 * @param {() => void} onClose
 */
export function showKept(editor, texts, { state, problems }, onClose) {
  const reason = problems?.map(({ message }) => message).join(" ");
  const waitsFor = state === "login" ? texts("kept_login") : texts("kept_offline");
  editor.dialog(
    texts("kept_title"),
    element("p", {}, reason ? texts("kept_forbidden", { reason }) : waitsFor),
    element("div", { class: "mob-buttons" }, button("mob-button mob-primary", onClose, texts("close_editor"))),
  );
}

/** @type {(task: Task, texts: Texts) => HTMLElement} */
const newVersionNote = ({ editorUrl }, texts) =>
  element("p", { class: "live-caution" }, `${texts("task_new_version")} `, siteLink(editorUrl, texts("task_on_site")));

/** @type {(task: Task, texts: Texts, status: HTMLElement) => Promise<void>} */
async function goToNext({ campaign }, texts, status) {
  try {
    const hasGone = await callBackground("goToNextPage", campaign);
    status.textContent = hasGone ? "" : texts("campaign_done");
  } catch {
    status.textContent = texts("next_page_failed");
  }
}
