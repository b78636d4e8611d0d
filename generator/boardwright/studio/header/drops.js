// Sends all the files of one drop, or of one choice, in one request. A panel with a zone of its own takes its drops first.
function takeDrops({ address, maxBytes, maxFiles }) {
  const shown = document.body.classList;

  async function send(finding) {
    shown.add("opening");
    try {
      const files = await finding;
      if (files.length > maxFiles || files.reduce((sum, [, file]) => sum + file.size, 0) > maxBytes) {
        return emitEvent("drop-too-large");
      }
      const body = new FormData();
      for (const [path, file] of files) body.append("file", file, encodeURIComponent(path));
      if (!files.length || !(await fetch(address, { method: "POST", body })).ok) emitEvent("drop-lost");
    } catch {
      emitEvent("drop-lost");
    } finally {
      shown.remove("opening");
    }
  }

  async function within(entries, found = []) {
    for (const entry of entries) {
      if (found.length > maxFiles) break;
      if (entry.name.startsWith(".")) continue;
      if (entry.isFile) {
        found.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
        continue;
      }
      const reader = entry.createReader();
      for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) await within(some, found);
    }
    return found;
  }

  const listed = (files) => [...files].map((file) => [file.webkitRelativePath || file.name, file]);
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

  for (const id of ["choose-files", "choose-folder"]) {
    const input = Object.assign(document.createElement("input"), { id, type: "file", multiple: true, hidden: true });
    input.webkitdirectory = id === "choose-folder";
    input.onchange = () => {
      const files = listed(input.files).filter(([path]) => !path.includes("/."));
      input.value = "";
      if (files.length) send(files);
    };
    document.body.append(input);
  }

  for (const name of ["dragover", "dragleave", "drop"]) addEventListener(name, () => shown.remove("dragging"), true);
  addEventListener("dragover", (event) => {
    if (hasFiles(event) && !event.defaultPrevented) shown.add("dragging");
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (event.defaultPrevented || !hasFiles(event)) return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    send(entries.some((entry) => entry.isDirectory) ? within(entries) : listed(event.dataTransfer.files));
  });
}
