// Questions to start from.
import { boardIn, boardOf } from "./board.js";
import { freshState } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** @param {string} drawing */
const drawn = (drawing) => boardIn(drawing.split("/"));

/** @param {number} order */
function aztecDiamond(order) {
  const offCentre = (/** @type {number} */ place) => Math.abs(place + 0.5 - order);
  return boardOf({ rows: 2 * order, columns: 2 * order, layers: 1 }, (r, c) =>
    offCentre(r) + offCentre(c) <= order ? "." : "#",
  );
}

/** @type {(label: string, about: string, family: string, rest: Partial<State>) => {label: string, about: string, state: State}} */
const example = (label, about, family, rest) => ({
  label,
  about,
  state: { ...freshState(family), ...rest },
});

export const EXAMPLES = {
  dominoes: example("Dominoes", "In how many ways do dominoes cover a chessboard?", "tile", {}),
  lamps: example(
    "Lamps",
    "Put lamps on the open cells in every possible way, and add up the cells that are lit.",
    "light",
    { ...drawn("..#./.*../#..."), options: { explain: "on" } },
  ),
  sprayers: example(
    "Sprayers",
    "From the numbers alone, find the sprayers that left them.",
    "spray",
    {
      ...drawn("....../....../....../....../......"),
      plan: [
        [1, 1, 1],
        [3, 4, -1],
        [4, 0, 1],
      ],
      options: { base: "30" },
    },
  ),
  pentominoes: example("Pentominoes", "The twelve pentominoes, once each, round a hole.", "tile", {
    ...drawn("......../......../......../...##.../...##.../......../......../........"),
    verb: "sample",
    options: { pieces: "pentominoes:1" },
  }),
  calendar: example(
    "Calendar puzzle",
    "Eight pieces leave one date bare. Move the two walls from 14 March to another day.",
    "tile",
    {
      ...drawn("..#...#/......#/......./......#/......./......./...####"),
      verb: "find",
      legend: "calendar",
      options: { pieces: "2x3:1,L5:1,N5:1,P5:1,U5:1,V5:1,Y5:1,Z5:1" },
    },
  ),
  soma: example(
    "Soma cube",
    "Seven pieces make a cube. Its three layers stand side by side.",
    "tile",
    {
      ...drawn("...|...|.../...|...|.../...|...|..."),
      verb: "find",
      options: { lattice: "cube", pieces: "soma:1" },
    },
  ),
  challenge: example(
    "Challenge card",
    "Some pentominoes are laid, so that one solution is left.",
    "tile",
    {
      ...drawn("........../........../........../........../........../.........."),
      verb: "generate",
      options: { pieces: "pentominoes:1" },
    },
  ),
  tour: example("Knight's tour", "A knight visits every cell once, and comes back.", "path", {
    ...drawn("....../....../....../....../....../......"),
    verb: "find",
    options: { reach: "knight", loop: "on", "all-cells": "on" },
  }),
  arctic: example(
    "Arctic circle",
    "A random tiling of this diamond is frozen outside a circle.",
    "tile",
    {
      ...aztecDiamond(32),
      verb: "sample",
    },
  ),
};
