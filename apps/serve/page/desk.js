// The state that this tab shows of each family, and its place in that family's history.
import { addressOf, stateOf } from "./address.js";
import { History } from "./history.js";
import { freshState } from "./state.js";

/** @typedef {import("./state.js").State} State */

export class Desk {
  constructor() {
    /** @type {Map<string, State>} By address, which leaves out what a resize has cut off. */
    this.left = new Map();
    /** @type {string | undefined} */
    this.step = undefined;
    this.history = new History("tile");
    this.state = this.stateAt(this.history.present) ?? freshState("tile");
  }

  /**
   * Nothing if it cannot be read.
   * @param {string | undefined} address
   */
  stateAt(address) {
    try {
      return address ? (this.left.get(address) ?? stateOf(address)) : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {State} state */
  moveTo(state) {
    this.left.set(addressOf(this.state), this.state);
    this.state = state;
  }

  /** What another tab has made of the family since this one last changed it, if anything. */
  get rival() {
    const { present } = this.history;
    const state = present === addressOf(this.state) ? undefined : this.stateAt(present);
    return state && addressOf(state) !== addressOf(this.state) ? present : undefined;
  }

  /** As seen from this tab, another's work is the last step before its own. */
  get steps() {
    const { rival, history } = this;
    const { past, future } = history.steps;
    return rival ? { past: [...past, rival], future: [] } : { past, future };
  }

  /** @type {import("./state.js").Update} */
  update(change, step) {
    const { family = this.state.family } = change;
    if (family !== this.state.family) {
      this.history = new History(family);
      this.moveTo(this.stateAt(this.history.present) ?? freshState(family));
      this.step = undefined;
    }
    const state = { ...this.state, ...change };
    state.options = Object.fromEntries(Object.entries(state.options).filter(([, value]) => value));
    const [from, to] = [addressOf(this.state), addressOf(state)];
    const { rival } = this;
    if (from === to || (step !== undefined && step === this.step && !rival)) {
      this.state = state;
      if (from !== to) this.history.write(to);
      return;
    }
    const { past } = this.history.steps;
    if (!rival || !past.includes(from)) past.push(from);
    if (rival && rival !== to) past.push(rival);
    this.history.write(to, { past, future: [] });
    this.moveTo(state);
    this.step = step;
  }

  /**
   * The next change is a step of its own, if the last was of this kind.
   * @param {string} kind
   */
  endStep(kind) {
    if (this.step?.startsWith(kind)) this.step = undefined;
  }

  /**
   * It passes over steps that changed nothing in the end, or that cannot be read.
   * @param {import("./history.js").Side} side
   */
  travel(side) {
    const { steps } = this;
    const from = addressOf(this.state);
    while (steps[side].length > 0) {
      const state = this.stateAt(steps[side].pop());
      if (!state || addressOf(state) === from) continue;
      steps[side === "past" ? "future" : "past"].push(from);
      this.moveTo(state);
      break;
    }
    this.history.write(addressOf(this.state), steps);
    this.step = undefined;
  }
}
