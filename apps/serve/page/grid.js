// A grid of cells that can be drawn on by pointer and by keyboard.
import { GridView } from "./view.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {[number, number]} Point In pixels, from the grid's corner. */

// A finger that rests this long before it has gone this far draws. Otherwise it scrolls.
const REST_MS = 300;
const TREMOR_PIXELS = 10;

/** @type {Record<string, Place | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class GridEditor extends GridView {
  /**
   * @param {HTMLElement} holder
   * @param {(places: Place[], starts: boolean) => void} paint Gets each part of a stroke.
   * @param {(place: Place, key: string, continues: boolean) => boolean} [type] True if it used the key.
   */
  constructor(holder, paint, type) {
    super(holder);
    this.paint = paint;
    this.type = type;
    /** @type {Place} */
    this.cursor = [0, 0];
    /** @type {Point[][]} As they were when the pointer went down. */
    this.centres = [];
    /** @type {Point} */
    this.pointer = [0, 0];
    /** @type {number | undefined} The pointer that is drawing. */
    this.held = undefined;
    /** @type {PointerEvent | undefined} A finger that is down, and may yet tap, draw or scroll. */
    this.touch = undefined;
    this.typing = false;
    this.stroking = false;
    holder.onpointerdown = (event) => this.press(event);
    holder.onpointermove = (event) => this.drag(event);
    holder.onpointerup = holder.onpointercancel = (event) => this.release(event);
    holder.addEventListener("touchmove", (event) => this.keepFromScrolling(event), {
      passive: false,
    });
    holder.onkeydown = (event) => this.key(event);
  }

  /** @type {(rows: number, columns: number, layers: number, lattice: string) => void} */
  build(rows, columns, layers, lattice) {
    super.build(rows, columns, layers, lattice);
    this.cursor = [0, 0];
    this.cells[0][0].tabIndex = 0;
  }

  /** No cell may move under a stroke, so this waits for its end. */
  fit() {
    if (this.held === undefined) super.fit();
  }

  /** @type {(row: number, column: number) => Place} */
  within(row, column) {
    /** @type {(value: number, size: number) => number} */
    const clamp = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
    return [clamp(row, this.cells.length), clamp(column, this.cells[0].length)];
  }

  /** @type {(event: {clientX: number, clientY: number}) => Point} */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.holder.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @type {(cell: HTMLElement) => Point} */
  centreOf(cell) {
    const { left, top, width, height } = cell.getBoundingClientRect();
    const isTriangle = this.holder.dataset.lattice === "triangle";
    const depth = !isTriangle ? 1 / 2 : "down" in cell.dataset ? 1 / 3 : 2 / 3;
    return this.pointOf({ clientX: left + width / 2, clientY: top + height * depth });
  }

  /**
   * On each of the lattices, a point is in the cell whose centre is nearest.
   * @param {Point} point
   */
  placeAt([x, y]) {
    let best = { distance: Infinity, place: this.cursor };
    for (const [r, row] of this.centres.entries())
      for (const [c, centre] of row.entries()) {
        const distance = (centre[0] - x) ** 2 + (centre[1] - y) ** 2;
        if (distance < best.distance) best = { distance, place: [r, c] };
      }
    return best.place;
  }

  /** @param {Place} place */
  moveTo(place) {
    this.cells[this.cursor[0]][this.cursor[1]].removeAttribute("tabindex");
    this.cursor = place;
    this.typing = false;
    const cell = this.cells[place[0]][place[1]];
    cell.tabIndex = 0;
    return cell;
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const mayScroll = getComputedStyle(this.holder).touchAction !== "none";
    if (event.pointerType !== "mouse" && mayScroll) this.touch = event;
    else this.hold(event);
  }

  /** @param {PointerEvent} event */
  hold(event) {
    this.held = event.pointerId;
    this.holder.setPointerCapture(event.pointerId);
    this.begin(event);
  }

  /** @param {PointerEvent} event */
  release({ type, pointerId }) {
    if (type === "pointerup" && this.touch?.pointerId === pointerId) this.begin(this.touch);
    this.touch = undefined;
    if (this.held === pointerId) this.held = undefined;
    this.fit();
  }

  /** @param {TouchEvent} event */
  keepFromScrolling(event) {
    if (this.held !== undefined && event.cancelable) event.preventDefault();
  }

  /**
   * Settles what a finger means, once it moves.
   * @type {(down: PointerEvent, moved: PointerEvent) => void}
   */
  follow(down, moved) {
    const hasRested = moved.timeStamp - down.timeStamp >= REST_MS;
    const distance = Math.hypot(moved.clientX - down.clientX, moved.clientY - down.clientY);
    if (hasRested || distance > TREMOR_PIXELS) this.touch = undefined;
    if (hasRested) this.hold(down);
  }

  /** @param {PointerEvent} event */
  begin(event) {
    this.centres = this.cells.map((row) => row.map((cell) => this.centreOf(cell)));
    this.pointer = this.pointOf(event);
    this.moveTo(this.placeAt(this.pointer));
    this.paint([this.cursor], true);
  }

  /**
   * A quick hand skips cells, so the line from the last one is filled in.
   * @param {PointerEvent} event
   */
  drag(event) {
    if (this.touch?.pointerId === event.pointerId) this.follow(this.touch, event);
    if (this.held !== event.pointerId) return;
    const [from, to] = [this.pointer, this.pointOf(event)];
    const stride = this.cells[0][0].offsetWidth / 4;
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / stride);
    const places = Array.from({ length: steps }, (_, i) => {
      const share = (i + 1) / steps;
      return this.placeAt([
        from[0] + (to[0] - from[0]) * share,
        from[1] + (to[1] - from[1]) * share,
      ]);
    });
    this.pointer = to;
    if (places.every((place) => `${place}` === `${this.cursor}`)) return;
    this.moveTo(places[steps - 1]).focus({ preventScroll: true });
    this.paint(places, false);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) {
      this.moveTo(this.within(this.cursor[0] + step[0], this.cursor[1] + step[1])).focus();
      if (event.shiftKey) this.paint([this.cursor], !this.stroking);
      this.holder.dispatchEvent(new Event("cursormove"));
      this.stroking = event.shiftKey;
    } else if (event.key === " " || event.key === "Enter") {
      this.paint([this.cursor], true);
      this.stroking = true;
      this.typing = false;
    } else if (this.type?.(this.cursor, event.key, this.typing)) {
      this.typing = true;
    } else {
      return;
    }
    event.preventDefault();
  }
}
