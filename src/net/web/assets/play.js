// The game's page: wires its parts together. The server words every screen and names every
// action, so there are no rules or story here.

import { Chat } from "./chat.js";
import { Controls } from "./controls.js";
import { byId } from "./draw.js";
import { Keys } from "./keys.js";
import { Line } from "./line.js";
import { Link } from "./link.js";
import { drawFigures, drawPicture } from "./scene.js";
import { Story } from "./story.js";

/** @typedef {import("./scene.js").Scene} Scene */

const CONNECT = { label: "Connect again", line: "", position: "main", key: null, is_open: true, is_spell: false, room: null };
/** @type {Scene} */
const ENDED = { id: -1, title: "Disconnected", picture: null, gauges: [], controls: [CONNECT], contest: null };
/** Under this height, only a phone's keyboard can be the cause. */
const CRAMPED = { upright: 440, sideways: 250 };

const story = new Story((command) => sendTyped(command, false));
const chat = new Chat();
const line = new Line(sendTyped, (words) => story.note(words));
const controls = new Controls(press, () => drawPicture(scene, controls));
const keys = new Keys(controls, line);
const link = new Link({ onFrame: show, onState: showState, onLoss: tellOfLoss, onLogOut: clear });

let scene = ENDED;
let hasEnded = false;
/** A button was clicked, so the player is not one who types every move. */
let prefersKeys = false;

/**
 * @param {import("./link.js").Frame} frame
 * @param {import("./link.js").Sent | undefined} answered
 * @param {boolean} isOld
 * @returns {void}
 */
function show(frame, answered, isOld) {
  const isReply = frame.ok !== undefined;
  const blocks = (frame.blocks ?? []).filter((block) => block.kind !== "quote");
  const quotes = (frame.blocks ?? []).filter((block) => block.kind === "quote");
  // What comes again after a reload has been read out once already.
  byId("story").setAttribute("aria-live", isOld ? "off" : "polite");
  byId("chat").setAttribute("aria-live", isOld ? "off" : "polite");
  if (answered && quotes.length > 0) chat.markRead();
  else if (answered && blocks.length > 0) chat.makeRoom();
  quotes.forEach((quote) => chat.add(quote, isOld));
  if (frame.scene) showScene(frame.scene, isReply);
  story.add(blocks, isReply || frame.screen === undefined, answered?.echo ?? null);
  if (frame.screen !== undefined) line.showPrompt(frame.screen, frame.prompt ?? "", answered !== undefined || isOld);
  const { code } = link.saved;
  byId("scores").setAttribute("href", `board?from-game${code ? `&code=${encodeURIComponent(code)}` : ""}`);
}

/**
 * @param {Scene} newer
 * @param {boolean} isReply
 * @returns {void}
 */
function showScene(newer, isReply) {
  scene = newer;
  controls.show(scene.id, scene.controls, isReply);
  drawPicture(scene, controls);
  drawFigures(scene);
  if (prefersKeys) keys.leaveLine();
  keys.showHint();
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
  if (hasEnded) showScene(ENDED, false);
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
  prefersKeys = true;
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
  controls.noteTypedLine();
  prefersKeys = false;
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
line.input.addEventListener("focus", () => (prefersKeys = false));
fitViewport();
link.connect();
