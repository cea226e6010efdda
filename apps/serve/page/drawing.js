// The board on the page: what the tools and keys do to it, and how its cells look.
import { cross, lampsSeen } from "./board.js";
import { byId, inputById, showChoices } from "./dom.js";
import { FAMILIES } from "./families.js";
import { GridEditor } from "./grid.js";
import { blankOf, isWall } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./board.js").Place} Place */

/**
 * @param {State} state
 * @param {string} cell
 * @param {number} lamps That light it.
 * @returns {import("./grid.js").Face}
 */
function faceOf(state, cell, lamps) {
  if (isWall(state.family, cell))
    return {
      text: cell.replace("#", ""),
      look: "wall",
      meaning: cell === "#" ? "wall" : `clue ${cell}`,
    };
  if (cell === "*")
    return {
      text: "",
      look: lamps > 1 && state.family === "akari" ? "clash" : "lamp",
      meaning: "lamp",
    };
  if (cell === ".")
    return { text: "", look: lamps > 0 ? "lit" : "", meaning: lamps > 0 ? "lit" : "open" };
  if (cell === "?") return { text: cell, look: "lit", meaning: "no reading" };
  if (state.family === "lightsout")
    return {
      text: +cell > 1 ? cell : "",
      look: cell === "0" ? "" : "on",
      meaning: `state ${cell}`,
    };
  const excess = +cell - +blankOf(state);
  return { text: cell, look: excess > 0 ? "above" : excess < 0 ? "below" : "", meaning: cell };
}

export class Drawing {
  /**
   * @param {() => State} current
   * @param {(change: Partial<State>, continues?: boolean) => void} update
   */
  constructor(current, update) {
    this.current = current;
    this.update = update;
    this.tool = "";
    this.family = "";
    this.ink = "";
    this.typed = "";
    this.grid = new GridEditor(byId("board"), this.paint.bind(this), this.type.bind(this));
  }

  show() {
    const state = this.current();
    const { cells } = state;
    const { tools, rule, typing } = FAMILIES[state.family];
    if (this.family !== state.family)
      [this.family, this.tool] = [state.family, Object.keys(tools)[0]];
    showChoices("tools", tools, this.tool, (tool) => (this.tool = tool));
    byId("tools").hidden = Object.keys(tools).length === 1;
    byId("rule").textContent = rule;
    const what = byId("tools").hidden ? " walls" : "";
    byId("keys").textContent =
      `Click or drag to draw${what}. Arrows move, Space draws, and Shift with an arrow goes on. ${typing}`;
    inputById("rows").value = `${cells.length}`;
    inputById("columns").value = `${cells[0].length}`;
    byId("board").style.setProperty("--least", state.family === "spray" ? "22px" : "5px");

    const seen = lampsSeen(cells);
    this.grid.show(cells.map((row, r) => row.map((cell, c) => faceOf(state, cell, seen[r][c]))));
    const open = cells.flat().filter((cell) => !isWall(state.family, cell)).length;
    byId("lit").textContent = tools.lamp
      ? `${seen.flat().filter(Boolean).length} of ${open} cells are lit.`
      : "";
  }

  /**
   * A stroke that starts on the tool's own mark erases it.
   * @param {Place[]} places
   * @param {boolean} starts
   */
  paint(places, starts) {
    const state = this.current();
    const cells = structuredClone(state.cells);
    const { sets, sprays = 0 } = FAMILIES[state.family].tools[this.tool];
    const [row, column] = places[0];
    if (sets) {
      if (starts) this.ink = cells[row][column] === sets ? blankOf(state) : sets;
      const spares = (/** @type {string} */ cell) =>
        sets === "*" ? isWall(state.family, cell) : this.ink === blankOf(state) && cell !== sets;
      for (const [r, c] of places) if (!spares(cells[r][c])) cells[r][c] = this.ink;
    } else if (starts && cells[row][column] !== "#") {
      for (const [r, c] of cross(cells, places[0], (cell) => cell === "#"))
        if (cells[r][c] !== "?") cells[r][c] = `${BigInt(cells[r][c]) + BigInt(sprays)}`;
    }
    this.update({ cells }, !starts);
  }

  /**
   * @param {Place} place
   * @param {string} key
   * @param {boolean} continues Whether the last key went to the same cell.
   */
  type([row, column], key, continues) {
    const state = this.current();
    const fits = (/** @type {string} */ text) => FAMILIES[state.family].cell.test(text);
    const before = continues ? this.typed : "";
    if (key === "-" && state.family === "spray") {
      this.typed = key;
      return true;
    }
    const erases = ["Delete", "Backspace", "."].includes(key);
    if (!erases && !fits(key)) return false;
    this.typed = erases ? "" : fits(before + key) ? before + key : key;
    const cells = structuredClone(state.cells);
    cells[row][column] = this.typed || blankOf(state);
    this.update({ cells });
    return true;
  }
}
