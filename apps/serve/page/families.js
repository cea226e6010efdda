// What each family lets one draw and ask.

/**
 * @typedef {object} Question
 * @property {string} label
 * @property {string[]} first The options that are always in sight.
 * @property {(fields: Record<string, any>) => string} [headline]
 * @property {string} [none] Why the count is 0, if the server gives no reason.
 * @property {Record<string, string>} [implied] Options that the page gives, unless the user does.
 * @property {string} [caption] How to read the picture.
 *
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} hint
 * @property {"sets" | "moves" | "lays" | "extends" | "sprays" | "hides" | "selects" | "switches" | "cycles"} does
 * @property {string} [value] The mark that it sets, or the strength that it adds.
 *
 * @typedef {object} Family
 * @property {string} label
 * @property {string} rule
 * @property {string} blank A cell with nothing on it.
 * @property {string} open The cells of a shape such as 8x8.
 * @property {RegExp} cell What a cell may be.
 * @property {number} [side] Of the first board, if not 8.
 * @property {{board?: string, options?: Record<string, string>}} [start] If it does not start blank.
 * @property {string} [split] What a count can be split by.
 * @property {string[]} [lattices] If there are others than squares.
 * @property {Record<string, Tool>} tools
 * @property {Record<string, Question>} questions By verb.
 */

/** @type {(label: string, value: string, hint: string) => Tool} */
const setting = (label, value, hint) => ({ label, value, hint, does: "sets" });

/** @type {(label: string, value: string) => Tool} */
const spraying = (label, value) => ({
  label,
  value,
  does: "sprays",
  hint: "Click to place a sprayer, and again to take it away.",
});

/** @type {(label: string, value: string) => Tool} */
const ending = (label, value) => ({
  label,
  value,
  does: "moves",
  hint: "Click to put this end there, and again to leave it free.",
});

const wall = setting("Wall", "#", "Click or drag to draw walls; start on one to erase.");
const lamp = setting("Lamp", "*", "Click to place a lamp, and again to take it away.");
const lattices = ["square", "triangle", "hex", "cube"];
const rules = ["gaps", "rule"];
const light = ["reach", "radius", "keep"];
const field = ["base", "range", "sources"];
const game = ["states", "reach", "wrap"];
const walk = ["all-cells", "loop", "reach"];
const sheet = ["values", "where"];
const seeded = { seed: "1" };
const summed = { score: "a: a" };

/** @type {(number: string | number, one: string, many?: string) => string} */
export const counted = (number, one, many = `${one}s`) =>
  `${number} ${`${number}` === "1" ? one : many}`;

/** @type {(label: string, first: string[], none: string) => Question} */
const count = (label, first, none) => ({
  label,
  first,
  none,
  headline: (f) => f.count ?? `${f.log ?? "−∞"}`,
});

/** @type {(label: string, first: string[], one: string, many?: string) => Question} */
const optimum = (label, first, one, many) => ({
  label,
  first,
  headline: (f) => counted(f.count, one, many),
});

/** @type {(label: string) => Question} */
const scored = (label) => ({
  label,
  first: [...sheet, "score"],
  implied: summed,
  headline: (f) => `Score ${f.count}`,
});

