// A grid of cells on the page.
import { changes, element } from "./dom.js";
import { extentOf } from "./lattice.js";

/**
 * @typedef {object} Face
 * @property {string} text
 * @property {string} look
 * @property {string} meaning
 * @property {string} [badge]
 * @property {boolean} [isLabel] The text shrinks with the cell, which need not grow to hold it.
 */

/** @type {(faces: Face[]) => number} */
const longestText = (faces) => faces.reduce((most, { text }) => Math.max(most, text.length), 0);

export class GridView {
  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.holder = holder;
    /** @type {HTMLElement[][]} */
    this.cells = [];
    this.legible = 0;
  }

  /**
   * @param {Face[][]} faces
   * @param {string} lattice
   * @param {number} layers
   */
  show(faces, lattice, layers) {
    const [rows, width] = [faces.length, faces[0].length];
    const columns = width / layers;
    if (changes(this.holder, `${lattice} ${rows} ${columns} ${layers}`))
      this.build(rows, columns, layers, lattice);
    this.holder.style.setProperty("--letters", `${longestText(faces.flat())}`);
    this.legible = longestText(faces.flat().filter(({ isLabel }) => !isLabel));
    this.fit();
    for (const [r, row] of faces.entries())
      for (const [c, { text, look, meaning, badge = "" }] of row.entries()) {
        const cell = this.cells[r][c];
        const layer = layers > 1 ? `, layer ${Math.floor(c / columns) + 1}` : "";
        const ariaLabel = `row ${r + 1}, column ${(c % columns) + 1}${layer}: ${meaning}`;
        if (cell.className === look && cell.ariaLabel === ariaLabel && cell.dataset.badge === badge)
          continue;
        Object.assign(cell, { className: look, textContent: text, ariaLabel });
        cell.dataset.badge = badge;
      }
  }

  /** @type {(rows: number, columns: number, layers: number, lattice: string) => void} */
  build(rows, columns, layers, lattice) {
    this.cells = Array.from({ length: rows }, (_, r) =>
      Array.from({ length: columns * layers }, (_, c) => {
        const cell = element("div", { role: "gridcell" });
        cell.toggleAttribute("data-down", lattice === "triangle" && (r + c) % 2 === 1);
        cell.toggleAttribute("data-new-layer", c > 0 && c % columns === 0);
        return cell;
      }),
    );
    const lines = this.cells.map((row) => element("div", { role: "row" }, ...row));
    for (const [r, line] of lines.entries()) line.style.setProperty("--row", `${r}`);
    this.holder.replaceChildren(...lines);
    this.holder.dataset.lattice = lattice;
    const [width, height] = extentOf(lattice, { rows, columns, layers });
    this.holder.style.setProperty("--width", `${width}`);
    this.holder.style.setProperty("--height", `${height}`);
  }

  /** Makes room in the cells for their numbers. */
  fit() {
    this.holder.style.setProperty("--legible", `${this.legible}`);
  }
}
