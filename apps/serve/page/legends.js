// What is printed on the cells of a puzzle's board.

const MONTHS = ["Jan Feb Mar Apr May Jun", "Jul Aug Sep Oct Nov Dec"].map((row) => row.split(" "));

/** @type {Record<string, (row: number, column: number) => string | undefined>} By name. */
export const LEGENDS = {
  calendar(row, column) {
    const day = (row - MONTHS.length) * 7 + column + 1;
    if (row < MONTHS.length) return MONTHS[row][column];
    return column < 7 && day <= 31 ? `${day}` : undefined;
  },
};
