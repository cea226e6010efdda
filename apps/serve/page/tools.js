// What a stroke of each tool, or a key, does to the state.
import { coordinatesOf } from "./board.js";
import { FAMILIES } from "./families.js";
import { isHidden, planWith } from "./field.js";
import { isWall, laidOnBoard } from "./state.js";
import { TABLE } from "./table.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./board.js").Place} Place */

/**
 * From the state before a stroke, and all its places so far.
 * @typedef {(state: State, places: Place[], value: string) => Partial<State>} Stroke
 */

/** @type {(state: State, places: Place[], change: (cell: string) => string) => Partial<State>} */
export function repainted({ cells }, places, change) {
  const copy = cells.map((row) => [...row]);
  for (const [r, c] of places) copy[r][c] = change(cells[r][c]);
  return { cells: copy };
}

/** @type {(state: State) => number} */
export const statesOf = ({ options }) => Math.max(2, Math.trunc(+options.states) || 2);

/** @type {(state: State) => number[][]} */
const rangesOf = ({ options: { values = TABLE.array.count.values.default } }) =>
  values.split(",").map((range) => range.split("..").map(Number));

/**
 * The values of an array that a cell can be given. They are the digits among them.
 * @param {State} state
 */
function digitsOf(state) {
  const ranges = rangesOf(state);
  return [..."0123456789"].filter((digit) =>
    ranges.some(([first, last = first]) => first <= +digit && +digit <= last),
  );
}

/**
 * The cells of those places that are open and under no piece, each once.
 * @type {(state: State, places: Place[]) => number[][]}
 */
function freeAmong(state, places) {
  const taken = new Set(laidOnBoard(state).flat().map(String));
  const open = places.filter(([r, c]) => state.cells[r][c] !== "#");
  const keys = new Set(open.map((place) => `${coordinatesOf(state, place)}`));
  return [...keys].filter((key) => !taken.has(key)).map((key) => key.split(",").map(Number));
}

/**
 * The layers of a solid only seem to touch. So a stroke that ends in another layer means its two
 * ends, and not the cells on the way.
 * @type {(state: State, places: Place[]) => Place[]}
 */
function meantOf(state, places) {
  const layerOf = (/** @type {Place} */ place) => coordinatesOf(state, place)[2];
  const [first, last] = [places[0], places[places.length - 1]];
  return layerOf(first) === layerOf(last)
    ? places.filter((place) => layerOf(place) === layerOf(first))
    : [first, last];
}

/**
 * A piece that a resize has cut off can come back, unless this one takes its place.
 * @type {(laid: number[][][], piece: number[][]) => Partial<State>}
 */
function withPiece(laid, piece) {
  const keys = piece.map(String);
  const others = laid.filter((other) => !other.some((cell) => keys.includes(`${cell}`)));
  return { laid: piece.length > 0 ? [...others, piece] : others };
}

/** @type {Record<import("./families.js").Tool["does"], Stroke>} */
export const STROKES = {
  // A stroke that starts on the tool's own mark erases it.
  sets(state, places, mark) {
    const [row, column] = places[0];
    if (state.cells[row][column] === mark)
      return repainted(state, places, (cell) =>
        cell === mark ? FAMILIES[state.family].blank : cell,
      );
    return repainted(state, places, (cell) =>
      mark === "*" && isWall(state.family, cell) ? cell : mark,
    );
  },

  // There is one such mark at most, and it follows the stroke.
  moves(state, places, mark) {
    const [row, column] = places.findLast(([r, c]) => state.cells[r][c] !== "#") ?? [];
    if (row === undefined || column === undefined) return { cells: state.cells };
    const cells = state.cells.map((line) => line.map((cell) => (cell === mark ? "." : cell)));
    if (state.cells[row][column] !== mark) cells[row][column] = mark;
    return { cells };
  },

  // A reading that was typed stays behind its "?".
  hides(state, places) {
    const [row, column] = places[0];
    const shows = isHidden(state.cells[row][column]);
    return repainted(state, places, (cell) => {
      if (cell === "#" || isHidden(cell) !== shows) return cell;
      return shows ? cell.slice(1) || "." : `?${cell.replace(".", "")}`;
    });
  },

  cycles(state, places) {
    const [row, column] = places[0];
    const digits = digitsOf(state);
    const next = digits[digits.indexOf(state.cells[row][column]) + 1] ?? ".";
    return repainted(state, places, (cell) => (cell === "#" ? cell : next));
  },

  switches(state, places) {
    const [row, column] = places[0];
    const next = `${((+state.cells[row][column] || 0) + 1) % statesOf(state)}`;
    return repainted(state, places, (cell) => (cell === "#" ? cell : next));
  },

  sprays(state, [[row, column]], strength) {
    return state.cells[row][column] === "#"
      ? {}
      : { plan: planWith(state, [row, column], +strength) };
  },

  lays(state, places) {
    const key = `${coordinatesOf(state, places[0])}`;
    const lifted = laidOnBoard(state).find((piece) => piece.map(String).includes(key));
    if (lifted) return { laid: state.laid.filter((piece) => piece !== lifted) };
    return withPiece(state.laid, freeAmong(state, meantOf(state, places)));
  },

  // A stroke that starts on the last piece, and stays on it, takes its cells off.
  extends(state, places) {
    const last = laidOnBoard(state).at(-1) ?? [];
    const meant = meantOf(state, places);
    const keys = meant.map((place) => `${coordinatesOf(state, place)}`);
    const isOnIt = keys.every((key) => last.map(String).includes(key));
    const others = state.laid.filter((piece) => piece !== last);
    if (isOnIt)
      return withPiece(
        others,
        last.filter((cell) => !keys.includes(`${cell}`)),
      );
    return withPiece(others, [...last, ...freeAmong(state, meant)]);
  },

  selects: () => ({}),
};

/**
 * What a cell's text is after a key. It may be a lone minus, which is not yet a cell. Nothing if
 * the key means nothing here.
 * @param {State} state
 * @param {string} before The keys that went to this cell just now.
 * @param {string} key
 */
export function afterKey(state, before, key) {
  const { family } = state;
  const { cell, blank } = FAMILIES[family];
  if (key === "Backspace" && before.length > 1) return before.slice(0, -1);
  if (["Delete", "Backspace", "."].includes(key)) return blank;
  if (key === "-" && family === "spray") return key;
  if (family === "array" && /^[-\d]$/.test(key)) {
    // A value of several characters is gathered, so that it can be refused as a whole.
    const mayBeValue =
      before.startsWith("-") || +(before + key) <= Math.max(...rangesOf(state).flat());
    return key !== "-" && mayBeValue ? `${+(before + key)}` : key;
  }
  if (!cell.test(key)) return undefined;
  const goesOn =
    family === "spray" || (family === "lightsout" && +(before + key) < statesOf(state));
  return goesOn && before !== "?" && cell.test(before + key) ? before + key : key;
}
