/** The campaigns that the person has joined, each with its next page and the one in hand. */

/** @import { Account, Task } from "../shared/types.js" */
import { element } from "../../static/editor/ui/dom.js";
import { isWebAddress, pageAddress } from "../shared/addresses.js";
import { listAll } from "../shared/server.js";
import { forget } from "../shared/storage.js";
import { giveBack, isTaskAt, takeNextPage } from "../shared/tasks.js";
import { action, field, form, line, link, notice, texts } from "./controls.js";

/**
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {Account} account
 * @param {Task | undefined} task
 * @param {() => void} redraw
 */
export function campaignSection(tab, account, task, redraw) {
  const section = element("section");

  /** @param {{id: string, name: string}} campaign */
  function campaignGroup({ id, name }) {
    async function goToNext() {
      const url = await takeNextPage(account, id);
      if (!url) return group.replaceChildren(heading, notice("success", texts("campaign_done")));
      await chrome.tabs.update(tab?.id, { url });
      window.close();
    }

    const heading = line(name, action("next_page", goToNext));
    const group = element("div", { class: "campaign" }, heading);
    if (task?.campaign === id && !task.isSent) {
      const isHere = tab?.url && isWebAddress(tab.url) && isTaskAt(task, pageAddress(tab.url));
      if (!isHere) group.append(elsewhereNote(task));
      group.append(waysOut((reason) => giveBack(account, task, reason).then(goToNext), redraw));
    }
    return group;
  }

  listAll(account, "campaigns", { joined: "true" }).then(
    (campaigns) => {
      if (campaigns.length) section.append(element("h2", {}, texts("campaigns")), ...campaigns.map(campaignGroup));
      // Its campaign has closed, or the person was removed from it.
      if (task && !campaigns.some(({ id }) => id === task.campaign)) forget("task").then(redraw);
    },
    // The page's section says what is wrong with the server.
    () => {},
  );
  return section;
}

/** @param {Task} task */
const elsewhereNote = ({ url, editorUrl }) =>
  notice("warning", `${texts("task_elsewhere", { address: url })} `, link(editorUrl, texts("task_on_site")));

/** @type {(decline: (reason?: string) => Promise<void>, redraw: () => void) => HTMLElement} */
function waysOut(decline, redraw) {
  function askWhy() {
    const reason = field(texts("report_reason"), { name: "reason", maxlength: "500" });
    choices.replaceWith(
      form("send_report", [reason], (values) => decline(values.reason)),
      line("", action("cancel", redraw, "link")),
    );
    reason.querySelector("input")?.focus();
  }

  const skip = action("skip_page", () => decline(), "link");
  const choices = element("div", { class: "line" }, skip, action("report_page", askWhy, "link"));
  return choices;
}
