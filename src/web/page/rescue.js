// Stands in the page itself, so that it runs even when the program's files do not. A browser may
// have kept a web filter's answer under their names. This throws those copies away, and nothing else.

async function downloadAfresh() {
  const { version, files = "" } = document.documentElement.dataset;
  const addresses = files.split(" ").map((file) => `${version}/${file}`);
  // The offline copy lets these pass, and they take the place of what the browser has cached.
  const answers = await Promise.all(addresses.map((address) => fetch(address, { cache: "reload" }).catch(() => {})));
  await Promise.all(answers.map((answer) => answer?.arrayBuffer().catch(() => {})));
  if (answers.includes(undefined)) return;
  for (const name of (await globalThis.caches?.keys()) ?? []) {
    const cache = await caches.open(name);
    if (await cache.match(addresses[0] ?? "", { ignoreVary: true })) await caches.delete(name);
  }
}

// The program's script clears the mark `needed` first. This event comes after it has run or failed.
addEventListener("DOMContentLoaded", () => {
  const restart = document.getElementById("restart");
  if (!restart) return;
  restart.hidden &&= !restart.dataset.needed;
  restart.onclick = async () => {
    if (restart.dataset.needed) await downloadAfresh().catch(() => {});
    location.reload();
  };
});
