/** Tells the person what became of their work. */

/** @import { Editor } from "../../static/editor/editor.js" */
/** @import { Problem, Texts } from "../../static/editor/types.js" */
/** @import { Person, Task } from "../shared/types.js" */
import { awaitScore } from "../../static/editor/score.js";
import { button, element } from "../../static/editor/ui/dom.js";
import { callBackground } from "../shared/background-calls.js";

/** @type {(address: string, text: string, look?: string) => HTMLElement} */
export const siteLink = (address, text, look = "") =>
  element("a", { class: look, href: address, target: "_blank", rel: "noreferrer" }, text);

/**
 * @param {Editor} editor
 * @param {Texts} texts
 * @param {{id: string, capture: string, address: string, sender: Person, task?: Task, replacedLevel?: number,
 *   notCounted: string | null}} sent
 * @param {() => void} onClose
 */
export function showSent(editor, texts, { id, capture, address, sender, task, replacedLevel, notCounted }, onClose) {
  const score = element("strong", {}, "…");
  const status = element("p", { role: "status" });
  const buttons = [
    siteLink(address, texts("view"), "mob-button"),
    button(task ? "mob-button" : "mob-button mob-primary", onClose, texts("close_editor")),
  ];
  if (task) {
    buttons.push(button("mob-button mob-primary", () => goToNext(sender, task, texts, status), texts("next_page")));
  }
  buttons[buttons.length - 1].autofocus = true;
  const dialog = editor.dialog(
    notCounted ? texts("not_counted_title") : texts("sent_title"),
    notCounted
      ? element("p", { class: "mob-not-counted", role: "alert" }, notCounted)
      : element("p", { class: "live-score", role: "status" }, `${texts("sent_score")} `, score),
    ...(replacedLevel === undefined ? [] : [element("p", {}, texts("sent_replaced", { granularity: replacedLevel }))]),
    ...(task && task.capture !== capture ? [newVersionNote(task, texts)] : []),
    element("p", { class: "mob-muted" }, texts("review_take_back")),
    ...(task ? [status] : []),
    element("div", { class: "mob-buttons" }, ...buttons),
  );
  if (notCounted) return;
  const words = { late: texts("score_pending"), hidden: texts("score_hidden") };
  const readWork = () => callBackground("scoreOf", { ...sender, id });
  awaitScore(readWork, dialog, (shown) => (score.textContent = typeof shown === "number" ? `${shown}` : words[shown]));
}

/**
 * @param {Editor} editor
 * @param {Texts} texts
 * @param {{state: string, person: string, problems?: Problem[]}} outcome
 * @param {() => void} onClose
 */
export function showKept(editor, texts, { state, person, problems }, onClose) {
  const reason = problems?.map(({ message }) => message).join(" ");
  const login = state === "login" ? texts("kept_login") : texts("kept_other_login", { person });
  const waitsFor = state === "offline" ? texts("kept_offline") : login;
  editor.dialog(
    texts("kept_title"),
    element("p", {}, reason ? texts("kept_forbidden", { reason }) : waitsFor),
    element("div", { class: "mob-buttons" }, button("mob-button mob-primary", onClose, texts("close_editor"))),
  );
}

/** @type {(task: Task, texts: Texts) => HTMLElement} */
const newVersionNote = ({ editorUrl }, texts) =>
  element("p", { class: "live-caution" }, `${texts("task_new_version")} `, siteLink(editorUrl, texts("task_on_site")));

/** @type {(sender: Person, task: Task, texts: Texts, status: HTMLElement) => Promise<void>} */
async function goToNext(sender, { campaign }, texts, status) {
  try {
    const hasGone = await callBackground("goToNextPage", { ...sender, campaign });
    status.textContent = hasGone ? "" : texts("campaign_done");
  } catch {
    status.textContent = texts("next_page_failed");
  }
}
