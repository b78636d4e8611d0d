// An error that is new on the page is brought into view, out of any fold.
function revealFault(error) {
  for (let fold = error.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  error.scrollIntoView({ block: "nearest" });
}

function goToFault() {
  const error = document.querySelector(".controls .error");
  if (!error) return;
  revealFault(error);
  error.scrollIntoView({ block: "center" });
  const control = document.querySelector(`:is(input, textarea)[aria-describedby~="${error.parentElement.id}"]`);
  if (!control) error.tabIndex = -1;
  (control ?? error).focus({ preventScroll: true });
}

{
  const errors = document.getElementsByClassName("error");
  let seen = new Set();
  new MutationObserver(() => {
    const fresh = [...errors].filter((error) => !seen.has(error.textContent));
    seen = new Set([...errors].map((error) => error.textContent));
    fresh.reverse().forEach(revealFault);
  }).observe(document.documentElement, { childList: true, characterData: true, subtree: true });
}
