// Keeps the site for offline use, and answers from that copy first.
//
// Each build has its own folder of files and its own text of this worker. The browser looks for a
// new worker at every visit; that one stores its whole build, or nothing, for the next visit.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The build script fills these in.
const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");

/** Two copies of the site on one host must not clear each other's files. */
const FAMILY = `lifelab ${worker.registration.scope} `;
const PAGE = new URL("index.html", worker.registration.scope).href;

async function storeBuild() {
  const page = await (await fetch(PAGE, { cache: "no-cache" })).text();
  if (!page.includes(VERSION)) throw new Error("The site is still being uploaded.");
  // Caches are listed in the order of their making, and this one must come last.
  await caches.delete(FAMILY + VERSION);
  const cache = await caches.open(FAMILY + VERSION);
  await cache.addAll(FILES.map((file) => `${VERSION}/${file}`));
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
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
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(worker.registration.scope)) {
    event.respondWith(answer(event.request));
  }
});
