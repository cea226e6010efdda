// The cells that the drawn lamps light, where only the server knows their reach.
import { placeOf } from "./board.js";
import { counted } from "./families.js";
import { requestOf } from "./request.js";
import { ask } from "./server.js";
import { isWall } from "./state.js";

/** @typedef {import("./state.js").State} State */

const BEYOND_A_ROOK = ["reach", "radius", "wrap", "total", "through", "lattice"];

export class Lighting {
  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.asked = "";
    this.work = new AbortController();
    /** @type {number[][] | undefined} */
    this.seen = undefined;
    /** @type {import("./server.js").Reply | "awaited" | undefined} Nothing if none is needed. */
    this.reply = undefined;
  }

  /**
   * For each cell, whether it is lit: none is until the server has answered. Nothing for a rook.
   * @param {State} state
   */
  of(state) {
    const needsServer =
      state.family === "light" && BEYOND_A_ROOK.some((name) => state.options[name]);
    const request = needsServer && requestOf({ ...state, verb: "check" });
    if (JSON.stringify(request) === this.asked) return this.seen;
    this.asked = JSON.stringify(request);
    this.work.abort();
    this.seen = request ? state.cells.map((row) => row.map(() => 0)) : undefined;
    this.reply = undefined;
    if (request && request.input.includes("*")) void this.learn(state, request);
    return this.seen;
  }

  /** @type {(state: State, request: import("./request.js").Request) => Promise<void>} */
  async learn(state, request) {
    const { signal } = (this.work = new AbortController());
    this.reply = "awaited";
    const reply = await ask(request, signal);
    if (signal.aborted) return;
    this.reply = reply;
    if (reply.fields) {
      const seen = (this.seen = state.cells.map((row) => row.map(() => 1)));
      for (const [r, c] of reply.fields.dark.map((/** @type {number[]} */ at) =>
        placeOf(state, at),
      ))
        seen[r][c] = 0;
    }
    this.redraw();
  }

  /** If the server gave no light, it will be asked again. Says whether that is so. */
  forgetFailure() {
    const hasFailed = typeof this.reply === "object" && !this.reply.fields;
    if (hasFailed) this.asked = "";
    return hasFailed;
  }

  /** @type {(state: State, faces: import("./view.js").Face[][]) => string} */
  remarkOn({ family, cells }, faces) {
    const { reply } = this;
    if (reply === "awaited") return "Working out which cells are lit…";
    if (reply && !reply.fields) return "It is not known which cells are lit.";
    const open = cells.flat().filter((cell) => !isWall(family, cell)).length;
    const shining = faces.flat().filter(({ meaning }) => meaning === "lit" || meaning === "lamp");
    const lit = +(reply?.fields?.count ?? shining.length);
    return `${lit} of ${counted(open, "cell")} ${lit === 1 || open === 1 ? "is" : "are"} lit.`;
  }
}
