// Wires together the parts of the game's page. The server words every screen and names every
// action, so there are no rules or story here.

import { tunnelArrows } from "./cave.js";
import { Chat } from "./chat.js";
import { Controls, OWN_CONTROL } from "./controls.js";
import { byId, setText } from "./draw.js";
import { Forms } from "./forms.js";
import { listenToKeys } from "./keys.js";
import { Line } from "./line.js";
import { Link } from "./link.js";
import { Presses, sourceOf } from "./presses.js";
import { save } from "./saved.js";
import { drawFigures, drawPicture } from "./scene.js";
import { Story } from "./story.js";

/** @typedef {import("./scene.js").Scene} Scene */

const CONNECT = { ...OWN_CONTROL, label: "Connect again", position: "main" };
/** @type {Scene} */
const ENDED = {
  id: -1,
  title: "Disconnected",
  picture: null,
  gauges: [],
  controls: [CONNECT],
  has_move_keys: false,
  contest: null,
  door: null,
  commands: [],
};
/** @type {Scene} */
const NOBODY = { ...ENDED, title: "Welcome", controls: [] };
/** A viewport lower than this means that a phone's keyboard is up. */
const CRAMPED = { upright: 440, sideways: 250 };

const story = new Story((command, click) =>
  presses.press(sourceOf(click, command), () => send({ line: command, form: "command" }, command)),
);
const chat = new Chat(() => link.noteChatRead());
const presses = new Presses(() => link.isBusy() && !hasEnded, say);
const line = new Line((typed) => send({ line: typed, form: "command" }, typed));
const forms = new Forms(
  (typed, form) => send({ line: typed, form }, null),
  say,
  () => link.unlockName(),
);
const controls = new Controls(presses, sendTap, () => drawPicture(scene, controls));
const link = new Link({
  onFrame: show,
  onPast: showPast,
  onState: showState,
  onLoss: tellOfLoss,
  onUnsent: showUnsent,
  onLogOut: clear,
});

let scene = ENDED;
let hasEnded = false;

/**
 * @param {import("./frame.js").Frame} frame
 * @param {import("./unanswered.js").Sent | undefined} answered Holds what the player sent, if the frame answers it.
 * @returns {void}
 */
function show(frame, answered) {
  const blocks = (frame.blocks ?? []).filter((block) => block.kind !== "quote");
  const quotes = (frame.blocks ?? []).filter((block) => block.kind === "quote");
  const isStop = frame.scene !== undefined && frame.scene.id !== scene.id;
  if (!frame.past) {
    setLive("story", true);
    setLive("chat", true);
  }
  if (answered && blocks.length > 0 && quotes.length === 0) chat.makeRoom();
  for (const quote of quotes) chat.add({ quote, session: link.saved.session, isRead: false });
  if (isStop) presses.noteStop(answered !== undefined);
  if (answered) say(frame.footer ?? "");
  // The lobby's menu starts with an empty story.
  if (answered && frame.scene?.door && !scene.door) story.clear();
  if (frame.scene) showScene(frame.scene);
  const taken = frame.was_for_another_form ? undefined : answered;
  if (taken?.message.form === "command") line.remember(taken.message.line);
  const isAwaited = frame.ok !== undefined || frame.screen === undefined || isStop;
  const unasked = frame.screen === "watch" ? "followed" : "aside";
  story.add(blocks, isAwaited ? "awaited" : unasked, taken?.echo ?? null);
  if (frame.form) showForm(frame.form, answered !== undefined, frame);
  if (answered) presses.noteAnswer();
  // This waits for the link, which saves its own state after each frame.
  if (document.hidden) queueMicrotask(keepForReload);
  showBusy();
}

/**
 * @param {import("./frame.js").Past} past
 * @param {number} shown This is the number of the last frame that is on the page.
 * @returns {void}
 */
function showPast(past, shown) {
  // A screen reader has already read out what is being sent again.
  setLive("chat", false);
  setLive("story", shown > 0);
  const { session, read = 0 } = link.saved;
  // The server has only this session's chat.
  const earlier = chat.lines().filter((kept) => kept.session !== session);
  chat.clear();
  for (const kept of earlier) chat.add(kept);
  for (const { number, blocks } of past.chat) chat.add({ quote: blocks[0], session, isRead: number <= read });
  for (const { number, blocks } of past.story) if (number > shown) story.add(blocks, "awaited", null);
}

/**
 * @param {string} id
 * @param {boolean} isLive
 * @returns {void}
 */
function setLive(id, isLive) {
  byId(id).setAttribute("aria-live", isLive ? "polite" : "off");
}

/**
 * @param {Scene} newer
 * @returns {void}
 */
function showScene(newer) {
  scene = newer;
  document.body.classList.toggle("door", scene.door !== null);
  document.body.classList.toggle("quest", scene.picture?.kind === "quest");
  controls.show(scene.id, scene.controls, scene.picture?.kind === "lair" ? tunnelArrows(scene.picture) : new Map());
  drawPicture(scene, controls);
  drawFigures(scene);
  story.allow(scene.commands);
  line.allowClosing(scene.has_move_keys);
}

