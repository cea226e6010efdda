// Asks the server, and shows the progress of the work.
import { element, passFocus } from "./dom.js";

/** @typedef {import("./request.js").Request} Request */

/**
 * @typedef {object} Reply The last line of an answer.
 * @property {string} [text]
 * @property {Record<string, any>} [fields]
 * @property {string} [svg]
 * @property {{title: string, svg: string}[]} [maps] In place of `svg`, if there are several.
 * @property {string} [method]
 * @property {string[]} [notes]
 * @property {string} [error]
 * @property {number} [code] The exit code that goes with the error, if the job ran.
 */

const UNNOTICED_MS = 300;

/**
 * Aborting closes the connection, which cancels the work.
 * @param {Request} request
 * @param {AbortSignal} [signal]
 * @param {(share: number) => void} [onProgress] Gets -1 while the share is not known.
 * @returns {Promise<Reply>}
 */
export async function ask(request, signal, onProgress) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("run", {
      method: "POST",
      headers,
      body: JSON.stringify(request),
      signal,
    });
    if (!response.ok || !response.body)
      return { error: (await response.text()) || response.statusText };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = part.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines.map((text) => JSON.parse(text))) {
        if (!("progress" in line)) return line;
        onProgress?.(line.progress);
      }
    }
  } catch (fault) {
    if (!(fault instanceof TypeError || signal?.aborted)) throw fault;
  }
  return { error: "No answer came. Is gridtally serve still running?" };
}

/** One job at a time, with a bar and a button that show once it takes long. */
export class Errand {
  /**
   * @param {HTMLElement} holder
   * @param {() => HTMLElement | null} heir Takes the focus from the button when that goes.
   */
  constructor(holder, heir) {
    this.heir = heir;
    this.holder = holder;
    this.work = new AbortController();
    this.bar = element("progress", { ariaLabel: "Progress" });
    this.cancel = element("button", { type: "button" }, "Cancel");
    holder.append(this.bar, this.cancel);
  }

  stop() {
    this.work.abort();
    this.hide();
  }

  hide() {
    passFocus(this.holder, this.heir());
    this.holder.hidden = true;
  }

  /**
   * Gives nothing if the job is stopped, or another takes its place.
   * @param {Request} request
   * @param {number} pause Milliseconds before it starts.
   * @returns {Promise<Reply | undefined>}
   */
  async run(request, pause = 0) {
    this.stop();
    const { signal } = (this.work = new AbortController());
    const cancelled = new AbortController();
    this.cancel.onclick = () => cancelled.abort();
    signal.onabort = () => cancelled.abort();
    await new Promise((resume) => setTimeout(resume, pause));
    const started = performance.now();
    const reply = await ask(request, cancelled.signal, (share) => {
      if (performance.now() - started > UNNOTICED_MS) this.holder.hidden = false;
      if (share < 0) this.bar.removeAttribute("value");
      else this.bar.value = share;
    });
    if (signal.aborted) return undefined;
    this.hide();
    return cancelled.signal.aborted ? { error: "Cancelled." } : reply;
  }
}
