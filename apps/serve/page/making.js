// The buttons that replace a board or clear it, and pasting.
import { boardIn, linesOf, sizeOf } from "./board.js";
import { byId, changes, element, inputById } from "./dom.js";
import { download, imageOf } from "./download.js";
import { FAMILIES } from "./families.js";
import { Errand } from "./server.js";
import { onLattice } from "./shaping.js";
import { latticeOf, NOTHING_ON_IT } from "./state.js";
import { TABLE } from "./table.js";
import { sentence } from "./trouble.js";

/** @typedef {import("./state.js").State} State */

const PUZZLE_CODE = /^\s*(https?:|(www\.)?(puzz\.link|pzv\.jp)|pzprv3|\d+x\d+\w*:)/i;
const WALL_PERCENT = "12.5";

/** @type {(state: State, change: (cell: string) => string) => Partial<State>} */
const everyCell = ({ cells }, change) => ({ cells: cells.map((row) => row.map(change)) });

/**
 * The lattice that a pasted text is read on. A shape may imply its own.
 * @type {(input: string, present: string) => string}
 */
function latticeFor(input, present) {
  if (/^\s*aztec:/i.test(input)) return "square";
  if (/^\s*\d+x\d+x\d+\s*$/i.test(input) || /^[.#* ]+\|/.test(input)) return "cube";
  if (/^\s*(hexagon|triangle):/i.test(input)) return present === "hex" ? "hex" : "triangle";
  return present;
}

export class Making {
  /**
   * @param {import("./desk.js").Desk} desk
   * @param {import("./state.js").Update} update
   * @param {(tool: string) => void} takeTool
   */
  constructor(desk, update, takeTool) {
    this.desk = desk;
    this.update = update;
    this.takeTool = takeTool;
    this.errand = new Errand(byId("making"));
    byId("difficulty").append(
      ...TABLE.akari.generate.difficulty.choices.map((name) => new Option(name)),
    );
    byId("load").onclick = () => this.paste(inputById("pasted").value);
  }

  /** @returns {Record<string, [string, () => unknown]>} By id: a label and an action. */
  actions() {
    /** @type {(change: (cell: string) => string, more?: Partial<State>) => () => void} */
    const repaint = (change, more) => () =>
      this.update({ ...everyCell(this.desk.state, change), ...more });
    const { family } = this.desk;
    const { blank } = FAMILIES[family];
    /** @type {Record<string, [string, () => unknown]>} */
    const clear = { clear: ["Clear all", repaint(() => blank, NOTHING_ON_IT)] };
    const withoutLamps = repaint((cell) => (cell === "*" ? "." : cell));
    if (family === "akari")
      return {
        random: ["New puzzle", () => this.newPuzzle()],
        restart: ["Start again", withoutLamps],
        "save-blank": ["Download the blank puzzle", () => this.saveBlank()],
        ...clear,
      };
    if (family === "lightsout")
      return {
        "all-off": ["All off", repaint((cell) => (cell === "#" ? cell : "0"))],
        "all-on": ["All on", repaint((cell) => (cell === "#" ? cell : "1"))],
        ...clear,
      };
    /** @type {Record<string, [string, () => unknown]>} */
    const restarts = {
      tile: ["Lift all pieces", () => this.update({ laid: [] })],
      light: ["Take the lamps off", withoutLamps],
      spray: ["Forget typed readings", repaint((cell) => (/\d/.test(cell) ? blank : cell))],
    };
    return {
      random: ["Random walls", () => this.randomWalls()],
      restart: restarts[family],
      ...clear,
    };
  }

  show() {
    const { family } = this.desk;
    byId("difficulty").hidden = family !== "akari";
    byId("open-cells-field").hidden = !FAMILIES[family].lattices && family !== "akari";
    if (!changes(byId("actions"), family)) return;
    this.errand.stop();
    const buttons = Object.entries(this.actions()).map(([id, [label, onclick]]) =>
      element("button", { id, onclick }, label),
    );
    byId("actions").replaceChildren(...buttons);
  }

  /**
   * Nothing if it fails, which is then said in the element `complaint`.
   * @param {import("./request.js").Request} request
   */
  async replyTo(request, complaint = "board-error") {
    byId(complaint).textContent = "";
    const reply = await this.errand.run(request);
    if (!reply?.error) return reply;
    byId(complaint).textContent = sentence(reply.error);
    return undefined;
  }

  get shape() {
    const { cells } = this.desk.state;
    return `${cells.length}x${cells[0].length}`;
  }

  async randomWalls() {
    const { layers } = sizeOf(this.desk.state);
    const reply = await this.replyTo({
      family: "board",
      verb: "random",
      input: this.shape,
      options: { walls: WALL_PERCENT },
    });
    if (reply?.fields)
      this.update({ cells: boardIn(reply.fields.board).cells, layers, laid: [], before: [] });
  }

  async newPuzzle() {
    const options = { difficulty: inputById("difficulty").value };
    const reply = await this.replyTo({
      family: "akari",
      verb: "generate",
      input: this.shape,
      options,
    });
    if (!reply?.fields) return;
    this.update({ ...boardIn(reply.fields.board), ...NOTHING_ON_IT, verb: "check" });
    this.takeTool("lamp");
  }

  async saveBlank() {
    const input = linesOf(this.desk.state).join("\n").replaceAll("*", ".");
    const reply = await this.replyTo({ family: "akari", verb: "paste", input });
    if (reply?.svg) download("gridtally-akari-puzzle.svg", imageOf(reply.svg));
  }

  /** @param {string} input */
  async paste(input) {
    const { state } = this.desk;
    const isCode = PUZZLE_CODE.test(input);
    const family = isCode ? "akari" : state.family;
    const hasLattices = Boolean(FAMILIES[family].lattices);
    const lattice = hasLattices ? latticeFor(input, latticeOf(state)) : "square";
    const given = {
      ...(hasLattices && { lattice, cells: inputById("open-cells").value }),
      ...(family === "akari" && !isCode && { cells: inputById("open-cells").value }),
      ...(family === "lightsout" && { states: state.options.states }),
    };
    const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value));
    const reply = await this.replyTo({ family, verb: "paste", input, options }, "paste-error");
    if (!reply?.fields) return this.pointAtMistake(input);
    const board = boardIn(reply.fields.cells);
    // A shape has only open cells, and in Lights Out those are on.
    if (family === "lightsout")
      board.cells = board.cells.map((row) => row.map((cell) => (cell === "." ? "1" : cell)));
    this.update({
      family,
      ...board,
      ...NOTHING_ON_IT,
      ...(hasLattices && onLattice(state, lattice)),
      ...(isCode && { verb: "check" }),
    });
  }

  /**
   * Shows the text in the box, with the character that the complaint names selected.
   * @param {string} input
   */
  pointAtMistake(input) {
    const complaint = byId("paste-error").textContent;
    if (!complaint) return;
    const box = inputById("pasted");
    box.value = input;
    byId("paste").toggleAttribute("open", true);
    byId("paste-error").scrollIntoView({ block: "center" });
    const [, line, column] = /line (\d+)(?:, column (\d+))?/i.exec(complaint) ?? [];
    if (!line) return;
    const lines = box.value.split("\n");
    const start = lines.slice(0, +line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const end = column ? start + +column : start + (lines[+line - 1]?.length ?? 0);
    box.focus();
    box.setSelectionRange(column ? end - 1 : start, end);
  }
}
