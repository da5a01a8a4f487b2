// A real server, a real browser and a TCP player, all on loopback.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const onPath = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

/** Playwright needs a Firefox of its own, and Puppeteer drives the system's. */
export function launchFirefox() {
  return puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") });
}

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  return chromium.launch({ executablePath, args });
}

export class Server {
  data = mkdtempSync(join(tmpdir(), "yore-"));
  port = 0;
  webPort = 0;

  /** After a stop, it starts again on the same ports. */
  async start(variables = {}) {
    const flags = ["--data", this.data, "--listen", `127.0.0.1:${this.port}`, "--web", `${this.webPort}`];
    this.child = spawn(process.env.YORE, flags, {
      cwd: this.data,
      env: { ...process.env, ...variables },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.log = "";
    this.child.stderr.on("data", (text) => (this.log += text));
    const [ready] = await once(this.child.stdout, "data");
    [this.port, this.webPort] = [...`${ready}`.matchAll(/127\.0\.0\.1:(\d+)/g)].map((match) => Number(match[1]));
    this.origin = `http://127.0.0.1:${this.webPort}`;
    return this;
  }

  async logged(pattern) {
    while (!pattern.test(this.log)) await once(this.child.stderr, "data");
  }

  async stop(signal = "SIGTERM") {
    this.child.kill(signal);
    await once(this.child, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.data, { recursive: true });
  }

  hostLink() {
    const link = this.ask("page").trim();
    this.hostOrigin = new URL(link).origin;
    return link;
  }

  /** Returns what an admin command prints. */
  ask(...words) {
    return spawnSync(process.env.YORE, ["admin", "--data", this.data, ...words], { encoding: "utf8" }).stdout;
  }

  admin(...words) {
    return spawnSync(process.env.YORE, ["admin", "--data", this.data, ...words]).status;
  }
}

export class TcpPlayer {
  #unread = "";

  static connect(server) {
    const player = new TcpPlayer();
    player.socket = connect(server.port, "127.0.0.1").setEncoding("utf8");
    player.socket.on("data", (text) => (player.#unread += text)).on("error", () => {});
    return player;
  }

  static async join(server, name, mode) {
    const player = TcpPlayer.connect(server);
    await player.until(/Name: $/);
    await player.ask(name);
    if (mode === "json") {
      player.socket.write("json\n");
      await player.until(/"protocol"/);
    }
    return player;
  }

  async until(pattern) {
    while (!pattern.test(this.#unread)) await once(this.socket, "data");
    const text = this.#unread;
    this.#unread = "";
    return text;
  }

  ask(line) {
    this.socket.write(`${line}\n`);
    return this.until(/(> |\)?: )$/);
  }

  /** In JSON mode. */
  async loseLair() {
    this.socket.write("lair\nabandon\n");
    await this.until(/"result"/);
  }

  async winLair(command = "lair") {
    await this.ask("notices off");
    for (let screen = ""; !screen.includes("You won");) {
      const exits = screen.match(/lead to (\d+), (\d+) and (\d+)/);
      const move = exits ? exits[1 + Math.floor(3 * Math.random())] : command;
      screen = await this.ask(screen.endsWith("hide> ") ? "run" : move);
    }
  }
}
