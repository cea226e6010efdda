// Small helpers for elements. Text is only ever set as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Fills a group with radio buttons. It keeps those it has if they are the same, and so the focus.
 * @param {string} id
 * @param {Record<string, {label: string}>} choices
 * @param {string} chosen
 * @param {(key: string) => void} choose
 */
export function showChoices(id, choices, chosen, choose) {
  const group = byId(id);
  const entries = Object.entries(choices);
  if (changes(group, entries.map(([key, { label }]) => key + label).join())) {
    const radios = entries.map(([value, { label }]) => {
      const onchange = () => choose(value);
      return element(
        "label",
        {},
        element("input", { type: "radio", name: id, value, onchange }),
        label,
      );
    });
    group.replaceChildren(...radios);
  }
  for (const radio of group.querySelectorAll("input")) radio.checked = radio.value === chosen;
}

/**
 * For an element that is about to go: if it has the focus, that passes to the heir.
 * @type {(leaving: Element, heir: HTMLElement | null) => void}
 */
export function passFocus(leaving, heir) {
  if (leaving.contains(document.activeElement)) heir?.focus({ preventScroll: true });
}

/**
 * Scrolls by as much as the change moves the element.
 * @type {(anchor: Element, change: () => void) => void}
 */
export function keepingInPlace(anchor, change) {
  const { top } = anchor.getBoundingClientRect();
  change();
  scrollBy(0, anchor.getBoundingClientRect().top - top);
}

/**
 * Whether `content` differs from what it was in the last call for this holder.
 * @param {HTMLElement} holder
 * @param {string} content
 */
export function changes(holder, content) {
  const before = holder.dataset.content;
  holder.dataset.content = content;
  return before !== content;
}
