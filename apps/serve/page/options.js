// The controls for a question's options.
import { byId, changes, element } from "./dom.js";
import { FAMILIES, OPTIONS } from "./families.js";

/**
 * @param {string} name
 * @param {(name: string, value: string) => void} set An empty value is the default.
 */
function control(name, set) {
  const { label, example, choices } = OPTIONS[name];
  if (choices) {
    const menu = element(
      "select",
      { name },
      ...choices.map((text, i) => new Option(text, i > 0 ? text : "")),
    );
    menu.onchange = () => set(name, menu.value);
    return element("label", {}, label, menu);
  }
  const size = name === "pieces" ? 22 : 7;
  const input = element(
    "input",
    example ? { name, placeholder: example, size, spellcheck: false } : { name, type: "checkbox" },
  );
  input.oninput = () => set(name, example ? input.value.trim() : input.checked ? "on" : "");
  return example ? element("label", {}, label, input) : element("label", {}, input, label);
}

/**
 * @param {import("./state.js").State} state
 * @param {(name: string, value: string) => void} set
 */
export function showOptions({ family, verb, options, drawn }, set) {
  const holder = byId("options");
  const names = FAMILIES[family].questions[verb].options;
  if (changes(holder, names.join()))
    holder.replaceChildren(...names.map((name) => control(name, set)));
  for (const menu of holder.querySelectorAll("select")) menu.value = options[menu.name] ?? "";
  for (const input of holder.querySelectorAll("input")) {
    const value = options[input.name] ?? "";
    if (input.type === "checkbox") input.checked = value !== "";
    else if (input.value.trim() !== value) input.value = value;
    if (input.name === "pieces")
      input.placeholder = drawn.length > 0 ? "only those drawn" : "domino";
  }
}
