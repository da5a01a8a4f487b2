// A relay on loopback between the browser and the server, which can stall, cut and silence the link.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Relay {
  #links = new Set();
  /** What is held back while the link stalls, or null. */
  #held = null;
  #isDown = false;
  /** The server sees new links come from this loopback address. */
  from = "127.0.0.1";

  /** `rewrite` may change each request, as a proxy would. */
  static async to(port, rewrite = (request) => request) {
    const relay = new Relay();
    relay.listener = createServer((near) => relay.#join(near, port, rewrite)).listen(0, "127.0.0.1");
    await once(relay.listener, "listening");
    relay.origin = `http://127.0.0.1:${relay.listener.address().port}`;
    return relay;
  }

  #join(near, port, rewrite) {
    if (this.#isDown) return near.destroy();
    const link = {
      ends: [near, connect({ port, host: "127.0.0.1", localAddress: this.from })],
      isSilent: false,
      losesReplies: false,
    };
    this.#links.add(link);
    for (const [from, to] of [link.ends, link.ends.toReversed()]) {
      const pass = (act) => {
        if (link.isSilent || (link.losesReplies && to === near)) return;
        if (this.#held) this.#held.push(act);
        else act();
      };
      const isRequest = (bytes) => from === near && bytes.subarray(0, 4).toString() === "GET ";
      from.setNoDelay().on("error", () => {});
      from.on("data", (bytes) => pass(() => to.write(isRequest(bytes) ? rewrite(bytes.toString()) : bytes)));
      from.on("close", () => pass(() => to.end()));
    }
  }

  stall() {
    this.#held = [];
  }

  /** The open links lose all that is sent, and nobody is told. New ones work. */
  silence() {
    this.#links.forEach((link) => (link.isSilent = true));
  }

  /** The same, in one direction. */
  loseReplies() {
    this.#links.forEach((link) => (link.losesReplies = true));
  }

  /** Resets the open links, and refuses new ones. */
  cut() {
    this.#isDown = true;
    this.#held = null;
    this.#links.forEach(({ ends }) => ends.forEach((end) => end.destroy()));
    this.#links.clear();
  }

  restore() {
    const held = this.#held ?? [];
    [this.#held, this.#isDown] = [null, false];
    held.forEach((act) => act());
  }

  close() {
    this.cut();
    this.listener.close();
  }
}
