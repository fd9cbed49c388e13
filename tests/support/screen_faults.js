// What a player needs and cannot see on the table as it stands, and what they would have to scroll for.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (one) => `${one.id || one.className} “${(one.ariaLabel || one.textContent).trim().replace(/\s+/g, " ").slice(0, 50)}”`;
  const faults = [];

  function frameOf(element) {
    let [left, top, right, bottom] = [0, 0, innerWidth, innerHeight];
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflow === "visible" || outer instanceof SVGElement) continue;
      const box = outer.getBoundingClientRect();
      [left, top, right, bottom] = [Math.max(left, box.left), Math.max(top, box.top), Math.min(right, box.right), Math.min(bottom, box.bottom)];
    }
    return { left, top, right, bottom };
  }

  function check(element) {
    const box = element.getClientRects()[0], whole = element.getBoundingClientRect(), frame = frameOf(element);
    if (!box?.width || whole.left < frame.left - 1 || whole.top < frame.top - 1 || whole.right > frame.right + 1 || whole.bottom > frame.bottom + 1)
      return faults.push(`out of view: ${name(element)}`);
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    const own = element.matches("button") ? element : element.closest(".piece") ?? element;
    if (!own.contains(top) && !(top?.contains(element) && !element.matches("button"))) faults.push(`covered: ${name(element)} by ${name(top)}`);
  }

  const over = all("#prompt .result").length > 0;
  for (const selector of over ? ["#headline", "#prompt .result"] : ["#headline", "#goal", "[data-own]", "#prompt :is(.question, .request)"]) {
    if (!all(selector).length) faults.push(`missing: ${selector}`);
    all(selector).forEach(check);
  }
  const answers = all('[form="move"][name="move"], [data-answer]');
  const sent = new Set([...document.querySelectorAll('[form="move"][name="move"]')].map((one) => one.value));
  if (!over && answers.length < Math.min(6, sent.size) && !all("[data-answer]").length) faults.push("answers are hidden");
  answers.slice(0, 6).forEach(check);
  for (const one of [document.documentElement, document.getElementById("board")])
    if (one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1) faults.push(`scrolls: ${one.id || "the page"}`);
  if (innerWidth > 1000)
    for (const one of all("#board *:not(svg, svg *, .visually-hidden, .map-view)"))
      if (one.textContent.trim() && one.clientWidth > 1 && getComputedStyle(one).overflow !== "visible" && (one.scrollHeight > one.clientHeight + 2 || one.scrollWidth > one.clientWidth + 1))
        faults.push(`cut off: ${name(one)}`);
  return faults;
}
