// How each cell of the board looks.
import { lampsSeen, placeOf } from "./board.js";
import { baseOf, fieldOf } from "./field.js";
import { LEGENDS } from "./legends.js";
import { isWall, laidOnBoard, sprayersOnBoard } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./view.js").Face} Face */

const PIECE_COLOURS = 8;

/** @type {(look: string, meaning: string, text?: string) => Face} */
const face = (look, meaning, text = "") => ({ look, meaning, text });

/** @type {(cell: string) => Face} */
const wallFace = (cell) =>
  cell === "#" ? face("wall", "wall") : face("wall", `clue ${cell}`, cell);

/** @param {State} state */
function tileFaces(state) {
  const faces = state.cells.map((row) =>
    row.map((cell) => (cell === "?" ? face("optional", "may stay bare") : face("", "open"))),
  );
  for (const [index, piece] of laidOnBoard(state).entries())
    for (const cell of piece) {
      const [r, c] = placeOf(state, cell) ?? [0, 0];
      const look = `piece piece-${index % PIECE_COLOURS}`;
      faces[r][c] = { ...face(look, `piece ${index + 1}`, `${index + 1}`), isLabel: true };
    }
  return faces;
}

/** @type {(state: State, seen: number[][]) => Face[][]} */
function lampFaces({ family, cells }, seen) {
  return cells.map((row, r) =>
    row.map((cell, c) => {
      if (cell === "*")
        return face(family === "akari" && seen[r][c] > 1 ? "clash" : "lamp", "lamp");
      return seen[r][c] > 0 ? face("lit", "lit") : face("", "open");
    }),
  );
}

/** @param {State} state */
function fieldFaces(state) {
  const base = baseOf(state) ?? 0n;
  const faces = fieldOf(state).map((row, r) =>
    row.map((cell, c) => {
      if (cell === "?" || cell === "#") return face("lit", "no reading", "?");
      const side = BigInt(cell) > base ? "above" : BigInt(cell) < base ? "below" : "";
      return face(state.cells[r][c] === "." ? side : `${side} typed`, cell, cell);
    }),
  );
  for (const [r, c, strength] of sprayersOnBoard(state)) {
    const { look, meaning, text } = faces[r][c];
    const badge = strength > 0 ? `+${strength}` : `−${-strength}`;
    const kind = strength > 0 ? "adds" : "takes";
    faces[r][c] = { ...face(`${look} ${kind}`, `${meaning}, sprayer ${badge}`, text), badge };
  }
  return faces;
}

/** @type {(state: State) => Face[][]} */
const switchFaces = ({ cells }) =>
  cells.map((row) =>
    row.map((cell) => face(+cell ? "on" : "", `state ${cell}`, +cell > 1 ? cell : "")),
  );

/** @type {Record<string, Face | undefined>} */
const PATH_MARKS = {
  S: face("start", "start", "S"),
  E: face("end", "end", "E"),
  "*": face("via", "to be visited"),
};

/** @type {(state: State) => Face[][]} */
const pathFaces = ({ cells }) =>
  cells.map((row) =>
    row.map((cell) => ({ ...(PATH_MARKS[cell] ?? face("", "open")), isLabel: true })),
  );

/** @type {(state: State) => Face[][]} */
const arrayFaces = ({ cells }) =>
  cells.map((row) =>
    row.map((cell) => (cell === "." ? face("", "open") : face("lit typed", `value ${cell}`, cell))),
  );

/** @type {(plain: Face, text?: string) => Face} */
const withLegend = (plain, text) =>
  text && !plain.text
    ? { ...plain, text, meaning: `${plain.meaning}, ${text}`, isLabel: true }
    : plain;

/**
 * @param {State} state
 * @param {number[][]} [seen] The lamps that light each cell, unless they have a rook's reach.
 */
export function facesOf(state, seen) {
  const { family, cells } = state;
  /** @type {Record<string, (state: State) => Face[][]>} */
  const byFamily = {
    tile: tileFaces,
    spray: fieldFaces,
    lightsout: switchFaces,
    path: pathFaces,
    array: arrayFaces,
  };
  const open = byFamily[family]?.(state) ?? lampFaces(state, seen ?? lampsSeen(cells));
  return cells.map((row, r) =>
    row.map((cell, c) =>
      withLegend(isWall(family, cell) ? wallFace(cell) : open[r][c], LEGENDS[state.legend]?.(r, c)),
    ),
  );
}
