// Takes files and folders from a drop or a dialog.
import { byId, make } from "../common/dom.js";

/**
 * @typedef {object} Dropped
 * @property {string} path Within the drop.
 * @property {() => Promise<Blob>} read
 * @property {boolean} [mayLackOthers] The browser may have hidden other files of its folder.
 */

/**
 * @param {File} file
 * @returns {Dropped}
 */
const fromFile = (file) => ({ path: file.webkitRelativePath || file.name, read: async () => file });

/**
 * A folder that cannot be listed comes as one file that cannot be read.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Dropped[]>}
 */
async function fromEntry(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    return [
      {
        path,
        read: () => new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)),
      },
    ];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  try {
    // Each call gives only some of the entries.
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((...ends) => reader.readEntries(...ends));
      if (!batch.length) return files.flat();
      for (const inner of batch) files.push(await fromEntry(inner));
    }
  } catch (error) {
    return [...files.flat(), { path, read: () => Promise.reject(error) }];
  }
}

/**
 * @param {FileSystemHandle} handle
 * @returns {Promise<Dropped[]>}
 */
async function fromHandle(handle, path = handle.name) {
  if (handle.kind === "file") return [{ path, read: () => /** @type {FileSystemFileHandle} */ (handle).getFile() }];
  const files = [];
  try {
    for await (const inner of Object(handle).values()) files.push(await fromHandle(inner, `${path}/${inner.name}`));
    return files.flat();
  } catch (error) {
    return [...files.flat(), { path, read: () => Promise.reject(error) }];
  }
}

/** Chromium cannot list an entry for a page that was opened from disk, but it can list a handle. */
const usesHandles = () => location.protocol === "file:" && "getAsFileSystemHandle" in DataTransferItem.prototype;

/**
 * @param {DataTransferItem} item
 * @param {FileSystemEntry} entry
 * @returns {Promise<Dropped[]>}
 */
async function fromFolder(item, entry) {
  const handle = usesHandles() && (await Object(item).getAsFileSystemHandle().catch(() => null));
  return handle ? (await fromHandle(handle)).map((file) => ({ ...file, mayLackOthers: true })) : fromEntry(entry);
}

/** @param {(files: Promise<Dropped[]> | Dropped[]) => void} take */
export function acceptDrops(take) {
  // Handles hide names such as `what?.gif`. A folder that lands on this input comes whole, but only one can.
  /** @type {HTMLInputElement} */
  const input = make("input", {
    id: "folder-drop",
    type: "file",
    webkitdirectory: true,
    hidden: true,
    onchange() {
      take([...(input.files ?? [])].map(fromFile));
      input.value = "";
    },
  });
  const cover = (/** @type {number} */ count) => {
    byId("drop").hidden = !count;
    input.hidden = count !== 1 || !usesHandles();
  };
  document.body.append(input);
  for (const step of /** @type {const} */ (["dragenter", "dragover"])) {
    addEventListener(step, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The input gets nothing of a drag that the page has taken for itself.
      if (event.target !== input) event.preventDefault();
      cover(Math.max(1, event.dataTransfer.items.length));
    });
  }
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) cover(0);
  });
  addEventListener("drop", (event) => {
    // The items can be opened only while the event lasts.
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (event.target === input && items.length === 1 && items[0].webkitGetAsEntry()?.isDirectory) {
      setTimeout(() => cover(0));
      return;
    }
    cover(0);
    const lists = items.flatMap((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? [fromFolder(item, entry)] : file ? [Promise.resolve([fromFile(file)])] : [];
    });
    if (!lists.length) return;
    event.preventDefault();
    take(Promise.all(lists).then((all) => all.flat()));
  });
}

/**
 * @param {"one" | "several" | "folder"} what
 * @param {(files: Dropped[]) => void} take
 */
export function chooseFiles(what, take) {
  /** @type {HTMLInputElement} */
  const input = make("input", {
    type: "file",
    multiple: what === "several",
    webkitdirectory: what === "folder",
    onchange: () => take([...(input.files ?? [])].map(fromFile)),
  });
  input.click();
}
