// Errors, in the page's words and beside their cause.
import { byId } from "./dom.js";
import { labelOf, optionsOf, rowOf } from "./offered.js";

/** @typedef {import("./request.js").Request} Request */

/**
 * The server's messages also serve the command line, which has files and other controls.
 * @type {[RegExp | string, string][]}
 */
const REWORDINGS = [
  [/, and a file is named as @FILE|,? or @FILE/, ""],
  [/^((the )?(input|text|board)|laid): /, ""],
  ["name the characters of open cells", "type the open ones under Open cells"],
  [/, and for layers with \| between them, the lattice/, ""],
  ["give the problem's number", "type its number under Problem"],
  [/ from 0 to 32766; give the number of states/, ""],
  [/\bgiven piece/, "laid piece"],
  ["name it among them, or erase all of it", "pick it under Pieces, add to it, or lift it"],
  [
    "to make it pass a cell, give that as one to visit",
    "take Start and End off the board, or mark them “Must visit”",
  ],
  ["give a rule for the score", "type one under “Rules for the score”"],
  ["write it like 1000000007,", "write it like 12, 0.25,"],
  ["a longer one would help", "the command line below has no time limit"],
  [/; allow gaps$/, `; tick “${labelOf("tile", "gaps")}”`],
  [/\bthere are 1 /g, "there is 1 "],
  [/(?<![\d.,-])\b1 ((black |white )?(cell|row|column|sprayer|lamp|piece))s\b/g, "1 $1"],
];

/** @param {string} message */
export const sentence = (message) =>
  REWORDINGS.reduce((text, [words, better]) => text.replace(words, better), message).replace(
    /^./,
    (first) => first.toUpperCase(),
  );

/**
 * The row, column and layer of each cell that a message names, from 0.
 * @param {string} message
 */
export const cellsIn = (message) =>
  [...message.matchAll(/row (\d+), column (\d+)(?:, layer (\d+))?/g)].map((found) =>
    found.slice(1).map((place = "1") => +place - 1),
  );

/**
 * The option that a complaint is about, among those that were given.
 * @type {(request: Request, message: string) => string | undefined}
 */
function causeOf({ family, verb, options = {} }, message) {
  const given = optionsOf(family, verb).filter((name) => name in options);
  const quoted = /'(.+?)'/.exec(message)?.[1] ?? "";
  const speaksOf = (/** @type {string} */ name) =>
    [name, rowOf(family, verb, name).phrase].some(
      (words) => words && new RegExp(`\\b${words}\\b`).test(message),
    );
  return (
    given.find((name) => message.startsWith(`${name}: `)) ??
    given.find((name) => quoted && options[name].includes(quoted)) ??
    given.findLast(speaksOf)
  );
}

export function clearComplaints() {
  for (const place of document.querySelectorAll(".complaint")) place.textContent = "";
}

/**
 * Puts a complaint about an option beside it, and gives it with that option's label.
 * @type {(request: Request, message: string) => string}
 */
export function complain(request, message) {
  const cause = cellsIn(message).length > 0 ? undefined : causeOf(request, message);
  const isLabelled = cause && message.startsWith(`${cause}: `);
  const words = isLabelled ? message.slice(cause.length + 2) : message;
  const place = cause && byId(`option-${cause}`).querySelector(".complaint");
  if (place) place.textContent = sentence(words);
  if (place && place.parentElement?.contains(document.activeElement))
    place.scrollIntoView({ block: "nearest" });
  return isLabelled ? `${labelOf(request.family, cause)}: ${sentence(words)}` : sentence(words);
}
