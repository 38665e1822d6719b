/** The extension's language. `chrome.i18n` only knows the browser's, so the catalogues are read as files. */

import { recall } from "./storage.js";

export const LANGUAGES = { en: "English", es: "Español", fr: "Français" };

export async function currentLanguage() {
  const browsers = chrome.i18n.getUILanguage().slice(0, 2);
  return (await recall("language")) ?? (browsers in LANGUAGES ? browsers : "en");
}

/**
 * @param {string} language
 * @returns {Promise<Record<string, {message: string}>>}
 */
export async function loadMessages(language) {
  return (await fetch(`/_locales/${language}/messages.json`)).json();
}
