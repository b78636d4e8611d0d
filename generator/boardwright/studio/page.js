// What is typed while the connection is down could be lost with the server, so the page takes nothing until it is back.
{
  const [warning, page] = ["popup", "app"].map((id) => document.getElementById(id));
  let focused;
  new MutationObserver(() => {
    const lost = warning.ariaHidden === "false";
    if (lost && !page.inert) focused = document.activeElement;
    page.inert = lost;
    if (!lost) focused?.focus();
  }).observe(warning, { attributeFilter: ["aria-hidden"] });
}

// In a text field these keys are the field's own.
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || event.target.matches("textarea, input:read-write")) return;
  event.preventDefault();
  document.querySelector(key === "y" || event.shiftKey ? ".redo" : ".undo").click();
});
