/** The popup. It draws what it has stored at once, and fills in what the server says. */

import { button, element } from "../../static/editor/ui/dom.js";
import { LANGUAGES } from "../shared/language.js";
import { recall, remember } from "../shared/storage.js";
import { accountLine, entrance } from "./account.js";
import { campaignSection } from "./campaigns.js";
import { language, texts } from "./controls.js";
import { notCountedSection } from "./not-counted.js";
import { currentServer, isAllowed, serverForm, serverLine } from "./server-choice.js";
import { pageSection } from "./this-page.js";
import { waitingSection } from "./waiting.js";

const main = element("main");

function header() {
  const options = Object.entries(LANGUAGES).map(([code, name]) => element("option", { value: code, lang: code }, name));
  const languages = element("select", { "aria-label": texts("language"), title: texts("language_help") }, ...options);
  languages.value = language;
  languages.addEventListener("change", () => remember({ language: languages.value }).then(() => location.reload()));
  const helping = button(
    "small",
    () => (helping.ariaPressed = String(main.classList.toggle("helping"))),
    texts("help"),
  );
  helping.ariaPressed = "false";
  const logo = element("img", { src: "../icons/48.png", alt: "", width: "24", height: "24" });
  return element("header", {}, logo, element("h1", {}, "MoB"), languages, helping);
}

async function draw() {
  const [server, stored, task] = await Promise.all([currentServer(), recall("account"), recall("task")]);
  const changeServer = () => main.replaceChildren(serverForm(server, draw));
  if (!(await isAllowed(server))) return changeServer();
  const account = stored?.server === server ? stored : undefined;
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  main.replaceChildren(
    ...(account?.token ? [] : [entrance(server, account, draw)]),
    pageSection(tab, server, account, task, draw),
    waitingSection(account, draw),
    notCountedSection(account, draw),
    ...(account?.token ? [campaignSection(tab, account, task, draw)] : []),
    element("footer", {}, ...(account ? [accountLine(account, draw)] : []), serverLine(server, changeServer)),
  );
}

document.documentElement.lang = language;
document.body.append(header(), main);
chrome.storage.local.onChanged.addListener(({ account }) => {
  // The background too may find that the login has expired.
  if (/** @type {{token?: string | null} | undefined} */ (account?.newValue)?.token === null) draw();
});
await draw();
