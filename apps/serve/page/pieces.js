// The pieces in use, each with its supply, and pictures to pick more from.
import { byId, changes, element, keepingInPlace } from "./dom.js";
import { cellsDrawnIn, iconOf } from "./icons.js";
import { Sketch } from "./sketch.js";
import { latticeOf, withOption } from "./state.js";
import { PIECES, TABLE } from "./table.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{name: string, supply: string}} Item An entry of the option's list. */

const SUPPLIES = {
  "": "any number",
  1: "once each",
  "0..1": "at most once",
  2: "twice",
  3: "3 times",
  4: "4 times",
};

/** @type {(state: State) => Item[]} */
function itemsOf({ options: { pieces = TABLE.tile.count.pieces.default } }) {
  return pieces.split(",").flatMap((text) => {
    const [name, ...supply] = text.trim().split(":");
    return name ? [{ name, supply: supply.join(":") }] : [];
  });
}

/**
 * The cells of each piece that a name stands for. None if the page has no picture of it.
 * @type {(lattice: string, name: string) => number[][][]}
 */
function formsOf(lattice, name) {
  if (name.includes("#")) return [cellsDrawnIn(name)];
  const named = PIECES[lattice].flatMap((set) => [
    set,
    ...set.members.map((one) => ({ ...one, members: [one] })),
  ]);
  const found = named.find((each) => each.name.toLowerCase() === name.toLowerCase());
  return found?.members.map(({ cells }) => cells) ?? [];
}

export class PiecePicker {
  /**
   * @param {() => State} current
   * @param {import("./state.js").Update} update
   */
  constructor(current, update) {
    this.current = current;
    this.update = update;
    this.sketch = new Sketch();
    byId("add-piece").onclick = () => {
      const drawing = this.sketch.take();
      if (drawing) this.add(drawing);
    };
  }

  /** @param {Item[]} items */
  use(items) {
    const list = items.map(({ name, supply }) => (supply ? `${name}:${supply}` : name));
    keepingInPlace(byId("named"), () =>
      this.update(withOption(this.current(), "pieces", list.join(","))),
    );
  }

  /**
   * The first piece that is picked takes the place of the default. A set that would just fill the
   * board is a puzzle, so each of its pieces is used once.
   * @param {string} name
   */
  add(name) {
    const state = this.current();
    const others = state.options.pieces ? itemsOf(state) : [];
    const forms = formsOf(latticeOf(state), name);
    const open = state.cells.flat().filter((cell) => cell !== "#").length;
    const isPuzzle = others.length === 0 && forms.length > 1 && forms.flat().length === open;
    this.use([...others, { name, supply: isPuzzle ? "1" : "" }]);
  }

  /** @param {string} name */
  toggle(name) {
    const items = itemsOf(this.current());
    const others = items.filter((item) => item.name !== name);
    if (others.length < items.length && this.current().options.pieces) this.use(others);
    else this.add(name);
  }

  /**
   * The line's button goes with it, so the focus passes to the line that takes its place.
   * @param {number} index
   */
  remove(index) {
    this.use(itemsOf(this.current()).filter((_, i) => i !== index));
    const line = byId("in-use").children[index] ?? byId("in-use").lastElementChild;
    /** @type {HTMLElement[]} */
    const controls = [...line.querySelectorAll("select"), ...line.querySelectorAll("button")];
    controls.findLast(({ hidden }) => !hidden)?.focus();
  }

  /** @param {string} lattice */
  showCatalogue(lattice) {
    /** @type {(name: string, cells?: number[][]) => HTMLElement} */
    const button = (name, cells) => {
      // A member such as "hexiamond7" is known by its picture.
      const shown = [
        ...(cells ? [iconOf(lattice, cells)] : []),
        /[a-z]{3}\d/.test(name) ? "" : name,
      ];
      return element(
        "button",
        { value: name, title: name, ariaLabel: name, onclick: () => this.toggle(name) },
        ...shown,
      );
    };
    const sets = PIECES[lattice];
    const singles = sets.filter(({ members }) => members.length <= 1);
    const lines = [
      singles.map(({ name, members }) => button(name, members[0]?.cells)),
      ...sets
        .filter((set) => !singles.includes(set))
        .map(({ name, members }) => [
          button(name),
          ...members.map((one) => button(one.name, one.cells)),
        ]),
    ];
    byId("named").replaceChildren(
      ...lines.map((line) => element("div", { className: "bar" }, ...line)),
    );
  }

  /** @type {(lattice: string, item: Item, index: number) => HTMLElement} */
  lineFor(lattice, { name, supply }, index) {
    const items = () => itemsOf(this.current());
    const forms = formsOf(lattice, name);
    const label = name.includes("#") ? "your drawing" : name;
    const supplies = Object.entries({
      ...SUPPLIES,
      ...(!Object.hasOwn(SUPPLIES, supply) && { [supply]: supply }),
    });
    supplies.sort(([a], [b]) => a.localeCompare(b));
    const menu = element("select", {
      ariaLabel: `Supply of ${label}`,
      hidden: name.startsWith("-"),
    });
    menu.append(...supplies.map(([value, words]) => new Option(words, value)));
    menu.onchange = () =>
      this.use(items().map((item, i) => (i === index ? { name, supply: menu.value } : item)));
    const onclick = () => this.remove(index);
    return element(
      "div",
      { className: "bar" },
      element(
        "span",
        { className: "forms" },
        ...forms.map((cells) => iconOf(lattice, cells)),
        label,
      ),
      menu,
      element("button", { ariaLabel: `Remove ${label}`, onclick }, "Remove"),
    );
  }

  show() {
    const state = this.current();
    byId("pieces").hidden = state.family !== "tile";
    if (state.family !== "tile") return;
    const lattice = latticeOf(state);
    const items = itemsOf(state);
    this.sketch.show(lattice);
    if (changes(byId("named"), lattice)) this.showCatalogue(lattice);
    for (const button of byId("named").querySelectorAll("button"))
      button.ariaPressed = `${items.some(({ name }) => name === button.value)}`;
    const menus = byId("in-use").getElementsByTagName("select");
    const isUsual = (/** @type {Item} */ { supply }) => Object.hasOwn(SUPPLIES, supply);
    // A line stays while only its menu changes, and so keeps the focus.
    if (
      changes(
        byId("in-use"),
        JSON.stringify([lattice, items.map((item) => (isUsual(item) ? item.name : item))]),
      )
    )
      byId("in-use").replaceChildren(
        ...items.map((item, index) => this.lineFor(lattice, item, index)),
      );
    for (const [index, { supply }] of items.entries()) menus[index].value = supply;
    for (const button of byId("in-use").querySelectorAll("button"))
      button.hidden = !state.options.pieces;
  }
}
