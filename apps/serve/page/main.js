// Joins the parts of the page.
import { addressOf, stateOf } from "./address.js";
import { AnswerPane } from "./answer.js";
import { Desk } from "./desk.js";
import { byId, element, passFocus, showChoices } from "./dom.js";
import { copy } from "./download.js";
import { Drawing } from "./drawing.js";
import { EXAMPLES } from "./examples.js";
import { FAMILIES } from "./families.js";
import { Making } from "./making.js";
import { showOptions } from "./options.js";
import { Pasting } from "./pasting.js";
import { PiecePicker } from "./pieces.js";
import { Recipes } from "./recipes.js";
import { Shaping } from "./shaping.js";
import { withOption } from "./state.js";

const ADDRESS_PAUSE_MS = 100; // browsers limit how often the address may change

let addressTimer = 0;
const desk = new Desk();
const current = () => desk.state;
const drawing = new Drawing(current, update);
const shaping = new Shaping(current, update);
const picker = new PiecePicker(current, update);
const making = new Making(desk, update, (tool) => drawing.take(tool));
const pasting = new Pasting(current, update);
const recipes = new Recipes(current, update);
const answer = new AnswerPane({
  reseed: () => setOption("seed", `${Math.floor(Math.random() * 1e6)}`),
  mark: (marks) => drawing.mark(marks),
  play,
});

/**
 * Lays a challenge's pieces on the board. The count is then 1 for as long as the player is right.
 * @param {Record<string, any>} card
 */
function play({ pieces, use = desk.state.options.pieces }) {
  const laid = pieces.map((/** @type {{cells: number[][]}} */ { cells }) =>
    cells.map(([row, column, layer = 0]) => [row, column, layer]),
  );
  const plainCount = { log: "", by: "", weight: "", mod: "", distinct: "", group: "", explain: "" };
  update({ laid, verb: "count", options: { ...desk.state.options, ...plainCount, pieces: use } });
  drawing.take("lay");
  byId("about").textContent =
    "Lay the rest. The count is 1 while you are right, and “Any tiling” shows the solution.";
}

function showSteps() {
  const { past, future } = desk.steps;
  const [undo, redo] = [byId("undo"), byId("redo")];
  for (const button of [undo, redo]) button.removeAttribute("disabled");
  if (past.length === 0) passFocus(undo, redo);
  if (future.length === 0) passFocus(redo, undo);
  undo.toggleAttribute("disabled", past.length === 0);
  redo.toggleAttribute("disabled", future.length === 0);
}

function showQuestion() {
  const { state } = desk;
  // A page that grew shorter than what is in view would scroll, and move what is being pointed at.
  document.body.style.minHeight = `${Math.floor(scrollY + document.documentElement.clientHeight)}px`;
  showChoices("families", FAMILIES, state.family, (family) => update({ family }));
  showChoices("questions", FAMILIES[state.family].questions, state.verb, (verb) =>
    update({ verb }),
  );
  showOptions(state, setOption);
  for (const part of [drawing, shaping, picker, making, pasting, recipes]) part.show();
  showSteps();
  for (const id of ["copied", "about", "damaged", "slip"]) byId(id).textContent = "";
}

function show() {
  showQuestion();
  answer.show(desk.state);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, "", addressOf(desk.state)),
    ADDRESS_PAUSE_MS,
  );
}

/** @type {import("./state.js").Update} */
function update(change, step) {
  desk.update(change, step);
  show();
}

/** @type {(name: string, value: string, isTyped?: boolean) => void} */
function setOption(name, value, isTyped) {
  update(withOption(desk.state, name, value), isTyped ? `option ${name}` : undefined);
}

/** @param {"past" | "future"} from */
function travel(from) {
  desk.travel(from);
  show();
}

function openAddress() {
  clearTimeout(addressTimer);
  let opened = {};
  try {
    if (location.hash.length > 1) opened = stateOf(location.hash);
  } catch (fault) {
    const { message } = /** @type {Error} */ (fault);
    showQuestion();
    byId("damaged").textContent = `${message} Ask for it again, or go on from this board.`;
    return answer.refuse(desk.state, `${message} So there is no answer.`);
  }
  desk.update(opened);
  show();
}

for (const [value, { label, about, state }] of Object.entries(EXAMPLES)) {
  const onclick = () => {
    update(state);
    byId("about").textContent = about;
  };
  byId("examples").append(element("button", { value, title: about, onclick }, label));
}
byId("undo").onclick = () => travel("past");
byId("redo").onclick = () => travel("future");
byId("copy-command").onclick = () => copy(byId("command").textContent ?? "", byId("copied"));
byId("copy-address").onclick = () =>
  copy(new URL(addressOf(desk.state), location.href).href, byId("copied"));
document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isInPasteBox = byId("paste").contains(/** @type {Node} */ (event.target));
  if (!(event.ctrlKey || event.metaKey) || isInPasteBox || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  travel(key === "z" && !event.shiftKey ? "past" : "future");
});
// What is typed into an option is one step, until the user leaves it or begins to erase.
let wasErasing = false;
document.addEventListener("beforeinput", ({ target, inputType }) => {
  const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (target);
  const erases = inputType.startsWith("delete");
  if (selectionStart !== selectionEnd || (erases && !wasErasing)) desk.endStep("option");
  wasErasing = erases;
});
document.addEventListener("focusout", () => desk.endStep("option"));
addEventListener("storage", showSteps);
window.onhashchange = openAddress;
openAddress();
