// A grid of cells that can be drawn on by pointer and by keyboard.
import { changes, element } from "./dom.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {{text: string, look: string, meaning: string}} Face */

/** @type {Record<string, Place | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class GridEditor {
  /**
   * @param {HTMLElement} holder
   * @param {(places: Place[], starts: boolean) => void} paint Gets each part of a stroke.
   * @param {(place: Place, key: string, continues: boolean) => boolean} [type] True if it used the key.
   */
  constructor(holder, paint, type) {
    this.holder = holder;
    this.paint = paint;
    this.type = type;
    /** @type {HTMLElement[][]} */
    this.cells = [];
    /** @type {Place} */
    this.cursor = [0, 0];
    this.typing = false;
    this.stroking = false;
    holder.onpointerdown = (event) => this.press(event);
    holder.onpointermove = (event) => this.drag(event);
    holder.onkeydown = (event) => this.key(event);
  }

  /** @param {Face[][]} faces */
  show(faces) {
    const [rows, columns] = [faces.length, faces[0].length];
    if (changes(this.holder, `${rows}x${columns}`)) {
      this.cells = faces.map((row) => row.map(() => element("div", { role: "gridcell" })));
      this.holder.replaceChildren(
        ...this.cells.map((row) => element("div", { role: "row" }, ...row)),
      );
      this.holder.style.setProperty("--rows", `${rows}`);
      this.holder.style.setProperty("--columns", `${columns}`);
      this.cursor = [0, 0];
      this.cells[0][0].tabIndex = 0;
    }
    for (const [r, row] of faces.entries())
      for (const [c, { text, look, meaning }] of row.entries()) {
        const cell = this.cells[r][c];
        const ariaLabel = `row ${r + 1}, column ${c + 1}: ${meaning}`;
        if (cell.className !== look || cell.ariaLabel !== ariaLabel)
          Object.assign(cell, { className: look, textContent: text, ariaLabel });
      }
  }

  /** @type {(row: number, column: number) => Place} */
  within(row, column) {
    /** @type {(value: number, size: number) => number} */
    const clamp = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
    return [clamp(row, this.cells.length), clamp(column, this.cells[0].length)];
  }

  /** @param {PointerEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = this.cells[0][0].getBoundingClientRect();
    return this.within((clientY - top) / height, (clientX - left) / width);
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
    if (event.button !== 0) return;
    this.holder.setPointerCapture(event.pointerId);
    this.moveTo(this.placeOf(event));
    this.paint([this.cursor], true);
  }

  /**
   * A quick hand skips cells, so the line from the last one is filled in.
   * @param {PointerEvent} event
   */
  drag(event) {
    if (!this.holder.hasPointerCapture(event.pointerId)) return;
    const [row, column] = this.cursor;
    const end = this.placeOf(event);
    const [down, right] = [end[0] - row, end[1] - column];
    const length = Math.max(Math.abs(down), Math.abs(right));
    if (length === 0) return;
    this.moveTo(end).focus({ preventScroll: true });
    const along = (/** @type {number} */ share) =>
      this.within(row + 0.5 + down * share, column + 0.5 + right * share);
    this.paint(
      Array.from({ length }, (_, i) => along((i + 1) / length)),
      false,
    );
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) {
      this.moveTo(this.within(this.cursor[0] + step[0], this.cursor[1] + step[1])).focus();
      if (event.shiftKey) this.paint([this.cursor], !this.stroking);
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
