// The board on the page: joins its grid to the tools, and marks what an answer points at.
import { placeOf } from "./board.js";
import { byId, showChoices } from "./dom.js";
import { facesOf } from "./faces.js";
import { FAMILIES } from "./families.js";
import { fieldOf, remarkOnField } from "./field.js";
import { GridEditor } from "./grid.js";
import { Lighting } from "./lighting.js";
import { ReadingBox } from "./reading.js";
import { isWall, latticeOf } from "./state.js";
import { afterKey, repainted, STROKES } from "./tools.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./board.js").Place} Place */
/** @typedef {{at: number[], look: string, badge?: string}} Mark */

export class Drawing {
  /**
   * @param {() => State} current
   * @param {import("./state.js").Update} update
   */
  constructor(current, update) {
    this.current = current;
    this.update = update;
    /** @type {Record<string, string | undefined>} By family. */
    this.tools = {};
    /** @type {Mark[]} */
    this.marks = [];
    this.lighting = new Lighting(() => this.show());
    this.stroke = { from: current(), places: /** @type {Place[]} */ ([]) };
    this.gestures = 0;
    this.typed = "";
    this.grid = new GridEditor(byId("board"), this.paint.bind(this), this.type.bind(this));
    byId("board").addEventListener("cursormove", () => this.show());
    this.box = new ReadingBox((text) => this.write(this.grid.cursor, text));
  }

  get tool() {
    const { family } = this.current();
    return this.tools[family] ?? Object.keys(FAMILIES[family].tools)[0];
  }

  /** @param {string} tool */
  take(tool) {
    this.tools[this.current().family] = tool;
    this.show();
  }

  /**
   * Each answer comes with its marks, so this is also the time to try again for the light.
   * @param {Mark[]} marks
   */
  mark(marks) {
    if (!this.lighting.forgetFailure() && marks.length + this.marks.length === 0) return;
    this.marks = marks;
    this.show();
  }

  show() {
    const state = this.current();
    const { tools, rule } = FAMILIES[state.family];
    showChoices("tools", tools, this.tool, (tool) => this.take(tool));
    byId("rule").textContent = rule;
    const { does, hint } = tools[this.tool];
    byId("keys").textContent = `${hint} Arrows move, Space draws, and Shift with an arrow goes on.`;
    // Laying a piece takes a drag, so there a finger draws at once.
    byId("board").classList.toggle("grips", does === "lays");
    byId("touch").hidden = does === "lays";

    const faces = facesOf(state, this.lighting.of(state));
    byId("lit").textContent = tools.lamp
      ? this.lighting.remarkOn(state, faces)
      : remarkOnField(state);
    const isEditing = does === "selects";
    byId("reading-field").hidden = !isEditing;
    const chosen = isEditing ? [{ at: this.grid.cursor, look: "chosen" }] : [];
    for (const { at, look, badge } of /** @type {Mark[]} */ ([...this.marks, ...chosen])) {
      const [r, c] = placeOf(state, at) ?? [];
      if (r === undefined || c === undefined) continue;
      const face = faces[r][c];
      faces[r][c] = { ...face, look: `${face.look} ${look}`, badge: badge ?? face.badge };
    }
    this.grid.show(faces, latticeOf(state), state.layers);
    const [row, column] = this.grid.cursor;
    this.box.show(this.grid.cursor, faces[row][column].text);
  }

  /**
   * @param {Place[]} places
   * @param {boolean} starts
   */
  paint(places, starts) {
    if (starts) {
      this.stroke = { from: this.current(), places: [] };
      ++this.gestures;
    }
    const { from, places: all } = this.stroke;
    all.push(...places);
    const { does, value = "" } = FAMILIES[from.family].tools[this.tool];
    this.update(STROKES[does](from, all, value), `gesture ${this.gestures}`);
  }

  /**
   * @param {Place} place
   * @param {string} key
   * @param {boolean} continues Whether the last key went to the same cell.
   */
  type(place, key, continues) {
    const state = this.current();
    const { family } = state;
    const { does, value } = FAMILIES[family].tools[this.tool];
    const [row, column] = place;
    const isCorrection = key === "Backspace" && family === "spray";
    const before = continues ? this.typed : isCorrection ? fieldOf(state)[row][column] : "";
    const text = afterKey(state, before, key);
    if (text === undefined || (family === "spray" && does !== "selects")) return false;
    // One who places lamps is playing, and a slip must not change the puzzle.
    if (family === "akari" && value === "*" && isWall(family, state.cells[row][column]))
      return true;
    if (!continues) ++this.gestures;
    this.typed = text;
    const isRefused = family === "array" && !FAMILIES.array.cell.test(text);
    this.write(place, isRefused ? "." : text);
    if (isRefused) byId("slip").textContent = "Only the values 0 to 9 can be given to a cell.";
    return true;
  }

  /** @type {(place: Place, text: string) => void} */
  write(place, text) {
    const state = this.current();
    const { cell, tools } = FAMILIES[state.family];
    if (!cell.test(text)) return;
    const isSingle = Object.values(tools).some(
      ({ does, value }) => does === "moves" && value === text,
    );
    this.update(
      isSingle ? STROKES.moves(state, [place], text) : repainted(state, [place], () => text),
      `gesture ${this.gestures}`,
    );
  }
}
