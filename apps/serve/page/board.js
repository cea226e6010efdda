// A board is rows of cells, each spelled as in the text formats: ".", "#", "*", "?" or a number.
// The layers of a solid stand side by side, with nothing between them.

/** @typedef {string[][]} Cells */
/** @typedef {[number, number]} Place */
/** @typedef {{rows: number, columns: number, layers: number}} Size */
/** @typedef {{cells: Cells, layers: number}} Board */

export const LONGEST_SIDE = 100;

/** @type {(board: Board) => Size} */
export const sizeOf = ({ cells, layers }) => ({
  rows: cells.length,
  columns: cells[0].length / layers,
  layers,
});

/** @type {(size: Size, cellAt: (row: number, column: number, layer: number) => string) => Board} */
export function boardOf({ rows, columns, layers }, cellAt) {
  const cells = Array.from({ length: rows }, (_, r) =>
    Array.from({ length: columns * layers }, (_, c) =>
      cellAt(r, c % columns, Math.floor(c / columns)),
    ),
  );
  return { cells, layers };
}

/**
 * Each cell comes from the first of these boards that reaches it.
 * @param {Board[]} boards
 * @param {Size} size
 * @param {string} blank
 */
export function resized(boards, size, blank) {
  return boardOf(size, (r, c, layer) => {
    for (const board of boards) {
      const { rows, columns, layers } = sizeOf(board);
      if (r < rows && c < columns && layer < layers) return board.cells[r][layer * columns + c];
    }
    return blank;
  });
}

/**
 * From rows that may have "|" between layers.
 * @param {Iterable<string>[]} rows
 * @returns {Board}
 */
export function boardIn(rows) {
  const all = rows.map((row) => [...row]);
  return {
    cells: all.map((row) => row.filter((cell) => cell !== "|")),
    layers: all[0].filter((cell) => cell === "|").length + 1,
  };
}

/**
 * The reverse, with `separator` between the cells of a layer.
 * @param {Board} board
 */
export function linesOf(board, separator = "") {
  const { columns, layers } = sizeOf(board);
  return board.cells.map((row) =>
    Array.from({ length: layers }, (_, layer) =>
      row.slice(layer * columns, (layer + 1) * columns).join(separator),
    ).join("|"),
  );
}

/**
 * The row, the column and the layer.
 * @type {(board: Board, place: Place) => number[]}
 */
export function coordinatesOf(board, [row, column]) {
  const { columns } = sizeOf(board);
  return [row, column % columns, Math.floor(column / columns)];
}

/**
 * A piece's drawing, such as "##/#.", from the row, column and layer of its cells.
 * @type {(lattice: string, filled: number[][]) => string}
 */
export function drawingOf(lattice, filled) {
  const along = [0, 1, 2].map((axis) => filled.map((cell) => cell[axis]));
  const least = along.map((places) => Math.min(...places));
  // A move by an odd number of cells would turn the triangles over.
  if (lattice === "triangle") least[1] -= (least[0] + least[1]) % 2;
  const [rows, columns, layers] = along.map(
    (places, axis) => Math.max(...places) - least[axis] + 1,
  );
  const keys = new Set(filled.map((cell) => `${cell.map((place, axis) => place - least[axis])}`));
  return linesOf(
    boardOf({ rows, columns, layers }, (...cell) => (keys.has(`${cell}`) ? "#" : ".")),
  ).join("/");
}

/** @type {(board: Board, coordinates: number[]) => Place | undefined} */
export function placeOf(board, [row, column, layer = 0]) {
  const { rows, columns, layers } = sizeOf(board);
  const isWithin = row < rows && column < columns && layer < layers;
  return isWithin ? [row, layer * columns + column] : undefined;
}

/**
 * The cell, and its row and column up to a wall.
 * @param {Cells} cells
 * @param {Place} place
 * @param {(cell: string) => boolean} isWall
 */
export function cross(cells, [row, column], isWall) {
  /** @type {Place[]} */
  const places = [[row, column]];
  for (const [down, right] of [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ])
    for (
      let r = row + down, c = column + right;
      !isWall(cells[r]?.[c] ?? "#");
      r += down, c += right
    )
      places.push([r, c]);
  return places;
}

/**
 * For each cell, the number of lamps that light it along rows and columns.
 * @param {Cells} cells
 */
export function lampsSeen(cells) {
  const seen = cells.map((row) => row.map(() => 0));
  const stopsLight = (/** @type {string} */ cell) => cell !== "." && cell !== "*";
  for (const [row, line] of cells.entries())
    for (const [column, cell] of line.entries())
      if (cell === "*") for (const [r, c] of cross(cells, [row, column], stopsLight)) ++seen[r][c];
  return seen;
}
