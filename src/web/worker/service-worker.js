// Keeps the site for offline use, and answers from that copy first.
//
// Each build has its own folder of files and its own text of this worker. The browser looks for a
// new worker at every visit; that one stores its whole build, or nothing, for the next visit.
// It knows each file's hash, so what a web filter sends in a file's place is never stored.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The build script fills these in.
const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");
const HASHES = "@HASHES@".split(" ");

/** Two copies of the site on one host must not clear each other's files. */
const FAMILY = `lifelab ${worker.registration.scope} `;
const PAGE = new URL("index.html", worker.registration.scope).href;

async function storeBuild() {
  const page = await (await fetch(PAGE, { cache: "no-cache" })).text();
  const isWhole = page.includes(`data-version="${VERSION}"`) && page.includes("</html>");
  if (!isWhole) throw new Error("The site is still being uploaded, or a filter has answered.");
  const answers = await Promise.all(FILES.map((file, place) => download(`${VERSION}/${file}`, HASHES[place])));
  // Caches are listed in the order of their making, and this one must come last.
  await caches.delete(FAMILY + VERSION);
  const cache = await caches.open(FAMILY + VERSION);
  await Promise.all(answers.map(({ address, response }) => cache.put(address, response)));
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

/**
 * @param {string} address
 * @param {string | undefined} hash
 */
async function download(address, hash) {
  const integrity = `sha256-${hash}`;
  // The browser's own cache may hold a filter's answer.
  const response = await fetch(address, { integrity }).catch(() => fetch(address, { integrity, cache: "reload" }));
  return { address, response };
}

async function builds() {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY));
}

/**
 * A build's page is stored last, so a build that has one is whole. It may be newer than this
 * worker: browsers can take minutes to hand over to the next.
 */
async function newestPage() {
  for (const cacheName of (await builds()).reverse()) {
    const page = await caches.match(PAGE, { cacheName });
    if (page) return page;
  }
  return undefined;
}

/** The build before stays, as a tab may be loading it at this moment. */
async function dropOldBuilds() {
  const names = await builds();
  const older = names.slice(0, Math.max(0, names.indexOf(FAMILY + VERSION)));
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/s, "");
  const stored =
    address === worker.registration.scope || address === PAGE
      ? await newestPage()
      : await caches.match(request, { ignoreVary: true });
  return stored ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldBuilds()));
worker.addEventListener("fetch", (event) => {
  const { method, url, cache, mode } = event.request;
  // The page asks like this when the copy that it got does not run.
  const wantsFresh = cache === "reload" && mode !== "navigate";
  if (method === "GET" && url.startsWith(worker.registration.scope) && !wantsFresh) {
    event.respondWith(answer(event.request));
  }
});
