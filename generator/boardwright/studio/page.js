// What is typed while the connection is down could be lost with the server, so the page takes nothing until it is back.
{
  const [warning, page] = ["popup", "app"].map((id) => document.getElementById(id));
  warning.lastElementChild.textContent = "Trying again. If the studio has stopped, start it, and this page carries on.";
  let focused;
  new MutationObserver(() => {
    const lost = warning.ariaHidden === "false";
    if (lost && !page.inert) focused = document.activeElement;
    page.inert = lost;
    if (!lost) focused?.focus();
  }).observe(warning, { attributeFilter: ["aria-hidden"] });
}

// A name, or a text that waits for a pause, is sent when its field is left.
addEventListener("beforeunload", () => document.activeElement?.blur());

// In a text field these keys are the field's own.
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || event.target.matches("textarea, input:read-write")) return;
  event.preventDefault();
  document.querySelector(key === "y" || event.shiftKey ? ".redo" : ".undo").click();
});

addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const items = [...(event.target.closest?.("[role=menu]")?.querySelectorAll("[role=menuitem][tabindex='0']") ?? [])];
  if (!step || !items.length) return;
  event.preventDefault();
  items.at((Math.max(items.indexOf(event.target), step < 0 ? 0 : -1) + step) % items.length).focus();
});

// Undo makes the panels afresh. The folds that were open stay so, and with them the user's place.
{
  const [open, met, folds] = [new Set(), new WeakSet(), document.getElementsByTagName("details")];
  const title = (fold) => fold.querySelector("summary").textContent;
  const path = (fold) => (fold ? `${path(fold.parentElement.closest("details"))}/${fold.ariaLabel ?? title(fold)}` : "");
  addEventListener("toggle", ({ target }) => open[target.open ? "add" : "delete"](path(target)), true);
  new MutationObserver(() => {
    for (const fold of folds) {
      if (!met.has(fold)) fold.open ||= open.has(path(fold));
      met.add(fold);
    }
  }).observe(document.body, { childList: true, subtree: true });
}
