// From the state to a request and its command line.
import { sizeOf } from "./board.js";
import { FAMILIES } from "./families.js";
import { applies, KEEP, optionsOf, rowOf } from "./offered.js";
import { laidOnBoard, latticeOf } from "./state.js";
import { TABLE } from "./table.js";
import { textOf } from "./text.js";

/** @typedef {import("./state.js").State} State */

/**
 * @typedef {object} Request
 * @property {string} family
 * @property {string} verb
 * @property {string} input
 * @property {boolean} [hex] The input is the bytes of a file, each as two hexadecimal digits.
 * @property {Record<string, string>} [options] A flag's value is empty.
 * @property {string} [laid] The file that the option "given" names.
 */

/**
 * The options, with those that the page gives where the user does not.
 * @param {State} state
 * @returns {Record<string, string | undefined>}
 */
export function withDefaults(state) {
  const hasNoRook = state.family === "light" && latticeOf(state) !== "square";
  return {
    ...FAMILIES[state.family].questions[state.verb].implied,
    ...(hasNoRook && { reach: "neighbours" }),
    ...state.options,
  };
}

/** @param {State} state */
function inputOf(state) {
  const { family, verb, options } = state;
  const lattice = latticeOf(state);
  const hidesLamps = FAMILIES[family].tools.lamp && verb !== "check" && !(KEEP in options);
  const cells = state.cells.map((row) =>
    row.map((cell) => (cell === "*" && hidesLamps ? "." : cell)),
  );
  const isOpen = cells.flat().every((cell) => cell === FAMILIES[family].open);
  const takesShapes = family !== "spray" && verb !== "check";
  if (isOpen && takesShapes && ["square", "cube"].includes(lattice))
    return Object.values(sizeOf(state))
      .slice(0, lattice === "cube" ? 3 : 2)
      .join("x");
  return textOf({ ...state, cells });
}

/**
 * @param {State} state
 * @returns {Request}
 */
export function requestOf(state) {
  const { family, verb } = state;
  const chosen = withDefaults(state);
  /** @type {Record<string, string>} */
  const options = {};
  for (const name of ["lattice", ...optionsOf(family, verb)]) {
    const value = chosen[name];
    if (!value || name === KEEP || !applies(name, chosen)) continue;
    const { type } = rowOf(family, verb, name);
    options[name] = type === "flag" ? "" : value.replace(/\s*\n\s*/g, "\n");
  }
  const request = { family, verb, input: inputOf(state), options };
  const axes = latticeOf(state) === "cube" ? 3 : 2;
  const laid = laidOnBoard(state).map((piece) => piece.map((cell) => cell.slice(0, axes)));
  if (laid.length === 0 || !TABLE[family][verb].given) return request;
  return { ...request, options: { ...options, given: "laid" }, laid: JSON.stringify(laid) };
}

/** @param {string} word */
const quoted = (word) =>
  /^[\w.,:+^@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/**
 * For bash or zsh.
 * @param {Request} request
 */
export function commandOf({ family, verb, input, options = {}, laid = "" }) {
  const words = Object.entries(options).flatMap(([name, value]) => {
    if (name === "given") return `--given <(echo ${quoted(laid)})`;
    return value ? value.split("\n").map((line) => `--${name} ${quoted(line)}`) : `--${name}`;
  });
  const lines = input.slice(0, -1).split("\n").map(quoted);
  const start = input.includes("\n")
    ? `printf '%s\\n' ${lines.join(" ")} | gridtally ${family} ${verb} -`
    : `gridtally ${family} ${verb} ${input}`;
  return [start, ...words].join(" ");
}
