// Asks the current question, and shows its answer and its downloads.
import { byId, element, inputById, passFocus } from "./dom.js";
import { download, downloadAsPng, imageOf } from "./download.js";
import { FAMILIES } from "./families.js";
import { baseOf } from "./field.js";
import { commandOf, requestOf } from "./request.js";
import { Errand } from "./server.js";
import { remarksOn, tellingOf } from "./telling.js";
import { statesOf } from "./tools.js";
import { cellsIn, clearComplaints, complain, sentence } from "./trouble.js";

/** @typedef {import("./request.js").Request} Request */
/** @typedef {import("./server.js").Reply} Reply */
/** @typedef {import("./state.js").State} State */

const PAUSE_MS = 120; // lets a stroke or a word end before work starts
const LONG_HEADLINE = 40;
const NO_SOLUTION = 1;
const BAD_INPUT = 2;
const OFFERS = ["again", "play", "save-svg", "save-png", "save-text"];
const picture = /** @type {HTMLImageElement} */ (byId("picture"));

/** @type {(id: string, action?: (() => unknown) | false | "", label?: string) => void} */
function offer(id, action, label) {
  if (!action) passFocus(byId(id), byId("answer"));
  Object.assign(
    byId(id),
    { hidden: !action, onclick: action || null },
    label && { textContent: label },
  );
}

/** @type {(name: string, svg?: string) => void} */
function showPicture(name, svg) {
  URL.revokeObjectURL(picture.src);
  // As an image, an SVG can run nothing.
  if (svg) picture.src = URL.createObjectURL(imageOf(svg));
  picture.hidden = !svg;
  offer("save-svg", svg && (() => download(`${name}.svg`, imageOf(svg))));
  offer("save-png", svg && (() => downloadAsPng(`${name}.png`, svg)));
}

/** @type {(name: string, reply: Reply) => void} */
function showPictures(name, { svg, maps = [] }) {
  const menu = inputById("map");
  const chosen = menu.value;
  menu.replaceChildren(
    ...maps.map(({ title }) => new Option(title, title, false, title === chosen)),
  );
  byId("map-field").hidden = maps.length === 0;
  const show = () => showPicture(name, maps.find(({ title }) => title === menu.value)?.svg ?? svg);
  menu.onchange = show;
  show();
}

/**
 * The working has paragraphs, which a narrow page may break elsewhere, and tables, which it may not.
 * @param {string} text
 */
function showLines(text) {
  const parts = text.split(/((?:^\S.*\n)+)/m).filter(Boolean);
  const classOf = (/** @type {string} */ part) => (/^\S.*[a-z]{2}/.test(part) ? "prose" : "");
  byId("lines").replaceChildren(
    ...parts.map((part) => element("span", { className: classOf(part) }, part)),
  );
}

/**
 * What is wrong in the page's own terms. It works out a field by itself, and so knows numbers only
 * in digits.
 * @type {(state: State) => Reply | undefined}
 */
function refusalOf(state) {
  const { family, options } = state;
  const cells = state.cells.flat();
  if (family === "spray" && baseOf(state) === undefined && cells.includes("."))
    return { error: "base: type a whole number, in digits", code: BAD_INPUT };
  if (family !== "lightsout" || !/^([2-9]|[1-9]\d+)?$/.test(options.states ?? "")) return undefined;
  const highest = Math.max(...cells.map((cell) => +cell || 0));
  if (highest < statesOf(state)) return undefined;
  const error = `a cell has the state ${highest}, so States must be at least ${highest + 1}`;
  return { error, code: BAD_INPUT };
}

export class AnswerPane {
  /**
   * @param {object} page What an answer can do to the rest of the page.
   * @param {() => void} page.reseed
   * @param {(marks: import("./drawing.js").Mark[]) => void} page.mark
   * @param {(card: Record<string, any>) => void} page.play
   */
  constructor({ reseed, mark, play }) {
    this.reseed = reseed;
    this.mark = mark;
    this.play = play;
    this.asked = "";
    this.errand = new Errand(byId("working"), () => byId("answer"));
  }

  /** @param {State} state */
  show(state) {
    const request = requestOf(state);
    if (this.asked === JSON.stringify(request)) return;
    this.asked = JSON.stringify(request);
    byId("command").textContent = commandOf(request);
    void this.run(state, request);
  }

  /**
   * In place of an answer, while there is no question.
   * @type {(state: State, error: string) => void}
   */
  refuse(state, error) {
    this.errand.stop();
    this.asked = byId("command").textContent = "";
    this.showReply(state, requestOf(state), { error, code: NO_SOLUTION });
  }

  /** @type {(state: State, request: Request) => Promise<void>} */
  async run(state, request) {
    byId("answer").ariaBusy = "true";
    for (const id of OFFERS) offer(id);
    clearComplaints();
    this.mark([]);
    this.errand.stop();
    const reply = refusalOf(state) ?? (await this.errand.run(request, PAUSE_MS));
    if (reply) this.showReply(state, request, reply);
  }

  /** @type {(state: State, request: Request, reply: Reply) => void} */
  showReply(state, request, reply) {
    const { family, verb, options = {} } = request;
    const question = FAMILIES[family].questions[verb];
    const told = tellingOf(request, reply, state.cells);
    const { headline = "", why = "", lines = "", standsAlone } = told;
    const { text, error, code } = standsAlone ? /** @type {Reply} */ ({}) : reply;
    Object.assign(byId("headline"), {
      textContent: headline,
      className: headline.length > LONG_HEADLINE ? "long" : "",
    });
    byId("error").textContent = !error
      ? ""
      : code === BAD_INPUT
        ? complain(request, error)
        : sentence(error);
    byId("why").textContent = sentence(why);
    showLines(lines);
    byId("remarks").textContent = standsAlone ? "" : remarksOn(request, reply, told);
    const faulty = cellsIn(error ? `${error} ${why}` : headline === "0" ? why : "");
    this.mark(told.marks ?? faulty.map((at) => ({ at, look: "fault" })));

    const name = `gridtally-${family}-${verb}`;
    byId("map-name").textContent = family === "array" ? "Value" : "Piece";
    showPictures(name, standsAlone ? {} : reply);
    picture.alt = error ? "The evidence" : question.label;
    const ending = verb === "prob" || "heights" in options ? "csv" : "txt";
    offer("save-text", text && (() => download(`${name}.${ending}`, new Blob([text]))));
    if (error && code !== NO_SOLUTION && code !== BAD_INPUT)
      offer("again", () => this.run(state, request), "Run again");
    else offer("again", !error && Boolean(question.implied?.seed) && this.reseed, "Another");
    const card = verb === "generate" && reply.fields;
    offer("play", card && (() => this.play(card)));
    if (document.activeElement === byId("answer")) byId("again").focus({ preventScroll: true });
    byId("answer").ariaBusy = "false";
  }
}
