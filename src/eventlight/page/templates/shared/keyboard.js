// The keyboard. However long a list is, it is one stop for Tab, and the arrow keys move within it.
// Such a list has a `data-items` attribute, which is the selector of its items.

const itemsOf = list => [...list.querySelectorAll(list.dataset.items)].filter(item => !item.closest("[hidden]"));

// Tab enters a list where it was left, or else at its chosen item, or else at its first.
function setTabStops(lists = every("[data-items]")) {
  for (const list of lists) {
    const items = itemsOf(list), tests = [":focus", ".selected, [aria-current=true]", "[tabindex='0']"];
    const stop = tests.map(test => items.find(item => item.matches(test))).find(Boolean) ?? items[0];
    for (const item of items) if (item.getAttribute("tabindex") !== (item === stop ? "0" : "-1")) item.tabIndex = item === stop ? 0 : -1;
  }
}

// From outside the list, any move enters it.
function moveIn(list, by) {
  const items = itemsOf(list), place = items.indexOf(document.activeElement);
  (place < 0 ? items.find(item => item.tabIndex === 0) : items[Math.min(Math.max(place + by, 0), items.length - 1)])?.focus();
}

const MOVES = new Map(Object.entries({ ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, End: Infinity, Home: -Infinity }));

// `own` are the page's keys, each as [what it does, the function].
function setUpKeys(own) {
  const keys = new Map(Object.entries({
    ...own,
    t: ["The table", () => {
      $("home").click();
      moveIn($("rows"), 0);
    }],
    o: ["The overview", () => $("home").click()],
    "/": ["Search", () => $("search").focus()],
    "?": ["This list", () => $("help").showModal()],
  }));
  const row = (key, words) => [make("dt", {}, make("kbd", {}, key)), make("dd", {}, words)];
  fill("key-list", [...keys].map(([key, [words]]) => row(key.replace("Escape", "Esc"), words)),
    row("Tab", "The next list or control"), row("↑ ↓ ← →", "Within a list"));
  $("keys").onclick = () => $("help").showModal();
  $("skip").onclick = () => ($("overview").hidden ? $("reader").focus() : moveIn($("rows"), 0));
  document.addEventListener("focusin", ({ target }) => target.closest("[data-items]") && setTabStops([target.closest("[data-items]")]));
  document.onkeydown = press => {
    const { key, target } = press, list = target.closest("[data-items]");
    if (press.ctrlKey || press.metaKey || press.altKey || document.querySelector("dialog[open]")) return;
    if (target.matches("select, input:not([type=checkbox], [type=range])")) {
      if (target !== $("search") || (key !== "Enter" && key !== "Escape")) return;
      target.blur();
      if (key === "Enter") goToResults();
    } else if (MOVES.has(key) && list && target.matches(list.dataset.items)) moveIn(list, MOVES.get(key));
    else if ((key === "Enter" || key === " ") && target.matches("mark")) target.click();
    else if (keys.has(key)) keys.get(key)[1]();
    else return;
    press.preventDefault();
  };
}
