/** Logging in and out, signing up, and resetting a password, through the server's headless allauth API. */

/** @import { Account } from "../shared/types.js" */
import { element } from "../../static/editor/ui/dom.js";
import { callApi, listAll, Refused, request, Unreachable } from "../shared/server.js";
import { forget, recall, remember } from "../shared/storage.js";
import { action, field, form, line, notice, texts } from "./controls.js";

const AUTH = "_allauth/app/v1/auth";

/** @param {object} problem As allauth words it. */
const isOfInvitation = (problem) => "param" in problem && problem.param === "invitation";

/**
 * @param {string} server
 * @param {Account | undefined} expired
 * @param {() => void} onLogin
 */
export function entrance(server, expired, onLogin) {
  const section = element("section");
  const email = () => field(texts("email"), { name: "email", type: "email", autocomplete: "email" });
  const password = (/** @type {string} */ autocomplete) =>
    field(texts("password"), { name: "password", type: "password", autocomplete });
  const forms = {
    log_in() {
      const login = field(texts("login"), { name: "login", autocomplete: "username", value: expired?.name ?? "" });
      return form("log_in", [login, password("current-password")], (values) => logIn(server, values).then(onLogin));
    },
    sign_up() {
      const name = field(texts("username"), { name: "username", autocomplete: "username" });
      const secret = password("new-password");
      const invitation = field(texts("invitation"), { name: "invitation", autocomplete: "off", maxlength: "500" });
      return form("sign_up", [name, email(), secret], async (values) => {
        await callAuth(server, "signup", values).catch((error) => {
          // Only its refusal tells that a server wants one.
          if (!(error instanceof Refused) || invitation.isConnected || !error.problems.some(isOfInvitation)) throw error;
          secret.after(invitation);
          invitation.querySelector("input")?.focus();
          throw new Error(texts("invitation_needed"));
        });
        show("log_in", notice("success", texts("signed_up", { email: values.email })));
      });
    },
    reset_password: () =>
      form("reset_password", [email()], async (values) => {
        await callAuth(server, "password/request", values);
        show("log_in", notice("success", texts("reset_sent", { email: values.email })));
      }),
  };

  /** @type {(shown: keyof typeof forms, ...notices: HTMLElement[]) => void} */
  function show(shown, ...notices) {
    const others = /** @type {(keyof typeof forms)[]} */ (Object.keys(forms)).filter((name) => name !== shown);
    const links = element("div", { class: "line" }, ...others.map((name) => action(name, () => show(name), "link")));
    section.replaceChildren(element("div", { role: "status" }, ...notices), forms[shown](), links);
    requestAnimationFrame(() => section.querySelector("input")?.focus());
  }

  show("log_in", ...(expired ? [notice("warning", texts("expired"))] : []));
  return section;
}

/** @type {(account: Account, onLogout: () => void) => HTMLElement} */
export const accountLine = (account, onLogout) =>
  line(
    element("strong", {}, account.name),
    action("log_out", () => logOut(account).then(onLogout), "link"),
  );

/** @type {(server: string, path: string, body: object) => Promise<any>} */
async function callAuth(server, path, body) {
  const { status, answer } = await request(`${server}/${AUTH}/${path}`, { body });
  if (answer?.errors?.length) throw new Refused(answer.errors);
  if (status === 429) throw new Error(texts("too_many_tries"));
  // 401 means that the account waits for its activation.
  if (!answer || ![200, 401].includes(status)) throw new Unreachable(`${path} answered ${status}`);
  return answer;
}

/** @type {(server: string, values: Record<string, string>) => Promise<void>} */
async function logIn(server, { login, password }) {
  const by = (/** @type {string} */ kind) => callAuth(server, "login", { [kind]: login.trim(), password });
  // A username too may hold an @.
  const { meta, data } = await (login.includes("@") ? by("email").catch(() => by("username")) : by("username"));
  if (!meta?.access_token) throw new Error(texts("not_activated"));
  // Logging in again after an expiry keeps the campaign's page in hand.
  if ((await recall("account"))?.name !== data.user.username) await forget("collections", "task");
  await remember({
    account: { server, name: data.user.username, token: meta.access_token, session: meta.session_token },
  });
}

/**
 * The browser forgets the login even where the server is down.
 * @param {Account} account
 */
async function logOut(account) {
  await forget("account", "collections", "collection", "task");
  await revoke(account).catch(() => {});
}

/** @param {Account} account */
async function revoke(account) {
  await request(`${account.server}/${AUTH}/session`, {
    method: "DELETE",
    headers: { "X-Session-Token": account.session },
  });
  // Ending a session revokes its token, unless the session had run out before.
  const own = (await listAll(account, "me/tokens")).find(({ ending }) => account.token?.endsWith(ending));
  if (own) await callApi(account, `me/tokens/${own.id}`, { method: "DELETE" });
}
