// How a pasted board was read, in a picture and in words, before it takes the place of the board.
import { sizeOf } from "./board.js";
import { byId, inputById } from "./dom.js";
import { facesOf } from "./faces.js";
import { counted, FAMILIES } from "./families.js";
import { CELLS } from "./shaping.js";
import { latticeOf } from "./state.js";
import { GridView } from "./view.js";

/** @typedef {import("./state.js").State} State */

/** @type {Record<string, [RegExp, string, string?][]>} What is counted besides walls, by family. */
const MARKS = {
  tile: [[/\?/, "cell that may stay bare", "cells that may stay bare"]],
  light: [[/\*/, "lamp"]],
  path: [
    [/[SE]/, "end"],
    [/\*/, "cell to visit", "cells to visit"],
  ],
  array: [[/\d/, "given value"]],
  akari: [
    [/\d/, "clue"],
    [/\*/, "lamp"],
  ],
  spray: [[/\?/, "missing reading"]],
  lightsout: [[/[1-9]/, "light on", "lights on"]],
};

/** @param {State} state */
function description(state) {
  const { rows, columns, layers } = sizeOf(state);
  const cells = state.cells.flat();
  const walls = cells.filter((cell) => cell === "#").length;
  const found = MARKS[state.family].flatMap(([mark, one, many]) => {
    const number = cells.filter((cell) => mark.test(cell)).length;
    return number > 0 ? [counted(number, one, many)] : [];
  });
  const sides = [counted(rows, "row"), counted(columns, "column")];
  if (latticeOf(state) === "cube") sides.push(counted(layers, "layer"));
  const listed = (/** @type {string[]} */ parts) => new Intl.ListFormat("en-GB").format(parts);
  return `Read for ${FAMILIES[state.family].label} as ${listed(sides)} of ${CELLS[latticeOf(state)]}, with ${listed([counted(walls || "no", "wall"), ...found])}`;
}

export class Preview {
  constructor() {
    this.view = new GridView(byId("read-board"));
    byId("read-lattice").append(
      ...Object.entries(CELLS).map(([name, cells]) => new Option(cells, name)),
    );
  }

  /** @type {(state: State, notes: string[]) => void} */
  show(state, notes) {
    byId("read-as").textContent = `${[description(state), ...notes].join(". ")}.`;
    this.view.show(facesOf(state), latticeOf(state), state.layers);
    byId("read-lattice-field").hidden = !FAMILIES[state.family].lattices;
    inputById("read-lattice").value = latticeOf(state);
    byId("preview").hidden = false;
    byId("preview").scrollIntoView({ block: "nearest" });
  }
}
