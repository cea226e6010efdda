// A small grid on which to draw a piece of one's own.
import { boardOf, coordinatesOf, drawingOf } from "./board.js";
import { byId } from "./dom.js";
import { GridEditor } from "./grid.js";

/** @type {Record<string, import("./board.js").Size>} */
const SIZES = {
  square: { rows: 5, columns: 5, layers: 1 },
  triangle: { rows: 4, columns: 9, layers: 1 },
  hex: { rows: 5, columns: 5, layers: 1 },
  cube: { rows: 3, columns: 3, layers: 3 },
};

export class Sketch {
  constructor() {
    this.lattice = "";
    this.board = boardOf(SIZES.square, () => ".");
    let ink = "#";
    this.grid = new GridEditor(byId("sketch"), (places, starts) => {
      const { cells } = this.board;
      if (starts) ink = cells[places[0][0]][places[0][1]] === "#" ? "." : "#";
      for (const [r, c] of places) cells[r][c] = ink;
      this.show(this.lattice);
    });
  }

  /** @param {string} lattice */
  show(lattice) {
    if (lattice !== this.lattice) this.board = boardOf(SIZES[lattice], () => ".");
    this.lattice = lattice;
    const face = (/** @type {string} */ cell) =>
      cell === "#"
        ? { text: "", look: "piece piece-0", meaning: "filled" }
        : { text: "", look: "", meaning: "empty" };
    this.grid.show(
      this.board.cells.map((row) => row.map(face)),
      lattice,
      this.board.layers,
    );
  }

  /** Wipes the grid, and gives its drawing, such as "##/#.". That is empty if nothing is drawn. */
  take() {
    const { board, lattice } = this;
    const filled = board.cells.flatMap((row, r) =>
      row.flatMap((cell, c) => (cell === "#" ? [coordinatesOf(board, [r, c])] : [])),
    );
    this.board = boardOf(SIZES[lattice], () => ".");
    this.show(lattice);
    return filled.length > 0 ? drawingOf(lattice, filled) : "";
  }
}
