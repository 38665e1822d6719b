/** The campaigns that the person has joined, each with its next page. */

/** @import { Account } from "../shared/types.js" */
import { element } from "../../static/editor/ui/dom.js";
import { isWebAddress, pageAddress } from "../shared/addresses.js";
import { callApi, listAll } from "../shared/server.js";
import { remember } from "../shared/storage.js";
import { action, line, texts } from "./controls.js";

/** @type {(tab: chrome.tabs.Tab | undefined, account: Account) => HTMLElement} */
export function campaignSection(tab, account) {
  const section = element("section");

  /** @param {{id: string, name: string}} campaign */
  async function goToNext({ id, name }) {
    const next = await callApi(account, `campaigns/${id}/next`, { method: "POST" });
    if (!next) return texts("campaign_done");
    const editorUrl = new URL(next.editor_url, account.server).href;
    // An uploaded file or an imported page has no live address, and only the site gives training's feedback.
    const isLive = isWebAddress(next.url) && !new URL(next.url).hostname.endsWith(".invalid") && !next.training;
    const { collection, granularity } = next;
    if (isLive)
      await remember({ task: { url: pageAddress(next.url), campaign: name, collection, granularity, editorUrl } });
    await chrome.tabs.update(tab?.id, { url: isLive ? next.url : editorUrl });
    return window.close();
  }

  listAll(account, "campaigns", { joined: "true" }).then(
    (campaigns) => {
      const lines = campaigns.map((campaign) =>
        line(
          campaign.name,
          action("next_page", () => goToNext(campaign)),
        ),
      );
      if (lines.length) section.append(element("h2", {}, texts("campaigns")), ...lines);
    },
    // The page's section says what is wrong with the server.
    () => {},
  );
  return section;
}
