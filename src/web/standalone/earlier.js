// Moves what version 0.1.0 stored onto the shelf. That version had one disk for everything:
//
//   files  /project/PATH                  the browser's one project, as last saved
//          /state/NAME/PATH               a draft: the unsaved work on that project, or on a real folder
//   facts  places: {folders, open}        each real folder as {id, handle}, and the id of the one that was open
//          version                        changed with every write
import { FORMAT, Project } from "./shelf.js";
import { randomWord, within } from "./storage.js";
import { ARCHIVE, isInProject, PROJECT_FOLDER, WORK_FOLDER } from "./types.js";

/** @typedef {import("./types.js").Files} Files */
/** @typedef {{folders: {id: string, handle: FileSystemDirectoryHandle}[], open: ?string}} Places */

const MANIFEST = `${PROJECT_FOLDER}/manifest.yml`;
const LOCK = `${PROJECT_FOLDER}/manifest.lock`;
/** Where a save put the files of the project that it replaced. */
const REPLACED = /^\/project\/\.(packgen\/)?replaced\//;

/** @param {Uint8Array} [bytes] */
const textOf = (bytes) => new TextDecoder().decode(bytes);

/**
 * The files within one folder, as they would lie in another.
 * @param {Files} files
 * @param {string} from
 * @returns {Files}
 */
function moved(files, from, to = from) {
  const inside = [...files].filter(([path]) => path.startsWith(`${from}/`));
  return new Map(inside.map(([path, contents]) => [to + path.slice(from.length), contents]));
}

/**
 * A draft's record is a line of JSON, the manifest and the lock file.
 * @param {Uint8Array} [record]
 * @returns {{lock: string, isAnotherProject: boolean}}
 */
function readRecord(record = new Uint8Array()) {
  const end = record.indexOf("\n".charCodeAt(0)) + 1;
  try {
    const { version, saved, text_size: size } = JSON.parse(textOf(record.subarray(0, end)));
    return { lock: textOf(record.subarray(end + size)), isAnotherProject: version.origin !== saved.origin };
  } catch {
    return { lock: "", isAnotherProject: false };
  }
}

/**
 * @param {Files} disk
 * @param {Places} places
 * @param {import("./core.js").Core} core
 * @returns {{key: string, files: Files, lock?: string, more?: Partial<import("./types.js").Entry>}[]}
 */
function findProjects(disk, places, core) {
  const draftFolder = core.draftFolder(PROJECT_FOLDER);
  const recordIn = (/** @type {Files} */ draft) => readRecord(draft.get(`${draftFolder}/record`));
  const saved = new Map([...disk].filter(([path]) => isInProject(path) && !REPLACED.test(path)));
  const draft = moved(disk, draftFolder);
  const replaced = [...disk].filter(([path]) => REPLACED.test(path));
  const { lock, isAnotherProject } = recordIn(draft);
  const found = [];
  if (replaced.length) {
    // Some of the old project's pictures may have stayed where they were, so the zip has those too.
    const all = moved(saved, PROJECT_FOLDER, "");
    for (const [path, contents] of replaced) all.set(path.replace(REPLACED, "/replaced/"), contents);
    found.push({ key: "replaced", files: new Map([[ARCHIVE, core.zip(all)]]), more: { isArchive: true } });
  }
  // New, the demo or a dropped project had taken the saved one's place, and had not been saved over it yet.
  if (isAnotherProject && saved.has(MANIFEST)) {
    found.push({ key: "saved", files: new Map(saved), lock: textOf(saved.get(LOCK)) });
    for (const path of [MANIFEST, LOCK]) saved.delete(path);
  }
  if (saved.size || draft.size) {
    found.push({ key: "own", files: new Map([...saved, ...draft]), lock: lock || textOf(saved.get(LOCK)) });
  }
  for (const { id, handle } of places.folders) {
    const files = moved(disk, core.draftFolder(`/folders/${id}/${handle.name}`), draftFolder);
    found.push({ key: id, files, lock: recordIn(files).lock, more: { folder: handle } });
  }
  return found;
}

/**
 * The old form is removed only once the new one is stored. Until then each try gives the same ids, so that a try
 * which was cut short, or another tab's, leaves no project twice.
 * @param {import("./storage.js").Storage} storage
 * @param {import("./shelf.js").Shelf} shelf
 * @param {() => Promise<import("./core.js").Core>} startCore
 * @returns {Promise<string | undefined>} The id of the project that was open, if there was anything to move.
 */
export async function moveEarlierProjects(storage, shelf, startCore) {
  const version = await storage.fact("version");
  /** @type {Places} */
  const places = (await storage.fact("places")) ?? { folders: [], open: null };
  /** @type {Files} */
  const disk = new Map();
  for (const folder of [PROJECT_FOLDER, WORK_FOLDER]) {
    for (const [path, contents] of await storage.read("files", folder)) disk.set(folder + path, contents);
  }
  if (!disk.size && !places.folders.length) return undefined;
  for (const { key, files, lock, more } of findProjects(disk, places, await startCore())) {
    const project = new Project({ id: `${version}-${key}`, format: FORMAT, ...more });
    project.change(files);
    project.unwrittenLock = lock;
    await shelf.store(project);
  }
  if (!shelf.unstored.size) {
    await storage.write(
      ({ files, facts }) => {
        for (const folder of [PROJECT_FOLDER, WORK_FOLDER]) files.delete(within(folder));
        // A tab of the old page notices these, and stops working on its copy.
        facts.put({ folders: [], open: null }, "places");
        facts.put(randomWord(), "version");
      },
      { fact: "version", holds: (now) => now === version },
    );
  }
  return `${version}-${places.open ?? "own"}`;
}
