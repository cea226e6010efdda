// The box in which the reading of the chosen cell is typed.
import { byId, changes, inputById } from "./dom.js";
import { FAMILIES } from "./families.js";

export class ReadingBox {
  /** @param {(text: string) => void} write */
  constructor(write) {
    this.box = inputById("reading");
    this.isWriting = false;
    this.box.oninput = () => {
      this.isWriting = true;
      if (this.isSound) write(this.text);
      this.isWriting = false;
      this.remark();
    };
  }

  get text() {
    return this.box.value.trim().replace(/^\+/, "") || ".";
  }

  get isSound() {
    return FAMILIES.spray.cell.test(this.text) && !/^\?./.test(this.text);
  }

  /**
   * What is half typed stays, until another cell is chosen or something else changes this one.
   * @type {(place: import("./board.js").Place, reading: string) => void}
   */
  show(place, reading) {
    const isStale = changes(this.box, `${place} ${reading}`) && !this.isWriting;
    if (isStale || document.activeElement !== this.box) this.box.value = reading;
    this.remark();
  }

  remark() {
    const isWrong = document.activeElement === this.box && this.text !== "-" && !this.isSound;
    byId("reading-error").textContent = isWrong
      ? "A reading is a whole number, so that one is not used."
      : "";
  }
}
