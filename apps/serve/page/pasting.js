// A board that comes as text or as a file. The server reads it, and the user accepts that reading.
import { boardIn, drawingOf } from "./board.js";
import { byId, changes, inputById, passFocus } from "./dom.js";
import { counted, FAMILIES } from "./families.js";
import { Preview } from "./preview.js";
import { Errand } from "./server.js";
import { onLattice } from "./shaping.js";
import { freshState, latticeOf, NOTHING_ON_IT } from "./state.js";
import { sentence } from "./trouble.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{text: string, hex?: string, name?: string}} Source The last two are a file's. */
/** @typedef {{least: number, most?: number, cells: number[][]}} Piece */

const PUZZLE_CODE = /^\s*(https?:|(www\.)?(puzz\.link|pzv\.jp)|pzprv3|SAVEFILE|\d+x\d+\w*:)/i;
const LARGEST_FILE = 500_000; // in hexadecimal, it must fit the body of a request

/** @type {(source?: Source) => boolean} */
const isBurrTools = (source) => /\.xmpuzzle$/i.test(source?.name ?? "");

/**
 * The lattice that a text is read on, unless it names its own. A picture has no text, and its pixels
 * are squares.
 * @type {(text: string, present: string) => string}
 */
function latticeFor(text, present) {
  if (/^\s*(aztec:|\{|$)/i.test(text)) return "square";
  if (/^\s*\d+x\d+x\d+\s*$/i.test(text) || /^[.#*?SE\d ]+\|/m.test(text)) return "cube";
  if (/^\s*(hexagon|triangle):/i.test(text)) return present === "hex" ? "hex" : "triangle";
  return present;
}

/** @type {(piece: Piece) => string} */
function listed({ least, most, cells }) {
  const supply = least === most ? least : `${least}..${most ?? ""}`;
  return `${drawingOf("cube", cells)}:${supply}`;
}

/**
 * What the server's reading would change.
 * @type {(state: State, family: string, fields: Record<string, any>) => Partial<State>}
 */
function changeBy(state, family, { cells, lattice = "square", pieces }) {
  const board = boardIn(cells);
  // A shape has only open cells, and in Lights Out those are on.
  if (family === "lightsout")
    board.cells = board.cells.map((row) => row.map((cell) => (cell === "." ? "1" : cell)));
  const change = { family, ...board, ...NOTHING_ON_IT };
  if (pieces) return { ...change, options: { lattice, pieces: pieces.map(listed).join() } };
  return FAMILIES[family].lattices ? { ...change, ...onLattice(state, lattice) } : change;
}

/**
 * Selects the character of the box that the complaint names.
 * @param {string} complaint
 */
function pointAtMistake(complaint) {
  const box = inputById("pasted");
  const [, line, column] = /line (\d+)(?:, column (\d+))?/i.exec(complaint) ?? [];
  if (!line) return;
  const lines = box.value.split("\n");
  const start = lines.slice(0, +line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const end = column ? start + +column : start + (lines[+line - 1]?.length ?? 0);
  box.focus({ preventScroll: true });
  box.setSelectionRange(column ? end - 1 : start, end);
}

export class Pasting {
  /**
   * @param {() => State} current
   * @param {import("./state.js").Update} update
   */
  constructor(current, update) {
    this.current = current;
    this.update = update;
    this.errand = new Errand(byId("fetching"), () => byId("load"));
    this.preview = new Preview();
    /** @type {Source | undefined} What was read last, while the box has not been edited since. */
    this.source = undefined;
    const [box, file, menu] = ["pasted", "file", "read-lattice"].map(inputById);
    const source = () => this.source ?? { text: box.value };
    box.oninput = () => this.forget();
    inputById("open-cells").oninput = () => {
      const { source } = this;
      this.forget();
      this.source = source;
    };
    byId("load").onclick = () => this.read(source());
    menu.onchange = () => this.read(source(), menu.value);
    byId("discard").onclick = () => this.forget();
    byId("open-file").onclick = () => file.click();
    file.onchange = () => this.open(file.files?.[0]).then(() => (file.value = ""));
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const inField =
        target instanceof Element && target.matches("textarea, input:not([type=radio])");
      if (!inField && clipboardData) void this.read({ text: clipboardData.getData("text") });
    });
  }

  show() {
    const { family } = this.current();
    byId("open-cells-field").hidden = !FAMILIES[family].lattices && family !== "akari";
    if (!changes(byId("paste"), family)) return;
    inputById("open-cells").value = "";
    this.forget();
  }

  forget() {
    this.source = undefined;
    this.errand.stop();
    byId("read-as").textContent = "";
    passFocus(byId("preview"), byId("load"));
    byId("preview").hidden = byId("problem-field").hidden = true;
  }

  /** @param {string} complaint */
  complain(complaint) {
    passFocus(byId("preview"), byId("load"));
    byId("preview").hidden = true;
    byId("paste-error").textContent = complaint;
    byId("paste-error").scrollIntoView({ block: "center" });
  }

  /** @param {File} [file] */
  async open(file) {
    if (!file) return;
    const { name, size } = file;
    this.forget();
    byId("paste").toggleAttribute("open", true);
    if (size > LARGEST_FILE)
      return this.complain(
        `${name} has ${size} bytes, and the page opens up to ${LARGEST_FILE}. The command line has no such limit.`,
      );
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) return this.complain(`The browser cannot read ${name}.`);
    const bytes = new Uint8Array(content);
    const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const text = new TextDecoder().decode(bytes);
    const isText = !text.includes("\0") && !text.includes("\ufffd");
    inputById("problem").value = "";
    return this.read({ name, hex, text: isText ? text : "" });
  }

  /**
   * @param {Source} source
   * @param {string} [chosen] The lattice, if the user has said which.
   * @returns {import("./request.js").Request}
   */
  requestFor(source, chosen) {
    const { text, hex } = source;
    const state = this.current();
    const isCode = PUZZLE_CODE.test(text);
    const family = isCode ? "akari" : state.family;
    const lattice = latticeFor(text, latticeOf(state));
    const cells = inputById("open-cells").value;
    const given = {
      ...(FAMILIES[family].lattices && {
        cells,
        lattice: chosen ?? (lattice === "square" ? "" : lattice),
      }),
      ...(family === "akari" && !isCode && { cells }),
      ...(family === "lightsout" && { states: state.options.states }),
      ...(family === "tile" && isBurrTools(source) && { problem: inputById("problem").value }),
    };
    const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value));
    return { family, verb: "paste", input: hex ?? text, hex: hex !== undefined, options };
  }

  /** @type {(source: Source, lattice?: string) => Promise<void>} */
  async read(source, lattice) {
    this.source = source;
    inputById("pasted").value = source.text;
    byId("paste").toggleAttribute("open", true);
    byId("paste-error").textContent = "";
    byId("problem-field").hidden = !isBurrTools(source);
    const request = this.requestFor(source, lattice);
    if (isBurrTools(source) && request.family !== "tile")
      return this.complain("A BurrTools file is a packing puzzle. Open it under Tilings.");
    const reply = await this.errand.run(request);
    if (!reply) return;
    const { fields, notes = [], error = "" } = reply;
    if (!fields) {
      this.complain(`${source.name ? `${source.name}: ` : ""}${sentence(error)}`);
      return pointAtMistake(error);
    }
    const { family, options } = this.current();
    const change = () => changeBy(this.current(), request.family, fields);
    const brought = fields.pieces
      ? [`it brings ${counted(fields.pieces.length, "kind")} of piece`]
      : [];
    this.preview.show(
      { ...freshState(request.family), ...(request.family === family && { options }), ...change() },
      [...brought, ...notes].map(sentence),
    );
    if (!lattice) byId("accept").focus({ preventScroll: true });
    byId("accept").onclick = () => {
      this.forget();
      this.update({ ...change(), ...(PUZZLE_CODE.test(source.text) && { verb: "check" }) });
      byId("board").scrollIntoView({ block: "nearest" });
    };
  }
}
