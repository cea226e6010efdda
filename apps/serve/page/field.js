// The field that a plan of sprayers leaves.
import { cross } from "./board.js";
import { sprayersOnBoard } from "./state.js";

/** @typedef {import("./state.js").State} State */

/**
 * Nothing unless it is in plain digits.
 * @param {State} state
 */
export function baseOf({ options: { base = "0" } }) {
  return /^[-+]?\d+$/.test(base) ? BigInt(base) : undefined;
}

/** @param {string} cell */
export const isHidden = (cell) => cell.startsWith("?");

/**
 * A reading that was typed or pasted stays as it is.
 * @param {State} state
 */
export function fieldOf(state) {
  const { cells } = state;
  const sums = cells.map((row) => row.map(() => baseOf(state) ?? 0n));
  for (const [row, column, strength] of sprayersOnBoard(state))
    for (const [r, c] of cross(cells, [row, column], (cell) => cell === "#"))
      sums[r][c] += BigInt(strength);
  return cells.map((row, r) =>
    row.map((cell, c) => (cell === "." ? `${sums[r][c]}` : isHidden(cell) ? "?" : cell)),
  );
}

/**
 * A click adds to a sprayer's strength, or starts it at the nearest one allowed. Past the strengths allowed, it takes the sprayer away.
 * @param {State} state
 * @param {import("./board.js").Place} place
 * @param {number} more
 */
export function planWith({ plan, options }, [row, column], more) {
  const [, lowest, highest] = /^(-?\d+)\.\.(-?\d+)$/.exec(options.range ?? "") ?? ["", -1, 1];
  const isHere = (/** @type {number[]} */ [r, c]) => r === row && c === column;
  const present = plan.find(isHere)?.[2];
  const first = more > 0 ? Math.max(more, +lowest) : Math.min(more, +highest);
  const strength = present === undefined ? first : present + more;
  const stays = strength !== 0 && strength >= +lowest && strength <= +highest;
  return [...plan.filter((each) => !isHere(each)), ...(stays ? [[row, column, strength]] : [])];
}

/**
 * Says why, if the field does not follow the sprayers.
 * @param {State} state
 */
export function remarkOnField(state) {
  const isTyped = state.cells.flat().some((cell) => /^-?\d/.test(cell));
  return state.family === "spray" && isTyped && sprayersOnBoard(state).length > 0
    ? "Bold readings were typed or pasted, and sprayers leave them alone. “Forget typed readings” frees them."
    : "";
}
