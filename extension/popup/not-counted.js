/** Work that the outbox has sent by itself, and that the server does not count. */

/** @import { Account } from "../shared/types.js" */
import { element } from "../../static/editor/ui/dom.js";
import { recall, remember } from "../shared/storage.js";
import { action, line, link, notice, texts } from "./controls.js";

/** @type {(account: Account | undefined, redraw: () => void) => HTMLElement} */
export function notCountedSection(account, redraw) {
  const section = element("section");
  recall("notCounted").then((all = []) => {
    const own = all.filter(({ server, person }) => server === account?.server && person === account.name);
    if (!own.length) return;
    const dismiss = () => remember({ notCounted: all.filter((each) => !own.includes(each)) }).then(redraw);
    section.append(
      element("h2", {}, texts("not_counted_title")),
      ...own.flatMap(({ url, title, reason }) => [line(link(url, title || url)), notice("warning", reason)]),
      line("", action("dismiss", dismiss)),
    );
  });
  return section;
}
