// Makes elements. Every word goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} name This names one of the symbols in play.html.
 * @param {number} x The figure is centred on x and y.
 * @param {number} y
 * @param {number} size
 * @returns {SVGElement}
 */
export function figure(name, x, y, size) {
  return shape("use", { href: `#${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} form This is the form's id.
 * @returns {HTMLInputElement} Returns the field that is typed into.
 */
export function fieldOf(form) {
  return /** @type {HTMLInputElement} */ (byId(form).querySelector(".field"));
}

/**
 * Replaces the form's field with an empty one, because Undo could bring back the old field's text.
 * @param {string} form
 * @returns {void}
 */
export function renewField(form) {
  fieldOf(form).value = "";
  fieldOf(form).replaceWith(fieldOf(form).cloneNode());
}

/**
 * @param {HTMLElement} shown
 * @returns {HTMLElement}
 */
export function unspoken(shown) {
  shown.setAttribute("aria-hidden", "true");
  return shown;
}

/**
 * Changes an element's text only if it differs, since a screen reader would read it again.
 * @param {string} id
 * @param {string} words
 * @returns {void}
 */
export function setText(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

/**
 * A device with a mouse is taken to have a keyboard too, since a page cannot ask for one.
 * @returns {boolean}
 */
export function hasKeyboard() {
  return matchMedia("(hover: hover)").matches;
}
