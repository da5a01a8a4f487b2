// The parts that the host's page is built from: buttons, forms, tables and dialogs.

import { byId, element } from "./draw.js";

/** @typedef {() => Promise<string | undefined | void> | void} Action It may return words for the footer. */

/** Holds what each part was last drawn from. @type {Map<string, string>} */
const drawn = new Map();
/** These controls are waiting for the server. @type {WeakSet<Element>} */
const busy = new WeakSet();
/** A button that was replaced between the press and the release would lose its click. */
let isPressed = false;
for (const type of ["pointerdown", "pointerup", "pointercancel", "pointermove"]) {
  addEventListener(type, (event) => (isPressed = /** @type {PointerEvent} */ (event).buttons === 1));
}

/**
 * Draws a part again only if its state has changed, and keeps the keyboard on the button that it was on.
 * @param {string} id
 * @param {unknown} state
 * @param {() => (Node | string)[]} draw
 * @returns {void}
 */
export function redraw(id, state, draw) {
  const part = byId(id);
  const key = JSON.stringify(state);
  if (drawn.get(id) === key || (isPressed && part.matches(":hover"))) return;
  drawn.set(id, key);
  const focused = part.contains(document.activeElement) ? identityOf(document.activeElement) : null;
  part.replaceChildren(...draw());
  if (!focused) return;
  const same = [...part.querySelectorAll("button")].find((button) => identityOf(button) === focused);
  if (!same) part.tabIndex = -1;
  (same ?? part).focus({ preventScroll: true });
}

/**
 * The buttons of a list have the same labels in every row, so the row's own words tell them apart.
 * @param {Element | null} button
 * @returns {string}
 */
function identityOf(button) {
  return JSON.stringify([button?.closest(".row")?.firstChild?.textContent, button?.textContent]);
}

/**
 * Runs a control's action, and shows how it went. While a slow one runs, every other control still works.
 *
 * An action that returns words is finished, so its dialog closes. A refusal goes into that dialog instead.
 * @param {Element} control
 * @param {Action} action
 * @returns {Promise<void>}
 */
async function run(control, action) {
  if (busy.has(control)) return;
  const said = byId("said");
  const own = control.closest("dialog");
  busy.add(control);
  said.className = "";
  said.textContent = "Working\u2026";
  try {
    const words = await action();
    said.className = "";
    said.textContent = words ?? "";
    if (words) own?.close();
  } catch (refusal) {
    const shown = (own?.open && own.querySelector(".refusal")) || said;
    said.className = "refused";
    said.textContent = "";
    shown.textContent = /** @type {Error} */ (refusal).message;
  }
  busy.delete(control);
}

/**
 * @param {string} label
 * @param {Action} action
 * @param {string} [className]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, className = "") {
  const made = element("button", className, label);
  made.type = "button";
  made.onclick = () => run(made, action);
  return made;
}

/**
 * @param {HTMLElement} form
 * @param {(fields: Record<string, string>) => ReturnType<Action>} action
 * @returns {void}
 */
export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const entries = [...new FormData(/** @type {HTMLFormElement} */ (form))];
    run(form, () => action(Object.fromEntries(entries.map(([name, value]) => [name, String(value)]))));
  };
}

/**
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 * @returns {HTMLElement}
 */
export function table(headings, rows) {
  const head = element("thead", "", element("tr", "", ...headings.map((heading) => element("th", "", heading))));
  const body = rows.map((cells) => element("tr", "", ...cells.map((cell) => element("td", "", cell))));
  return element("table", "", head, element("tbody", "", ...body));
}

/**
 * Opens a dialog, which is thrown away when it closes. Its last button closes it, and has the focus unless there is a
 * field, so that Enter from habit destroys nothing.
 * @param {string} title
 * @param {(Node | string)[]} contents
 * @param {HTMLElement[]} buttons
 * @param {string} [wayOut]
 * @returns {HTMLFormElement}
 */
export function dialog(title, contents, buttons, wayOut = "Cancel") {
  closeDialogs();
  const refusal = element("p", "refusal");
  const close = element("button", "", wayOut);
  const form = element(
    "form",
    "",
    element("h2", "", title),
    ...contents,
    refusal,
    element("div", "buttons", ...buttons, close),
  );
  const made = element("dialog", "", form);
  refusal.setAttribute("role", "alert");
  made.setAttribute("aria-label", title);
  close.type = "button";
  close.onclick = closeDialogs;
  made.onclose = () => made.remove();
  document.body.append(made);
  made.showModal();
  /** @type {HTMLElement} */ (form.querySelector("input, select") ?? close).focus();
  return form;
}

/** @returns {void} */
export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/**
 * @param {string} words Their line breaks are kept.
 * @returns {HTMLElement}
 */
export function text(words) {
  return Object.assign(element("p", "text", words), { tabIndex: 0 });
}

/**
 * Makes a button that asks for one more word, and then acts on it.
 * @param {string} label
 * @param {string} question
 * @param {(typed: string) => ReturnType<Action>} action
 * @param {() => string[]} [offered] The field suggests these.
 * @returns {HTMLButtonElement}
 */
export function fieldButton(label, question, action, offered = () => []) {
  return button(label, () => {
    const field = Object.assign(element("input", ""), { name: "typed", required: true, autocomplete: "off" });
    const suggestions = element("datalist", "", ...offered().map((word) => new Option(word)));
    suggestions.id = "suggestions";
    field.setAttribute("list", suggestions.id);
    const form = dialog(
      label,
      [element("label", "", question, field), suggestions],
      [element("button", "next", label)],
    );
    onSubmit(form, ({ typed }) => action(typed.trim()));
  });
}
