// Rules for arrays to start from.
import { byId, element } from "./dom.js";

/** @type {Record<string, {label: string, values?: string, where: string}>} */
const RECIPES = {
  squares: { label: "No two ones touch", where: "neighbours: x * sum == 0" },
  colours: { label: "Three colours", values: "0..2", where: "neighbours: count(x) == 0" },
  blocks: { label: "No plain 2x2 block", where: "ab/cd: (a + b + c + d) % 4 != 0" },
  threes: { label: "No three in a line", where: "abc: a != b || b != c\na/b/c: a != b || b != c" },
  partitions: { label: "Plane partitions", values: "0..4", where: "ab: a >= b\na/b: a >= b" },
  life: { label: "Still lifes", where: "king: x ? sum == 2 || sum == 3 : sum != 3" },
  domination: { label: "A one at or beside each cell", where: "neighbours: x + sum > 0" },
};

export class Recipes {
  /**
   * @param {() => import("./state.js").State} current
   * @param {import("./state.js").Update} update
   */
  constructor(current, update) {
    this.current = current;
    for (const [value, { label, values = "", where }] of Object.entries(RECIPES)) {
      const onclick = () => update({ options: { ...current().options, values, where } });
      byId("recipes").append(element("button", { value, title: where, onclick }, label));
    }
  }

  show() {
    byId("rule-help").hidden = this.current().family !== "array";
  }
}
