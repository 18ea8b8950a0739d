// `lifelab serve` with the class 7b, as a school's network shows it: plain http, under a name.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { lifelab, onDesk, program } from "./desktop.js";
import { repository } from "./site.js";

/** The browser maps it to 127.0.0.1. Unlike `localhost`, it does not count as secure. */
export const SCHOOL_HOST = "teacher-laptop.test";

export class ClassServer {
  data = mkdtempSync(onDesk("classes-"));

  static async start() {
    const server = new ClassServer();
    server.key = JSON.parse(lifelab("class", "new", "7b", "--data", server.data, "--json")).teacher_key;
    await server.listen();
    return server;
  }

  /** At any free port, so the address changes as it does from week to week. */
  async listen(port = 0) {
    const site = fileURLToPath(repository("target/web"));
    const words = ["serve", "--data", this.data, "--listen", `127.0.0.1:${port}`, "--site", site];
    this.process = spawn(program, [...words, "--workspace", onDesk("workspace")], { stdio: ["ignore", "pipe", "ignore"] });
    for await (const line of createInterface(this.process.stdout)) {
      this.port = line.match(/:(\d+)$/)[1];
      this.origin = `http://${SCHOOL_HOST}:${this.port}`;
      this.url = `${this.origin}/`;
      return;
    }
    throw new Error("the server did not start");
  }

  async stop() {
    if (this.process.kill()) await once(this.process, "exit");
  }
}
