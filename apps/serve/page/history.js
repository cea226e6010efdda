// One family's states, as addresses: the present one, and those that Undo and Redo lead to. They
// are in the browser's storage, so every tab and every visit has the same.

/** @typedef {"past" | "future"} Side */
/** @typedef {Record<Side, string[]>} Steps On each side, the nearest is last. */

const PREFIX = "gridtally.";
// For each side. All families together must fit the 5 MB that browsers allow.
const MOST_STEPS = 200;
const MOST_LETTERS = 250_000;

/** @type {Map<string, string>} What the browser would not store lasts as long as the tab. */
const unsaved = new Map();

/** @param {string} name */
function recalled(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined; // the browser allows no storage
  }
}

/** @type {(name: string, text: string) => void} */
function keep(name, text) {
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/** @param {string[]} addresses */
function nearest(addresses) {
  let letters = 0;
  const tooFar = addresses.findLastIndex((address) => (letters += address.length) > MOST_LETTERS);
  return addresses.slice(Math.min(tooFar + 1, addresses.length - 1)).slice(-MOST_STEPS);
}

export class History {
  /** @param {string} family */
  constructor(family) {
    this.family = family;
  }

  /** Nothing until the family has been used. */
  get present() {
    return recalled(this.family);
  }

  /** @returns {Steps} */
  get steps() {
    try {
      const { past, future } = JSON.parse(recalled(`${this.family}.steps`) ?? "");
      return { past: past.map(String), future: future.map(String) };
    } catch {
      // An earlier version kept only the one state that an address had last displaced.
      const displaced = recalled(`${this.family}.displaced`);
      return { past: displaced ? [displaced] : [], future: [] };
    }
  }

  /**
   * @param {string} present
   * @param {Steps} [steps] If they have changed.
   */
  write(present, steps) {
    if (steps) {
      const kept = { past: nearest(steps.past), future: nearest(steps.future) };
      keep(`${this.family}.steps`, JSON.stringify(kept));
    }
    keep(this.family, present);
  }
}