/** @type {Record<string, Family>} */
export const FAMILIES = {
  tile: {
    label: "Tilings",
    rule: "Pieces cover every open cell exactly once.",
    blank: ".",
    open: ".",
    cell: /^[.#?]$/,
    split: "number of pieces",
    lattices,
    tools: {
      wall,
      lay: {
        label: "Lay a piece",
        does: "lays",
        hint: "Drag over the cells of one piece to lay it; click it to lift it. Answers are for what remains.",
      },
      extend: {
        label: "Add to the last piece",
        does: "extends",
        hint: "Click a cell, in any layer, to add it to the last piece, and again to take it off.",
      },
      optional: setting("May stay bare", "?", "Click or drag over cells that need no piece."),
    },
    questions: {
      count: count(
        "Count",
        [...rules, "distinct", "group", "explain"],
        "No way to lay these pieces fills the board and keeps to the rules.",
      ),
      sample: { label: "Random tiling", first: [...rules, "heights"], implied: seeded },
      prob: {
        label: "Probabilities",
        first: [...rules, "heights"],
        caption:
          "Each diamond lies between two cells. The brighter it is, the larger the share of all tilings in which one domino covers both.",
      },
      find: { label: "Any tiling", first: rules },
      max: optimum("Best packing", ["rule"], "cell covered", "cells covered"),
      min: optimum("Fewest pieces", rules, "piece"),
      generate: {
        label: "Challenge card",
        first: [...rules, "clues"],
        implied: seeded,
        headline: (f) => `${counted(f.clues, "piece")} laid: ${f.level}`,
        caption: "There is exactly one way to lay the rest.",
      },
    },
  },
  light: {
    label: "Lamps",
    rule: "A lamp lights its row and column up to a wall, unless it has another reach.",
    blank: ".",
    open: ".",
    cell: /^[.#*]$/,
    split: "number of lamps",
    lattices,
    tools: { lamp, wall },
    questions: {
      sum: count(
        "Lit over all placements",
        [...light, "lamps", "explain"],
        "No placement of so many lamps lights a cell.",
      ),
      prob: {
        label: "Chances",
        first: [...light, "of", "p"],
        headline: (f) =>
          `${+f.expected.toPrecision(8)} ${f.method === "reach" ? "lit" : "lamps"} on average`,
        caption:
          "Each open cell holds a lamp with the chance that is set. The brighter a cell, the likelier it is to be lit.",
      },
      count: count(
        "Ways to light all",
        [...light, "apart", "partial"],
        "No placement of lamps meets all of these options.",
      ),
      find: { label: "One way", first: [...light, "apart", "partial", "lamps"] },
      sample: { label: "A random way", first: [...light, "apart", "partial"], implied: seeded },
      best: optimum("Best lamp", light, "cell lit", "cells lit"),
      min: optimum("Fewest lamps", [...light, "apart"], "lamp"),
      max: optimum("Most lamps apart", light, "lamp"),
      check: {
        label: "Check my lamps",
        first: ["reach", "radius", "apart"],
        headline: () => "All lit",
      },
    },
  },
  path: {
    label: "Paths",
    rule: "A path goes from cell to cell, and visits none twice.",
    blank: ".",
    open: ".",
    cell: /^[.#SE*]$/,
    start: { board: "S...../....../....../....../....../.....E" },
    split: "length, or a number of loops",
    lattices,
    tools: {
      wall,
      start: ending("Start", "S"),
      end: ending("End", "E"),
      via: setting("Must visit", "*", "Click or drag over cells that every path must visit."),
    },
    questions: {
      count: count("Count", walk, "No path or loop meets the marks and these options."),
      sample: { label: "A random one", first: walk, implied: seeded },
      prob: {
        label: "Chances",
        first: walk,
        headline: (f) => `${+f.expected.toPrecision(8)} cells on average`,
        caption: "The brighter a cell, the larger the share of all paths that visit it.",
      },
      find: { label: "Any one", first: walk },
      min: optimum("Shortest", walk, "cell"),
      max: optimum("Longest", walk, "cell"),
    },
  },
  array: {
    label: "Arrays",
    rule: "Each open cell gets a value, so that every rule holds wherever its window lies.",
    blank: ".",
    open: ".",
    cell: /^[.#\d]$/,
    side: 6,
    start: { options: { where: "neighbours: x * sum == 0" } },
    split: "score",
    lattices,
    tools: {
      wall,
      give: {
        label: "Give a value",
        does: "cycles",
        hint: "Each click gives a cell the next value from 0 to 9, and then frees it. Or type a digit.",
      },
    },
    questions: {
      count: count("Count", sheet, "No array keeps to these rules and the values that are given."),
      sample: { label: "A random one", first: sheet, implied: seeded },
      prob: {
        label: "Chances",
        first: sheet,
        caption:
          "The brighter a cell, the larger the share of all arrays in which it has the chosen value.",
      },
      find: { label: "Any one", first: sheet },
      min: scored("Least score"),
      max: scored("Most score"),
    },
  },
  akari: {
    label: "Akari",
    rule: "Light every cell, with no lamp lighting another, and so many lamps beside each number.",
    blank: ".",
    open: ".",
    cell: /^[.#*0-4]$/,
    tools: {
      lamp,
      wall,
      ...Object.fromEntries(
        [..."01234"].map((n) => [
          `clue${n}`,
          setting(n, n, "Click to place this clue, or type it."),
        ]),
      ),
    },
    questions: {
      check: { label: "Play", first: [], headline: () => "Solved" },
      solve: {
        label: "Show the solution",
        first: [],
        headline: (f) => (f.unique ? "One solution" : "Several solutions"),
      },
      count: count(
        "Count solutions",
        [],
        "No placement of lamps keeps to every clue and lights every cell.",
      ),
      grade: { label: "Grade", first: [], headline: (f) => f.level },
    },
  },
  spray: {
    label: "Sprayers",
    rule: "A sprayer adds its strength to its row and column up to a wall. The question sees only the numbers.",
    blank: ".",
    open: "0",
    cell: /^(#|\?|\.|\??-?\d{1,19})$/,
    tools: {
      plus: spraying("Sprayer +1", "1"),
      minus: spraying("Sprayer −1", "-1"),
      wall,
      gap: {
        label: "No reading",
        does: "hides",
        hint: "Click or drag to hide readings; start on a hidden one to bring them back.",
      },
      edit: {
        label: "Edit readings",
        does: "selects",
        hint: "Click a cell and type. A typed reading is bold, and sprayers leave it alone; Delete gives it back to them.",
      },
    },
    questions: {
      solve: {
        label: "The plan behind it",
        first: [...field, "forced", "explain"],
        headline: (f) => (f.unique ? "One plan fits" : "A plan that fits"),
      },
      count: count(
        "Count plans",
        field,
        "No plan with this base and these strengths gives the readings.",
      ),
    },
  },
  lightsout: {
    label: "Lights Out",
    rule: "A press changes a cell and its neighbours. Turn every light off.",
    blank: "0",
    open: "1",
    cell: /^(#|\d{1,5})$/,
    side: 5,
    tools: {
      light: {
        label: "Switch",
        does: "switches",
        hint: "Each click takes a cell to its next state.",
      },
      wall: setting("Missing cell", "#", "Click or drag to take cells out."),
    },
    questions: {
      solve: {
        label: "Solve",
        first: [...game, "min"],
        headline: (f) => counted(f.total, "press", "presses"),
        caption: "Press each cell as often as its number says, in any order.",
      },
      count: count(
        "Count solutions",
        game,
        "No presses turn these lights off. Solve shows the proof.",
      ),
      nullity: { label: "Nullity", first: game, headline: (f) => `${f.nullity}` },
    },
  },
};
