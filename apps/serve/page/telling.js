// From a reply to what the page says of it, and the cells that it points at.
import { counted, FAMILIES } from "./families.js";
import { sentence } from "./trouble.js";

/** @typedef {import("./request.js").Request} Request */
/** @typedef {import("./server.js").Reply} Reply */
/** @typedef {import("./drawing.js").Mark} Mark */
/** @typedef {Record<string, any>} Fields */

/**
 * @typedef {object} Telling
 * @property {string} [headline]
 * @property {string} [why] What the answer means, or the reason for it.
 * @property {string} [lines] Text to show as it is.
 * @property {Mark[]} [marks]
 * @property {boolean} [standsAlone] It takes the place of the reply's error and picture.
 */

/**
 * An unfinished puzzle is no error. Only what no further lamp can mend is marked.
 * @type {(faults: {cell: number[], rule: string}[]) => Telling}
 */
function progressInAkari(faults) {
  const dark = faults.filter(({ rule }) => rule.endsWith("dark"));
  const short = faults.filter(({ rule }) => {
    const [, clue, beside] = /clue is (\d).* are (\d)/.exec(rule) ?? [];
    return beside < clue;
  });
  const broken = faults.filter((fault) => !dark.includes(fault) && !short.includes(fault));
  const left = [
    dark.length > 0 && `${counted(dark.length, "cell is", "cells are")} dark.`,
    short.length > 0 && `${counted(short.length, "clue needs", "clues need")} more lamps.`,
    ...broken
      .slice(0, 3)
      .map(({ cell, rule }) => `At row ${cell[0] + 1}, column ${cell[1] + 1}, ${rule}.`),
  ];
  return {
    headline: broken.length > 0 ? "A rule is broken" : "Not solved yet",
    why: left.filter(Boolean).join(" "),
    marks: broken.map(({ cell }) => ({ at: cell, look: "fault" })),
    standsAlone: true,
  };
}

/**
 * `quiet` weighs the cells so that no press changes their weighted sum.
 * @type {(quiet: (number | null)[][], cells: string[][], states: string) => Telling}
 */
function proofForLights(quiet, cells, states) {
  const marked = quiet.flatMap((row, r) =>
    row.flatMap((weight, c) => (weight ? [{ r, c, weight }] : [])),
  );
  const sum = marked.reduce((total, { r, c, weight }) => total + weight * +cells[r][c], 0);
  const isBinary = +states === 2;
  const why = isBinary
    ? `Every press flips an even number of the marked cells, and ${sum} of them ${sum === 1 ? "is" : "are"} on. So an odd number will always be on.`
    : `Multiply each marked cell by its weight, and add them up: that gives ${sum}. Every press changes the sum by a multiple of ${states}, so it never reaches 0.`;
  const marks = marked.map(({ r, c, weight }) => ({
    at: [r, c],
    look: "marked",
    badge: isBinary ? "" : `×${weight}`,
  }));
  return { headline: "No solution", why, marks, standsAlone: true };
}

/** @type {(request: Request, reply: Reply, cells: string[][]) => Telling | undefined} */
function evidenceIn({ family, verb, options = {} }, { fields }, cells) {
  if (fields?.quiet) return proofForLights(fields.quiet, cells, options.states ?? "2");
  if (verb !== "check" || fields?.valid !== false) return undefined;
  if (family === "akari") return progressInAkari(fields.faults);
  const clashing = "apart" in options ? fields.clashing : [];
  return {
    headline:
      fields.dark.length > 0
        ? counted(fields.dark.length, "cell is dark", "cells are dark")
        : "Lamps light each other",
    marks: clashing.map((/** @type {number[]} */ at) => ({ at, look: "fault" })),
    standsAlone: true,
  };
}

/** @type {(request: Request, reply: Reply) => string | undefined} */
function captionFor({ family, verb, options = {} }, { maps, fields }) {
  if ("heights" in options)
    return `The ${verb === "prob" ? "mean " : ""}height at each place, with the tiling seen as a landscape: a step along a side that no piece crosses goes up or down by 1.`;
  const hasWays = maps?.some(({ title }) => title.includes(", way "));
  if (maps && family === "tile")
    return `The brighter a cell, the larger the share of all tilings in which the chosen piece covers it.${hasWays ? " Each way is one direction in which the piece can lie." : ""}`;
  if (options.of === "lamps")
    return "The brighter a cell, the likelier it is to hold a lamp, among all the ways to place them.";
  const { caption } = FAMILIES[family].questions[verb];
  if (!fields?.use) return caption;
  const pieces = fields.use
    .replace(/:(\d+)/g, " ×$1")
    .replaceAll(" ×1,", ",")
    .replace(/ ×1$/, "");
  return `${caption} With those that are laid, the pieces are ${pieces.replaceAll(",", ", ")}.`;
}

/** @type {(request: Request) => string | undefined} */
function reasonForZero({ family, verb, options = {} }) {
  if (options.mod) return `The count is a multiple of ${options.mod}, and need not be 0 itself.`;
  if (options.weight) return "The total weight is 0: there is no answer, or each one weighs 0.";
  return FAMILIES[family].questions[verb].none;
}

/** @type {(request: Request, reply: Reply, cells: string[][]) => Telling} */
export function tellingOf(request, reply, cells) {
  const { family, verb, options = {} } = request;
  const { fields, text = "", notes = [], svg, maps, error } = reply;
  const evidence = evidenceIn(request, reply, cells);
  if (evidence || error) return evidence ?? { why: notes.join(". ") };
  const question = FAMILIES[family].questions[verb];
  const isSplit = !fields && !svg && !maps;
  const hasOnlyZeros = text.split("\n").every((line) => line === "" || line.endsWith(" 0"));
  const isZero = isSplit ? hasOnlyZeros : fields?.count === "0" || fields?.log === null;
  return {
    headline: fields ? question.headline?.(fields) : isZero ? "0" : "",
    why: isZero
      ? notes.join(". ") || reasonForZero(request)
      : isSplit
        ? `Each line has a ${FAMILIES[family].split}, and then its count.`
        : (fields?.deduction ?? captionFor(request, reply)),
    lines: isSplit || "explain" in options ? text : "",
  };
}

/**
 * The small print under an answer.
 * @type {(request: Request, reply: Reply, told: Telling) => string}
 */
export function remarksOn({ options = {} }, { fields, method, notes = [], error }, { why = "" }) {
  const digits = fields?.count?.length > 12 && `${fields?.count.length} digits`;
  return [
    options.mod && !error ? `modulo ${options.mod}` : digits,
    "log" in options && !error && "natural logarithm",
    "given" in options && !error && "with the pieces that are laid",
    ...notes.filter((note) => !why.includes(note)).map(sentence),
    method && `method: ${method}`,
    fields?.verified_by && `checked by ${fields.verified_by}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
