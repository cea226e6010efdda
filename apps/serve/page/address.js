// A state's spelling in the address. The size comes first and the board last, so that an address
// that was cut short is known to be.
import { boardIn, boardOf, linesOf, LONGEST_SIDE, sizeOf } from "./board.js";
import { FAMILIES } from "./families.js";
import { LEGENDS } from "./legends.js";
import { optionsOf, rowOf } from "./offered.js";
import { freshState, laidOnBoard, latticeOf, sprayersOnBoard } from "./state.js";

/** @typedef {import("./state.js").State} State */

const OWN_NAMES = ["size", "ask", "board", "laid", "plan", "drawn", "legend"];

/**
 * An address of version 0.1.0 may hold these from another question, which that version passed over.
 * @type {Record<string, string | undefined>}
 */
const ONCE_IGNORED = { "light.count": "lamps", "light.min": "apart", "tile.find": "seed" };

/** @type {(text: string) => string} */
const spelled = (text) => text.replaceAll("#", "x").replaceAll("?", "u").replaceAll("|", "l");

/** @type {(text: string) => string} */
const read = (text) => text.replaceAll("x", "#").replaceAll("u", "?").replaceAll("l", "|");

/** @type {(lists: number[][]) => string} */
const spelledLists = (lists) => lists.map((list) => list.join(".")).join("_");

/** @param {State} state */
export function addressOf(state) {
  const { family, verb, cells, options } = state;
  const isSpaced = cells.flat().some((cell) => cell.length > 1);
  const lines = linesOf(state, isSpaced ? "_" : "").map((line) => (isSpaced ? `${line}_` : line));
  const plan = sprayersOnBoard(state);
  const parts = [
    `size=${Object.values(sizeOf(state)).join("x")}`,
    `ask=${family}.${verb}`,
    `${new URLSearchParams(options)}`,
    ...laidOnBoard(state).map((piece) => `laid=${spelledLists(piece)}`),
    plan.length > 0 && `plan=${spelledLists(plan)}`,
    state.legend && `legend=${state.legend}`,
    `board=${spelled(lines.join("/"))}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

/** @type {(isSo: unknown, part: string) => void} */
function require(isSo, part) {
  if (!isSo) throw new Error(`This address is damaged: ${part} cannot be read.`);
}

/** @type {(text: string, part: string) => number[][]} */
function listsIn(text, part) {
  const lists = text.split("_");
  require(lists.every((list) => /^\d{1,2}\.\d{1,2}\.-?\d{1,9}$/.test(list)), part);
  return lists.map((list) => list.split(".").map(Number));
}

/**
 * An address without a size is of version 0.1.0. There a field alone has "_", between its cells,
 * and no board means an open one.
 * @param {URLSearchParams} given
 * @param {string} family
 */
function boardInAddress(given, family) {
  const { cell, open } = FAMILIES[family];
  const text = given.get("board");
  const size = given.get("size");
  if (text === null && size === null)
    return boardOf({ rows: 8, columns: 8, layers: 1 }, () => open);
  const lines = read(text ?? "").split("/");
  const isEnded = size !== null && lines[0].includes("_");
  const isSpaced = isEnded || (size === null && family === "spray");
  const rows = lines.map((line) =>
    line.split(isSpaced ? "_" : "").slice(0, isEnded ? -1 : undefined),
  );
  const board = boardIn(rows);
  const { rows: height, columns } = sizeOf(board);
  const bars = (/** @type {string[]} */ row) => row.map((each) => each === "|").join();
  const isEven = rows.every((row) => bars(row) === bars(rows[0]));
  const hasLikeLayers = board.layers === 1 || linesOf(board)[0] === lines[0];
  const isSmall = columns >= 1 && Math.max(height, columns * board.layers) <= LONGEST_SIDE;
  const isAsSaid = size === null || size === Object.values(sizeOf(board)).join("x");
  const isKnown = board.cells.flat().every((each) => cell.test(each));
  require(isEven && hasLikeLayers && isSmall && isAsSaid && isKnown, "its board");
  return board;
}

/**
 * Throws if the address is damaged, since part of a question would get a wrong answer.
 * @param {string} address
 * @returns {State}
 */
export function stateOf(address) {
  const given = new URLSearchParams(address.slice(1));
  const [family, verb] = (given.get("ask") ?? "tile.count").split(".");
  require(Object.hasOwn(FAMILIES, family) &&
    Object.hasOwn(FAMILIES[family].questions, verb), "its question");
  const named = [...given].filter(([name]) => !OWN_NAMES.includes(name));
  const known = Object.keys(FAMILIES[family].questions).flatMap((each) => optionsOf(family, each));
  require(named.every(
    ([name, value]) => value && (known.includes(name) || name === "lattice"),
  ), "one of its options");
  const isFlag = (/** @type {string} */ name) =>
    Object.keys(FAMILIES[family].questions).some(
      (each) => rowOf(family, each, name)?.type === "flag",
    );
  require(named.every(([name, value]) => value === "on" || !isFlag(name)), "one of its options");
  const ignored = given.has("size") ? undefined : ONCE_IGNORED[`${family}.${verb}`];
  const options = Object.fromEntries(named.filter(([name]) => name !== ignored));

  // Version 0.1.0 kept drawn pieces apart from the named ones.
  const drawn = given.getAll("drawn").map(read);
  require(drawn.every((piece) => /^[#./]{1,200}$/.test(piece)), "a drawn piece");
  if (drawn.length > 0) options.pieces = [options.pieces, ...drawn].filter(Boolean).join(",");

  const state = {
    ...freshState(family),
    verb,
    ...boardInAddress(given, family),
    options,
    laid: given.getAll("laid").map((piece) => listsIn(piece, "a laid piece")),
    plan: given.getAll("plan").flatMap((plan) => listsIn(plan, "its plan")),
    legend: given.get("legend") ?? "",
  };
  require(state.legend === "" || Object.hasOwn(LEGENDS, state.legend), "its legend");
  const lattice = latticeOf(state);
  const isSuited = FAMILIES[family].lattices?.includes(lattice) ?? lattice === "square";
  require(isSuited && (state.layers === 1 || lattice === "cube"), "its lattice");
  const isOnBoard = laidOnBoard(state).length === state.laid.length;
  require(isOnBoard && state.laid.flat(2).every((place) => place >= 0), "a laid piece");
  return state;
}