/**
 * @param {import("./frame.js").Form | null} form
 * @param {boolean} isAnswer
 * @param {import("./frame.js").Frame} frame
 * @returns {void}
 */
function showForm(form, isAnswer, frame) {
  const { name, isNameLocked = false, draft } = link.saved;
  if (name) forms.setName(name);
  forms.show(form, { ...frame, isAnswer, isNameLocked });
  const wasOutside = document.body.classList.contains("outside");
  const isOutside = !name || form === "code";
  document.body.classList.toggle("outside", isOutside);
  if (wasOutside && !isOutside) chat.showNewest();
  byId("log-out").hidden = !name;
  if (draft && forms.shown === "command") {
    link.saved.draft = undefined;
    giveBack(draft);
  }
}

/**
 * Marks lines of chat that got no answer. The newest goes back into the input line, unless it may have arrived.
 * @param {string[]} lines
 * @param {boolean} isCertain
 * @returns {void}
 */
function showUnsent(lines, isCertain) {
  for (const words of lines) {
    const speaker = isCertain ? "Not sent" : "Perhaps not sent";
    const quote = /** @type {const} */ ({ kind: "quote", speaker, words, is_tell: false });
    chat.add({ quote, session: undefined, isRead: true, isUnsent: true });
    line.remember(words);
  }
  if (isCertain && lines.length > 0) giveBack(lines[lines.length - 1]);
}

/**
 * Puts a line back where it was typed, unless the player has begun another.
 * @param {string} typed
 * @returns {void}
 */
function giveBack(typed) {
  if (forms.shown !== "command") link.saved.draft ??= typed;
  else if (line.input.value === "") line.restore(typed);
}

/**
 * Stores what only the page knows, since a hidden page may be reloaded or thrown away.
 * @returns {void}
 */
function keepForReload() {
  if (!link.saved.token) return;
  const draft = line.input.value || link.saved.draft;
  save({ ...link.saved, chat: chat.lines(), draft });
}

/**
 * @param {import("./link.js").State} state
 * @returns {void}
 */
function showState(state) {
  const words = {
    connected: link.saved.name ?? "Connected",
    waiting: "Waiting for the server\u2026",
    reconnecting: "Reconnecting\u2026",
    ended: "Disconnected",
  };
  setText("status", words[state]);
  byId("status").className = state === "connected" ? "" : "down";
  hasEnded = state === "ended";
  const isBlocked = state === "waiting" || state === "reconnecting";
  document.body.classList.toggle("waiting", isBlocked);
  controls.block(isBlocked);
  if (state === "reconnecting") presses.noteLostLink();
  if (!hasEnded) return;
  showScene(ENDED);
  showForm(null, true, {});
}

/** @returns {void} */
function showBusy() {
  byId("scene").setAttribute("aria-busy", String(link.isBusy()));
}

/**
 * @param {string} words These go in the footer.
 * @returns {void}
 */
function say(words) {
  byId("footer").textContent = words;
}

/**
 * @param {string} words
 * @returns {void}
 */
function tellOfLoss(words) {
  // The note waits until the current frame is drawn, which would otherwise scroll it away.
  queueMicrotask(() => story.note(words));
}

/**
 * Clears the page, so that the next person to use it finds nothing of the last player's.
 * @returns {void}
 */
function clear() {
  story.clear();
  chat.clear();
  line.clear();
  showScene(NOBODY);
  if (forms.shown !== "password") forms.clear();
}

/** @returns {void} */
function logOut() {
  link.logOut();
  forms.clear();
  showForm(null, true, {});
}

/**
 * @param {import("./controls.js").Control} control
 * @returns {void}
 */
function sendTap({ label, line }) {
  if (!hasEnded) {
    send({ line, scene: scene.id }, label);
    return;
  }
  story.clear();
  forms.clear();
  link.connectAgain();
}

/**
 * @param {import("./frame.js").Message} message
 * @param {string | null} echo The story shows this above the answer.
 * @returns {boolean} Returns whether the message was sent.
 */
function send(message, echo) {
  const hasGone = link.send(message, echo);
  showBusy();
  return hasGone;
}

/**
 * Safari does not shrink the page for its keyboard, but lays the keyboard over it.
 * @returns {void}
 */
function fitViewport() {
  const height = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
  const isTyping = document.activeElement instanceof HTMLInputElement;
  document.body.style.setProperty("--height", `${height}px`);
  document.body.classList.toggle(
    "cramped",
    isTyping && height < (innerWidth < 560 ? CRAMPED.upright : CRAMPED.sideways),
  );
  if (visualViewport?.scale === 1) scrollTo(0, 0);
}

visualViewport?.addEventListener("resize", fitViewport);
// A clicked button must not take the focus, or Enter would press it again.
document.onmousedown = (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
};
byId("log-out").onclick = logOut;
addEventListener("pagehide", keepForReload);
document.addEventListener("visibilitychange", keepForReload);
for (const kept of link.saved.chat ?? []) chat.add(kept);
link.saved.chat = undefined;
listenToKeys(controls, line, presses);
fitViewport();
link.connect();
