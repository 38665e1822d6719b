/** Tells the person what became of their work. */

/** @import { Editor } from "../../static/editor/editor.js" */
/** @import { Texts } from "../../static/editor/types.js" */
import { button, element } from "../../static/editor/ui/dom.js";
import { callBackground } from "../shared/background-calls.js";

const FIRST_POLL_MS = 150;
const LAST_POLL_MS = 10_000;

/** @type {(editor: Editor, texts: Texts, sent: {id: string, address: string}, onClose: () => void) => Promise<void>} */
export async function showSent(editor, texts, { id, address }, onClose) {
  const score = element("strong", {}, "…");
  const view = element("a", { class: "mob-button", href: address, target: "_blank", rel: "noreferrer" }, texts("view"));
  const dialog = editor.dialog(
    texts("sent_title"),
    element("p", { class: "live-score", role: "status" }, `${texts("sent_score")} `, score),
    element("p", { class: "mob-muted" }, texts("review_take_back")),
    element("div", { class: "mob-buttons" }, view, button("mob-button mob-primary", onClose, texts("close_editor"))),
  );
  for (let pause = FIRST_POLL_MS; pause < LAST_POLL_MS && dialog.open; pause *= 1.5) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const counted = await callBackground("scoreOf", id).catch(() => null);
    if (typeof counted === "number") return void (score.textContent = String(counted));
  }
  score.textContent = texts("score_pending");
}

/** @type {(editor: Editor, texts: Texts, reason: "offline" | "login", onClose: () => void) => void} */
export function showKept(editor, texts, reason, onClose) {
  editor.dialog(
    texts("kept_title"),
    element("p", {}, reason === "login" ? texts("kept_login") : texts("kept_offline")),
    element("div", { class: "mob-buttons" }, button("mob-button mob-primary", onClose, texts("close_editor"))),
  );
}
