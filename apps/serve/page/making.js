// The buttons that replace a board, clear it or save it.
import { boardIn, linesOf, sizeOf } from "./board.js";
import { byId, changes, element, inputById } from "./dom.js";
import { copy, download, imageOf } from "./download.js";
import { FAMILIES } from "./families.js";
import { Errand } from "./server.js";
import { NOTHING_ON_IT } from "./state.js";
import { TABLE } from "./table.js";
import { textOf } from "./text.js";
import { sentence } from "./trouble.js";

/** @typedef {import("./state.js").State} State */

const WALL_PERCENT = "12.5";

/** @type {(state: State, change: (cell: string) => string) => Partial<State>} */
const everyCell = ({ cells }, change) => ({ cells: cells.map((row) => row.map(change)) });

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
    this.errand = new Errand(byId("making"), () => byId("actions").querySelector("button"));
    byId("difficulty").append(
      ...TABLE.akari.generate.difficulty.choices.map((name) => new Option(name)),
    );
    byId("copy-board").onclick = () => copy(textOf(desk.state), byId("board-copied"));
    byId("save-board").onclick = () =>
      download(`gridtally-${desk.state.family}-board.txt`, new Blob([textOf(desk.state)]));
  }

  /** @returns {Record<string, [string, () => unknown]>} By id: a label and an action. */
  actions() {
    /** @type {(change: (cell: string) => string, more?: Partial<State>) => () => void} */
    const repaint = (change, more) => () =>
      this.update({ ...everyCell(this.desk.state, change), ...more });
    const { family } = this.desk.state;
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
      spray: ["Forget typed readings", repaint((cell) => cell.replace(/-?\d+/, "") || blank)],
      path: ["Take the marks off", repaint((cell) => (cell === "#" ? cell : blank))],
      array: ["Free all values", repaint((cell) => (cell === "#" ? cell : blank))],
    };
    return {
      random: ["Random walls", () => this.randomWalls()],
      restart: restarts[family],
      ...clear,
    };
  }

  show() {
    const { family } = this.desk.state;
    byId("difficulty").hidden = family !== "akari";
    byId("board-copied").textContent = "";
    const what = family === "spray" ? "field" : "board";
    byId("copy-board").textContent = `Copy the ${what}`;
    byId("save-board").textContent = `Download the ${what}`;
    if (!changes(byId("actions"), family)) return;
    this.errand.stop();
    const buttons = Object.entries(this.actions()).map(([id, [label, onclick]]) =>
      element("button", { id, onclick }, label),
    );
    byId("actions").replaceChildren(...buttons);
  }

  /**
   * Nothing if it fails, which is then said below the board.
   * @param {import("./request.js").Request} request
   */
  async replyTo(request) {
    byId("board-error").textContent = "";
    const reply = await this.errand.run(request);
    if (!reply?.error) return reply;
    byId("board-error").textContent = sentence(reply.error);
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
    if (!reply?.fields) return;
    const { state } = this.desk;
    // The ends of a path stay where they are.
    const cells = boardIn(reply.fields.board).cells.map((row, r) =>
      row.map((cell, c) => (/[SE]/.test(state.cells[r]?.[c] ?? "") ? state.cells[r][c] : cell)),
    );
    this.update({ cells, layers, laid: [], legend: "", before: [] });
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
}
