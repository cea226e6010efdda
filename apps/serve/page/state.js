// All that the page shows of one family.
import { boardIn, boardOf, placeOf } from "./board.js";
import { FAMILIES } from "./families.js";

/**
 * @typedef {object} State
 * @property {string} family
 * @property {string} verb
 * @property {import("./board.js").Cells} cells In a field, "." is a reading that the plan gives, and
 *   "?31" is one that was typed and is hidden.
 * @property {number} layers
 * @property {Record<string, string>} options Those that are not at their default.
 * @property {number[][][]} laid Pieces, each by the row, column and layer of its cells.
 * @property {number[][]} plan Sprayers, each by its row, column and strength.
 * @property {string} legend The name of what is printed on the cells, if anything is.
 * @property {import("./board.js").Board[]} before The board at earlier sizes, the latest first, so
 *   that what a resize cuts off can come back.
 *
 * @typedef {(change: Partial<State>, step?: string) => void} Update Changes that follow each other
 *   under the same `step` are undone together.
 */

/**
 * @param {string} family
 * @returns {State}
 */
export function freshState(family) {
  const { questions, blank, side = 8, start } = FAMILIES[family];
  return {
    family,
    verb: Object.keys(questions)[0],
    ...(start?.board
      ? boardIn(start.board.split("/"))
      : boardOf({ rows: side, columns: side, layers: 1 }, () => blank)),
    options: { ...start?.options },
    ...NOTHING_ON_IT,
  };
}

/** What goes when a board is replaced. */
export const NOTHING_ON_IT = { laid: [], plan: [], legend: "", before: [] };

/** @type {(state: State) => string} */
export const latticeOf = ({ options }) => options.lattice || "square";

/** @type {(family: string, cell: string) => boolean} */
export const isWall = (family, cell) => cell === "#" || (family === "akari" && /\d/.test(cell));

/**
 * Those that a resize has not cut off.
 * @param {State} state
 */
export const laidOnBoard = (state) =>
  state.laid.filter((piece) => piece.every((cell) => placeOf(state, cell)));

/**
 * Those that are neither cut off nor under a wall.
 * @param {State} state
 */
export const sprayersOnBoard = ({ plan, cells }) =>
  plan.filter(([row, column]) => (cells[row]?.[column] ?? "#") !== "#");

/** @type {(state: State, name: string, value: string) => Partial<State>} */
export const withOption = ({ options }, name, value) => ({
  options: { ...options, [name]: value },
});
