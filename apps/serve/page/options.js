// The controls for a question's options, each made from its row of the table.
import { byId, changes, element } from "./dom.js";
import { FAMILIES } from "./families.js";
import { applies, optionsOf, rowOf, wordsFor } from "./offered.js";
import { withDefaults } from "./request.js";

/** @typedef {import("./table.js").Row & ReturnType<typeof wordsFor>} Row In the page's words. */
/** @typedef {(value: string, isTyped?: boolean) => void} Set An empty value is the default. */

/** @type {(family: string, verb: string, name: string) => Row} */
function wordedRow(family, verb, name) {
  const row = { ...rowOf(family, verb, name), ...wordsFor(family, name) };
  if (name !== "reach") return row;
  // These take a number, so the table has them in its help alone.
  const more = ["steps:2", "leaper:1,3"].filter((kind) => family !== "path" || kind !== "steps:2");
  return { ...row, choices: [...row.choices, ...more] };
}

/** @type {(name: string, row: Row, set: Set) => HTMLElement[]} */
function checkboxes(name, { choices }, set) {
  const boxes = choices.map((value) => element("input", { name, value, type: "checkbox" }));
  for (const box of boxes)
    box.oninput = () => set(boxes.flatMap((each) => (each.checked ? [each.value] : [])).join());
  return boxes.map((box) => element("label", {}, box, box.value));
}

/** @type {(name: string, row: Row, set: Set) => HTMLElement} */
function menu(name, row, set) {
  const entries = row.choices.map((text) => new Option(text, text === row.default ? "" : text));
  if (!row.default) entries.unshift(new Option(row.unset ?? "", ""));
  const made = element("select", { name }, ...entries);
  made.onchange = () => set(made.value);
  return made;
}

/** @type {(name: string, row: Row, set: Set) => HTMLElement[]} */
function field(name, row, set) {
  const size = row.type === "pieces" ? 28 : row.type === "text" ? 11 : 7;
  const input = element("input", { name, size, spellcheck: false, autocomplete: "off" });
  input.oninput = () => set(input.value.trim(), true);
  if (row.choices.length === 0) return [input];
  const list = element(
    "datalist",
    { id: `${name}-list` },
    ...row.choices.map((s) => new Option(s)),
  );
  input.setAttribute("list", list.id);
  return [input, list];
}

/** @type {(name: string, set: Set) => HTMLElement} */
function lines(name, set) {
  const box = element("textarea", { name, spellcheck: false, autocapitalize: "off" });
  box.oninput = () => set(box.value.trim(), true);
  return box;
}

/** @type {(name: string, row: Row, set: Set) => HTMLElement} */
function control(name, row, set) {
  const { label, help } = row;
  const holder = element("div", { className: "option", id: `option-${name}`, title: help });
  if (row.type === "flag") {
    const box = element("input", { name, type: "checkbox", value: "on" });
    box.oninput = () => set(box.checked ? "on" : "");
    holder.append(element("label", {}, box, label));
  } else if (row.type === "choices") {
    holder.append(label, ...checkboxes(name, row, set));
  } else if (row.type === "lines") {
    holder.append(element("label", {}, label, lines(name, set)));
  } else {
    const parts = row.type === "choice" ? [menu(name, row, set)] : field(name, row, set);
    holder.append(element("label", {}, label, ...parts));
  }
  holder.append(element("p", { className: "error complaint" }));
  return holder;
}

/**
 * @param {import("./state.js").State} state
 * @param {(name: string, value: string, isTyped?: boolean) => void} set
 */
export function showOptions(state, set) {
  const { family, verb, options } = state;
  const names = optionsOf(family, verb);
  const { first } = FAMILIES[family].questions[verb];
  const homeOf = (/** @type {string} */ name) =>
    name === "pieces" ? "piece-list" : first.includes(name) ? "options" : "more-options";
  const isNew = changes(byId("options"), `${family} ${verb}`);
  for (const home of isNew ? ["piece-list", "options", "more-options"] : []) {
    const controls = names
      .filter((name) => homeOf(name) === home)
      .map((name) =>
        control(name, wordedRow(family, verb, name), (...given) => set(name, ...given)),
      );
    byId(home).replaceChildren(...controls);
  }
  // An option that changes the answer is never out of sight.
  const inUse = names.filter((name) => homeOf(name) === "more-options" && options[name]);
  if (changes(byId("more"), inUse.join()) && inUse.length > 0)
    byId("more").toggleAttribute("open", true);

  const implied = withDefaults(state);
  for (const name of names) {
    const value = options[name] ?? "";
    const row = wordedRow(family, verb, name);
    byId(`option-${name}`).hidden = !applies(name, options);
    for (const each of byId(`option-${name}`).querySelectorAll("select")) each.value = value;
    /** @type {NodeListOf<HTMLInputElement>} */
    const inputs = byId(`option-${name}`).querySelectorAll("input, textarea");
    for (const input of inputs) {
      if (row.type === "flag") input.checked = value !== "";
      else if (row.type === "choices") input.checked = value.split(",").includes(input.value);
      else if (input.value.trim() !== value) input.value = value;
      if (input instanceof HTMLTextAreaElement) input.rows = input.value.split("\n").length + 1;
      input.placeholder = implied[name] ?? (row.default || (row.unset ?? ""));
    }
  }
}
