/** Starting from a segmenter's blocks. The server notes who had them, so nothing here decides the mark. */

/** @import { PlainBlock } from "../types.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Setup } from "./main.js" */
import { SendError } from "../editor.js";
import { OtherPerson, request } from "./server.js";

const PAUSE_MS = 1000;
const TIMEOUT_MS = 30_000;

export class Assistance {
  /** What the editor says as it opens. @type {[string, "info" | "error"] | null} */
  #news = null;
  #setup;
  #section;

  /**
   * @param {Setup} setup
   * @param {HTMLElement} section Its place in the panel, which also holds its texts.
   */
  constructor(setup, section) {
    this.#setup = setup;
    this.#section = section;
  }

  /**
   * Gives none where the segmenter fails, or the person does not wait for a large page.
   * @param {HTMLElement} waiting What shows until the editor opens.
   */
  async firstBlocks(waiting) {
    const skip = this.#find("[data-skip]");
    let isSkipped = false;
    skip.addEventListener("click", () => (isSkipped = true));
    const blocks = await this.#ask(this.#setup.granularity, () => {
      if (skip.hidden) waiting.replaceChildren(this.#text("slow"), skip);
      skip.hidden = false;
      return !isSkipped;
    });
    skip.remove();
    return blocks;
  }

  /** @param {Editor} editor */
  attach(editor) {
    editor.slot.prepend(this.#section);
    const tell = () => this.#news && editor.notify(...this.#news);
    tell();
    let isBusy = false;
    this.#find("[data-take]").addEventListener("click", async () => {
      if (isBusy) return;
      isBusy = true;
      const { granularity } = editor;
      const blocks = await this.#ask(granularity, () => {
        editor.notify(this.#text("slow"));
        return true;
      });
      isBusy = false;
      if (blocks.length) editor.load(blocks, granularity);
      tell();
    });
  }

  /**
   * @param {number} granularity
   * @param {() => boolean} keepsWaiting Is asked while a job works on a large page.
   * @returns {Promise<PlainBlock[]>}
   */
  async #ask(granularity, keepsWaiting) {
    const call = { body: { granularity }, timeout: TIMEOUT_MS };
    try {
      do {
        const answer = await request(this.#setup, this.#setup.addresses.suggestion ?? "", call);
        if (answer.blocks) return this.#take(answer);
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      } while (keepsWaiting());
    } catch (error) {
      const reason = error instanceof SendError ? error.problems[0].message : null;
      this.#news = [reason ?? (error instanceof OtherPerson ? error.message : this.#text("failed")), "error"];
    }
    return [];
  }

  /** @param {{segmenter: string, assisted_by: string[], blocks: PlainBlock[]}} answer */
  #take({ segmenter, assisted_by, blocks }) {
    this.#find("[data-mark] span").textContent = assisted_by.join(", ");
    this.#find("[data-mark]").hidden = false;
    this.#find("[data-offer]").hidden = true;
    this.#news = [this.#text("taken").replace("{}", () => segmenter), "info"];
    return blocks;
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.#section.querySelector(selector));
  }

  /** @param {string} name */
  #text(name) {
    return this.#section.dataset[name] ?? "";
  }
}
