// A board is rows of cells, each spelled as in the text formats: ".", "#", "*", "?" or a number.

/** @typedef {string[][]} Cells */
/** @typedef {[number, number]} Place */

export const LONGEST_SIDE = 100;

/**
 * @param {Cells} cells
 * @param {number} rows
 * @param {number} columns
 * @param {string} blank
 */
export function resized(cells, rows, columns, blank) {
  return Array.from({ length: rows }, (_, r) =>
    Array.from({ length: columns }, (_, c) => cells[r]?.[c] ?? blank),
  );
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
 * For each cell, the number of lamps that light it.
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
