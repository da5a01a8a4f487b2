// Describes what the page and the server send each other. It holds only types.

/**
 * One message from the server.
 * @typedef {object} Frame
 * @property {(import("./story.js").Block | import("./chat.js").Quote)[]} [blocks] Only a heartbeat has none.
 * @property {number} [session] With it come `number`, `screen`, `form`, `is_password_new` and `playing`.
 * @property {number} [number] A session's frames are numbered from 1.
 * @property {string} [screen]
 * @property {Form} [form]
 * @property {boolean} [is_password_new]
 * @property {string} [password_label]
 * @property {string | null} [playing] This lobby command would resume the game in play.
 * @property {import("./scene.js").Scene} [scene]
 * @property {boolean} [ok] Only a reply has this field and the ones down to `footer`.
 * @property {number} [answered] The reply is to the page's line with this number.
 * @property {string | null} [name]
 * @property {string | null} [token]
 * @property {string | null} [confirm] The player has to confirm that this name is theirs.
 * @property {string | null} [confirm_label]
 * @property {string | null} [offer] The player is offered this name instead of the one that they gave.
 * @property {string[]} [paused]
 * @property {boolean} [was_for_another_form]
 * @property {[name: string, isIgnored: boolean] | null} [ignoring]
 * @property {string} [footer] This says why a press did nothing.
 * @property {Past} [past] Only the first frame to a page that has come back has it.
 * @property {{reason: string, reconnect: boolean}} [closing]
 */

/**
 * What a page may have missed while its link was down.
 * @typedef {object} Past
 * @property {{number: number, blocks: import("./story.js").Block[]}[]} story
 * @property {number} forgotten Story entries up to this frame number have been dropped.
 * @property {{number: number, blocks: import("./chat.js").Quote[]}[]} chat
 * @property {number} answered The page's lines up to this number were answered, and no later one will be.
 * @property {number[]} refused These among them were refused.
 * @property {string | null} name
 */

/** @typedef {"code" | "name" | "password" | "command"} Form */

/**
 * A line for the server. It comes either from a form or from a button of the scene with that id.
 * @typedef {{line: string, form?: Form, scene?: number, had_password?: boolean}} Message
 */

export {};
