// The desktop program, to compare the browser with.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { repository } from "./site.js";

export const program = process.env.LIFELAB ?? fileURLToPath(repository("target/debug/lifelab"));
const desk = mkdtempSync(join(tmpdir(), "lifelab-"));
process.on("exit", () => rmSync(desk, { recursive: true }));

export const onDesk = (name) => join(desk, name);

export function putOnDesk({ name, buffer }) {
  mkdirSync(dirname(onDesk(name)), { recursive: true });
  writeFileSync(onDesk(name), buffer);
  return onDesk(name);
}

/** Runs a command that must succeed, and gives what it printed. */
export function lifelab(...words) {
  const options = ["--workspace", onDesk("workspace"), "--language", "en"];
  return execFileSync(program, [...words, ...options], { cwd: desk, encoding: "utf8" });
}
