// The list of documents and the filters. The controls are set from the state, never the other way round.

const COLLATOR = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const LISTINGS = {
  input: ["As given", () => 0],
  name: ["By name", (a, b) => COLLATOR.compare(a.entry.name, b.entry.name)],
  date: ["Newest first", (a, b) => (b.entry.date ?? "").localeCompare(a.entry.date ?? "")],
  events: ["Most events", (a, b) => b.events.length - a.events.length],
  ...(HAS_GOLD && { errors: ["Most errors", (a, b) => b.errors.length - a.errors.length] }),
};
const writtenOn = ({ date }) => (/^\d{4}-\d\d-\d\d/.test(date) && !isNaN(Date.parse(date.slice(0, 10))) ? dateName([date.slice(0, 10), date.slice(0, 10)]) : date);

function showSidebar(open) {
  $("menu").setAttribute("aria-expanded", open);
  document.body.classList.toggle("with-sidebar", open);
}

// The text from a little before the search's first match, or from its start.
function excerptOf(entry) {
  const from = Math.max((matchesIn(entry.text)[0]?.[0] ?? 0) - 20, 0), words = oneLine(entry.text.slice(from, from + 160));
  return from ? `…${words.replace(/^\S{0,19} /, "")}` : words;
}

function drawDocumentList(listed) {
  $("count").textContent = `${listed.length < DOCUMENTS.length ? `${number(listed.length)} of ` : ""}${counted(DOCUMENTS.length, "document")}`;
  fill("documents", listed.map(({ entry, events, errors }) => linkTo(opening(entry), { "data-key": entry.key },
    make("b", { dir: "auto" }, withMatches(entry.name)),
    (state.q || !entry.title) && make("span", { class: "excerpt", dir: "auto" }, withMatches(excerptOf(entry))),
    quiet(dotted(writtenOn(entry), counted(events.length, "event"), HAS_GOLD && counted(errors.length, "error"))))));
}

function markOpenDocument() {
  for (const link of $("documents").children) link.setAttribute("aria-current", link.dataset.key === state.doc);
  $("home").setAttribute("aria-current", state.doc === null);
  reveal($("documents").querySelector("[aria-current=true]"), $("documents"));
}

function drawControls() {
  if ($("search").value !== state.q) $("search").value = state.q;
  $("listing").value = state.listing;
  $("least").value = state.least;
  $("least-shown").textContent = state.least.toFixed(2);
  for (const button of $("sides").children) button.setAttribute("aria-pressed", button.dataset.side === state.side);
  const isFiltered = Boolean(state.q || state.least || state.hidden.length);
  for (const button of every(".reset")) button.hidden = !isFiltered;
  $("menu").classList.toggle("filtered", isFiltered);
  // A hidden type keeps its count, which says what ticking it would bring back.
  const counts = groupBy(searched().flatMap(entry => distinctEvents(eventsOf(entry).filter(passes)).flatMap(
    mentions => [...new Set(mentions.map(event => event.type))])), type => type);
  TYPES.forEach((type, place) => {
    const row = $("types").children[place], count = counts.get(type)?.length ?? 0;
    row.firstChild.checked = !state.hidden.includes(type);
    row.lastChild.textContent = number(count);
    row.hidden = !count && Boolean(state.q) && row.firstChild.checked;
  });
}

function setUpSidebar() {
  fill("listing", Object.entries(LISTINGS).map(([value, [name]]) => make("option", { value }, name)));
  fill("types", TYPES.map(type => {
    const box = make("input", { type: "checkbox", autocomplete: "off" });
    box.onchange = () => change({ hidden: TYPES.filter(each => (each === type ? !box.checked : state.hidden.includes(each))) });
    return make("label", { title: type }, box, make("span", { class: "chip", style: COLOURS.get(type) }, TYPE_NAMES.get(type)), quiet());
  }));
  $("sides").hidden = !HAS_GOLD;
  $("least-row").hidden = !HAS_SCORES;
  $("filters").hidden = !TYPES.length;
  leadTo($("home"), opening(null));
  $("menu").onclick = () => showSidebar($("menu").getAttribute("aria-expanded") === "false");
  $("search").oninput = () => change({ q: $("search").value });
  $("listing").onchange = () => change({ listing: $("listing").value });
  $("least").oninput = () => change({ least: Number($("least").value) });
  $("all").onclick = () => change({ hidden: [] });
  $("none").onclick = () => change({ hidden: TYPES });
  for (const button of every(".reset")) button.onclick = () => change(NO_FILTERS);
  for (const button of $("sides").children) button.onclick = () => change({ side: button.dataset.side, event: null });
}
