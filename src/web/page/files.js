// Uploads and downloads. An "upload" goes no further than this tab.

/**
 * Asks for files or a folder. If the user cancels, `picked` is never called.
 * @param {"file" | "files" | "folder"} wanted
 * @param {(files: File[]) => void} picked
 */
export function ask(wanted, picked) {
  // There is no filter by extension: phones grey out every file whose extension they do not know.
  const input = document.createElement("input");
  input.type = "file";
  input.hidden = true;
  input.multiple = wanted === "files";
  input.webkitdirectory = wanted === "folder";
  input.oncancel = () => input.remove();
  input.onchange = () => {
    picked([...(input.files ?? [])]);
    input.remove();
  };
  document.body.append(input);
  input.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  // Without a type, some browsers add ".txt" to the name.
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
