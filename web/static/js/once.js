// Back may show a page from memory. Its forms then get new keys, so that a further tap is not taken for a repeat.

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const form of document.querySelectorAll('form[action*="once="]')) {
    const url = new URL(form.getAttribute("action"), location);
    url.searchParams.set("once", crypto.getRandomValues(new Uint32Array(3)).join("-"));
    form.setAttribute("action", url.pathname + url.search);
  }
});
