// Which rows of the table of options a question offers, and the page's words for them.
import { FAMILIES } from "./families.js";
import { TABLE } from "./table.js";

// These are about reading files, or the board itself says them.
const WITHOUT_CONTROL = [
  "cells",
  "lit",
  "lattice",
  "given",
  "ban",
  "weights",
  "samples",
  "problem",
  "start",
  "end",
  "via",
  "scores",
];

/** The page's own option. It says whether the lamps that are drawn are part of the question. */
export const KEEP = "keep";
const KEEP_ROW = { type: "flag", choices: [], default: "", phrase: "", help: "" };

/**
 * `unset` says what an empty field means, where the table has no default. An option that is not
 * here goes by its name. A key such as "path.reach" is for that family alone.
 * @type {Record<string, {label: string, unset?: string, help?: string} | undefined>}
 */
const WORDS = {
  pieces: { label: "As a list", help: "such as L3, 2x3 or ##/#., each with a supply :N or :A..B" },
  orient: { label: "Pieces may lie", unset: "as usual" },
  wrap: { label: "Wrap" },
  mod: { label: "Modulo", unset: "exact" },
  distinct: { label: "Up to symmetry" },
  group: { label: "Symmetries" },
  gaps: { label: "Cells may stay bare" },
  rule: { label: "Rules" },
  weight: { label: "Weight", unset: "L3=2" },
  by: { label: "Split the count by", unset: "nothing" },
  log: { label: "Logarithm" },
  exact: { label: "Fractions in the download" },
  heights: { label: "Heights" },
  explain: { label: "Show the working" },
  verify: { label: "Check by a second route" },
  method: { label: "Method", unset: "quickest" },
  seed: { label: "Seed", unset: "1" },
  of: { label: "Chance of" },
  p: { label: "Chance of a lamp" },
  lamps: { label: "Lamps", unset: "any" },
  apart: { label: "No lamp lights another" },
  partial: { label: "Cells may stay dark" },
  fewest: { label: "Only with the fewest lamps" },
  most: { label: "Only with the most lamps" },
  total: { label: "A lamp does not light itself" },
  through: { label: "Rays pass through walls" },
  radius: { label: "Radius", unset: "none" },
  reach: { label: "Reach", help: "a name from the list, leaper:A,B or steps:N" },
  [KEEP]: { label: "Keep the lamps that are drawn" },
  clues: { label: "Pieces laid", unset: "any" },
  loop: { label: "One closed loop" },
  loops: { label: "One or more loops" },
  "all-cells": { label: "Visit every cell" },
  length: { label: "Length", unset: "any" },
  "path.reach": { label: "Moves" },
  "path.weight": { label: "Weight", unset: "length=2" },
  values: { label: "Values" },
  where: {
    label: "Rules, one a line",
    unset: "none",
    help: "WINDOW: EXPRESSION, which must hold wherever the window lies",
  },
  score: {
    label: "Rules for the score",
    unset: "none",
    help: "WINDOW: EXPRESSION, whose sum over all its places is the score",
  },
  "score-is": { label: "Score", unset: "any" },
  first: { label: "First cell", unset: "any" },
  "up-to-renaming": { label: "Up to renaming the values" },
  "array.weight": { label: "Weight", unset: "score=2" },
  base: { label: "Base" },
  range: { label: "Strengths" },
  sources: { label: "Sprayers", unset: "any" },
  forced: { label: "Only what is forced" },
  states: { label: "States" },
  min: { label: "Fewest presses" },
};

/** @type {(family: string, verb: string) => string[]} */
export function optionsOf(family, verb) {
  const { first } = FAMILIES[family].questions[verb];
  const all = Object.keys(TABLE[family][verb]).filter((name) => !WITHOUT_CONTROL.includes(name));
  return [...new Set([...first, ...all])];
}

/**
 * The symmetries mean something only for a count that is up to them.
 * @type {(name: string, options: Record<string, string | undefined>) => boolean}
 */
export const applies = (name, options) => name !== "group" || Boolean(options.distinct);

/** @type {(family: string, verb: string, name: string) => import("./table.js").Row} */
export const rowOf = (family, verb, name) => (name === KEEP ? KEEP_ROW : TABLE[family][verb][name]);

/** @type {(family: string, name: string) => {label: string, unset?: string, help?: string}} */
export const wordsFor = (family, name) =>
  WORDS[`${family}.${name}`] ?? WORDS[name] ?? { label: name };

/** @type {(family: string, name: string) => string} */
export const labelOf = (family, name) =>
  name === "pieces" ? "Pieces" : wordsFor(family, name).label;
