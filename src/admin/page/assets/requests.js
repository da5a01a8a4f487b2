// Sends the host's requests. If the server asks before it acts, the host sees the server's own question.

import { button, dialog, text } from "./parts.js";
import { ask } from "./server.js";

/**
 * @typedef {object} Handling
 * @property {(answer: import("./server.js").Answer) => ReturnType<import("./parts.js").Action>} [show] It may return words for the footer.
 * @property {() => HTMLElement[]} [before] A question offers these buttons before the one that agrees.
 */

/**
 * @param {import("./server.js").Request} request
 * @param {Handling} [handling]
 * @param {string} [agreed]
 * @returns {Promise<string | undefined | void>} Returns words for the footer, once the request is done.
 */
export async function send(request, handling = {}, agreed) {
  const answer = await ask(request, agreed);
  const { question } = answer;
  if (!question) return handling.show ? handling.show(answer) : answer.said?.text;
  const agree = button(question.button, () => send(request, handling, question.mark));
  dialog(question.prompt, [text(question.text)], [...(handling.before?.() ?? []), agree], "Go back");
}

/**
 * @param {string} label
 * @param {import("./server.js").Request} request
 * @param {string} [className]
 * @returns {HTMLButtonElement}
 */
export function requestButton(label, request, className) {
  return button(label, () => send(request), className);
}
