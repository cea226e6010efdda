// The controls for a board's lattice and size.
import { LONGEST_SIDE, resized, sizeOf } from "./board.js";
import { byId, inputById } from "./dom.js";
import { FAMILIES } from "./families.js";
import { latticeOf } from "./state.js";
import { TABLE } from "./table.js";

/** @typedef {import("./state.js").State} State */

const SIDES = /** @type {const} */ (["rows", "columns", "layers"]);

/** @type {Record<string, string | undefined>} */
export const CELLS = { square: "squares", triangle: "triangles", hex: "hexagons", cube: "cubes" };

/**
 * Pieces and reaches belong to one lattice, so they go with it.
 * @type {(state: State, lattice: string) => Partial<State>}
 */
export function onLattice(state, lattice) {
  if (lattice === latticeOf(state)) return {};
  const dropped = { pieces: "", rule: "", weight: "", by: "", reach: "", radius: "", wrap: "" };
  return {
    laid: [],
    options: { ...state.options, ...dropped, lattice: lattice === "square" ? "" : lattice },
  };
}

/** @type {(state: State, size: import("./board.js").Size) => Partial<State>} */
function atSize(state, size) {
  const { tools, blank } = FAMILIES[state.family];
  // A mark such as an end, which a board has once, does not come back if it has been placed anew.
  const placed = Object.values(tools)
    .filter(({ does, value = "" }) => does === "moves" && state.cells.flat().includes(value))
    .map(({ value }) => value);
  const earlier = state.before.map(({ cells, layers }) => ({
    cells: cells.map((row) => row.map((cell) => (placed.includes(cell) ? blank : cell))),
    layers,
  }));
  const before = [{ cells: state.cells, layers: state.layers }, ...earlier];
  return { ...resized(before, size, blank), before };
}

export class Shaping {
  /**
   * @param {() => State} current
   * @param {import("./state.js").Update} update
   */
  constructor(current, update) {
    this.current = current;
    /** @type {{words: string, cells?: string[][]} | undefined} It stands until those cells change. */
    this.refusal = undefined;
    let visits = 0;
    for (const side of SIDES) {
      const input = inputById(side);
      let had = 0;
      input.onfocus = () => {
        ++visits;
        had = sizeOf(current())[side];
      };
      input.onblur = () => this.show(input);
      // On the way to 150 come 1 and 15, which must not be left standing.
      input.oninput = () => {
        const { valid } = input.validity;
        const wanted = valid && input.value !== "" ? +input.value : had;
        const change = atSize(current(), { ...sizeOf(current()), [side]: wanted });
        const words = `The page takes 1 to ${input.max} ${side} here, so the board still has ${had}.`;
        this.refusal = valid ? undefined : { words, cells: change.cells };
        update(change, `size ${visits}`);
      };
    }
    const menu = inputById("lattice");
    menu.append(
      ...TABLE.tile.count.lattice.choices.map((name) => new Option(CELLS[name] ?? name, name)),
    );
    menu.onchange = () => {
      const state = current();
      const size = sizeOf(state);
      const wanted = state.before.find((board) => board.layers > 1)?.layers ?? 2;
      const layers = menu.value === "cube" && wanted * size.columns <= LONGEST_SIDE ? wanted : 1;
      update({
        ...atSize(state, { ...size, layers }),
        ...onLattice(state, menu.value),
        legend: "",
      });
    };
  }

  /** @param {Element | null} [left] A field that has just lost the focus. */
  show(left) {
    const state = this.current();
    const size = sizeOf(state);
    const most = {
      rows: LONGEST_SIDE,
      columns: LONGEST_SIDE / size.layers,
      layers: LONGEST_SIDE / size.columns,
    };
    byId("size-error").textContent = this.refusal?.cells === state.cells ? this.refusal.words : "";
    for (const side of SIDES) {
      const input = inputById(side);
      input.max = `${Math.floor(most[side])}`;
      const isHalfTyped =
        input === document.activeElement &&
        input !== left &&
        (input.value === "" || !input.validity.valid);
      if (!isHalfTyped && +input.value !== size[side]) input.value = `${size[side]}`;
    }
    inputById("lattice").value = latticeOf(state);
    byId("lattice-field").hidden = !FAMILIES[state.family].lattices;
    byId("layers-field").hidden = latticeOf(state) !== "cube";
  }
}
