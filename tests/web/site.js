// A static web host on this machine that serves the built site under a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

export const repository = (path) => new URL(`../../${path}`, import.meta.url);

const FOLDER = "/a%20school/lifelab/";
// The program has no type here on purpose: many hosts do not know it.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Site {
  /** While set, the built site is served as if it were a build of this name. */
  renamed;
  /** Sends the program. */
  sendProgram = (response, bytes) => response.end(bytes);

  /** By name, files that a teacher has put beside the site, or that a filter sends in place of its own. */
  extras = {};

  static async start() {
    const site = new Site();
    const page = await readFile(repository("target/web/index.html"), "utf8");
    site.version = page.match(/data-version="(.*?)"/)[1];
    site.server = createServer((request, response) => site.answer(request, response));
    await new Promise((listening) => site.server.listen(0, "127.0.0.1", listening));
    site.origin = `http://127.0.0.1:${site.server.address().port}`;
    site.url = site.origin + FOLDER;
    return site;
  }

  async answer(request, response) {
    const version = this.renamed ?? this.version;
    const { pathname } = new URL(request.url, this.origin);
    const name = (pathname.slice(FOLDER.length) || "index.html").replace(version, this.version);
    const extra = this.extras[name.replace(`${this.version}/`, "")];
    const bytes = extra ?? (await readFile(repository(`target/web/${name}`)).catch(() => undefined));
    if (!bytes || !pathname.startsWith(FOLDER)) return response.writeHead(404).end();
    // As eager to be cached as any host, which must not hold back a new version.
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=86400" });
    if (name.endsWith(".wasm")) return this.sendProgram(response, bytes);
    response.end(bytes.toString().replaceAll(this.version, version));
  }

  async stop() {
    const closed = new Promise((done) => this.server.close(done));
    this.server.closeAllConnections();
    await closed;
  }
}
