// The game's page: wires its parts together. The server words every screen and names every
// action, so there are no rules or story here.

import { tunnelArrows } from "./cave.js";
import { Chat } from "./chat.js";
import { Controls } from "./controls.js";
import { byId } from "./draw.js";
import { listenToKeys } from "./keys.js";
import { Line } from "./line.js";
import { Link } from "./link.js";
import { Presses, sourceOf } from "./presses.js";
import { drawFigures, drawPicture } from "./scene.js";
import { Story } from "./story.js";

/** @typedef {import("./scene.js").Scene} Scene */

const CONNECT = { label: "Connect again", line: "", position: "main", key: null, is_open: true, is_spell: false, room: null };
/** @type {Scene} */
const ENDED = { id: -1, title: "Disconnected", picture: null, gauges: [], controls: [CONNECT], has_move_keys: false, contest: null };
/** Under this height, only a phone's keyboard can be the cause. */
const CRAMPED = { upright: 440, sideways: 250 };

const story = new Story((command, click) => presses.press(sourceOf(click), () => sendTyped(command, false)));
const presses = new Presses(() => link.isBusy() && !hasEnded, (words) => (byId("footer").textContent = words));
const chat = new Chat(() => link.noteChatRead());
const line = new Line(sendTyped, (words) => story.note(words));
const controls = new Controls(presses, press, () => drawPicture(scene, controls));
const link = new Link({ onFrame: show, onPast: showPast, onState: showState, onLoss: tellOfLoss, onLogOut: clear });

let scene = ENDED;
let hasEnded = false;

/**
 * @param {import("./link.js").Frame} frame
 * @param {import("./link.js").Sent | undefined} answered
 * @returns {void}
 */
function show(frame, answered) {
  const isReply = frame.ok !== undefined;
  const blocks = (frame.blocks ?? []).filter((block) => block.kind !== "quote");
  const quotes = (frame.blocks ?? []).filter((block) => block.kind === "quote");
  if (!frame.past) ["story", "chat"].forEach((id) => setLive(id, true));
  if (answered && blocks.length > 0 && quotes.length === 0) chat.makeRoom();
  quotes.forEach((quote) => chat.add(quote, false));
  if (answered && frame.scene?.id !== scene.id) presses.noteStop();
  if (answered) presses.say(frame.footer ?? "");
  if (frame.scene) showScene(frame.scene);
  story.add(blocks, isReply || frame.screen === undefined, answered?.echo ?? null);
  if (frame.screen !== undefined) line.showPrompt(frame.screen, frame.prompt ?? "", answered !== undefined || frame.past !== undefined);
  const { code } = link.saved;
  byId("scores").setAttribute("href", `board?from-game${code ? `&code=${encodeURIComponent(code)}` : ""}`);
  if (answered) presses.noteAnswer();
  showBusy();
}

/**
 * @param {import("./link.js").Past} past
 * @param {number} shown The number of the last frame that is on the page.
 * @returns {void}
 */
function showPast(past, shown) {
  // What comes again has been read out once already.
  setLive("chat", false);
  setLive("story", shown > 0);
  chat.clear();
  for (const { number, blocks } of past.chat) chat.add(blocks[0], number <= (link.saved.read ?? 0));
  for (const { number, blocks } of past.story) if (number > shown) story.add(blocks, true, null);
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
  controls.show(scene.id, scene.controls, scene.picture?.kind === "lair" ? tunnelArrows(scene.picture) : new Map());
  drawPicture(scene, controls);
  drawFigures(scene);
  line.allowClosing(scene.has_move_keys);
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
  const status = byId("status");
  if (status.textContent !== words[state]) status.textContent = words[state];
  status.className = state === "connected" ? "" : "down";
  hasEnded = state === "ended";
  const isBlocked = state === "waiting" || state === "reconnecting";
  document.body.classList.toggle("waiting", isBlocked);
  controls.block(isBlocked);
  if (state === "reconnecting") presses.noteLostLink();
  if (hasEnded) showScene(ENDED);
}

/** @returns {void} */
function showBusy() {
  byId("scene").setAttribute("aria-busy", String(link.isBusy()));
}

/**
 * @param {string} words
 * @returns {void}
 */
function tellOfLoss(words) {
  line.stopWaiting();
  // After the frame that is being taken, which would scroll it away.
  queueMicrotask(() => story.note(words));
}

/**
 * The next person at this page must find nothing of the last.
 * @returns {void}
 */
function clear() {
  story.clear();
  chat.clear();
  line.clear();
  line.stopWaiting();
}

/**
 * @param {import("./controls.js").Control} control
 * @returns {void}
 */
function press({ label, line: command }) {
  if (hasEnded) {
    story.clear();
    link.connect();
    return line.input.focus();
  }
  if (!link.send(command, scene.id, label)) return;
  line.noteSent(command);
  showBusy();
  if (line.input.type === "password") line.input.focus();
}

/**
 * @param {string} text
 * @param {boolean} isSecret
 * @returns {boolean} Whether it went.
 */
function sendTyped(text, isSecret) {
  if (!link.send(text, null, isSecret ? null : text)) return false;
  line.noteSent(text);
  showBusy();
  return true;
}

/**
 * Safari does not shrink the page for its keyboard, but lays the keyboard over it.
 * @returns {void}
 */
function fitViewport() {
  const height = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
  const isTyping = document.activeElement === line.input;
  document.body.style.setProperty("--height", `${height}px`);
  document.body.classList.toggle("cramped", isTyping && height < (innerWidth < 560 ? CRAMPED.upright : CRAMPED.sideways));
  if (visualViewport?.scale === 1) scrollTo(0, 0);
}

visualViewport?.addEventListener("resize", fitViewport);
// A clicked button must not take the focus, or Enter would press it again.
document.onmousedown = (event) => void (event.target instanceof Element && event.target.closest("button") && event.preventDefault());
listenToKeys(controls, line, presses);
fitViewport();
link.connect();
