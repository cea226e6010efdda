// A board as the text that gridtally reads.
import { linesOf } from "./board.js";
import { fieldOf } from "./field.js";

/**
 * Whether a grid with numbers could be read as a size, as labels or as a list of places.
 * @param {import("./board.js").Cells} cells
 */
function hasOtherMeanings(cells) {
  const countsUp = (/** @type {string[]} */ edge) =>
    +edge[edge.length - 1] - +edge[edge.length - 2] === 1;
  const isNarrow = cells[0].length <= 3 && cells.flat().some((cell) => /\d/.test(cell));
  return isNarrow || countsUp(cells[0]) || countsUp(cells.map((row) => row[0]));
}

/** @param {import("./state.js").State} state */
export function textOf(state) {
  const { family, options, layers } = state;
  const cells = family === "spray" ? fieldOf(state) : state.cells;
  // With more than 10 states, 12 could be one cell.
  const isSpaced =
    family === "spray" ||
    !/^(\d|10)?$/.test(options.states ?? "") ||
    cells.flat().some((cell) => cell.length > 1);
  const lines = linesOf({ cells, layers }, isSpaced ? " " : "");
  const size = `${cells.length}x${cells[0].length + layers - 1}`;
  if ((isSpaced || family === "array") && hasOtherMeanings(cells)) lines.unshift(size);
  return `${lines.join("\n")}\n`;
}
