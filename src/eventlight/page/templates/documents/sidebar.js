// The list of documents and the filters. The controls are set from the state, never the other way round.

const LISTINGS = {
  input: ["As given", () => 0],
  name: ["By name", (a, b) => COLLATOR.compare(a.entry.name, b.entry.name)],
  date: ["Newest first", (a, b) => (b.entry.date ?? "").localeCompare(a.entry.date ?? "")],
  events: ["Most events", (a, b) => b.events.length - a.events.length],
  ...(HAS_GOLD && { errors: ["Most errors", (a, b) => b.errors.length - a.errors.length] }),
};
const writtenOn = entry => (entry.days ? dateName(entry.days) : entry.date);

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
  reveal($("documents").querySelector("[aria-current=true]"), $("documents"));
}

function drawSidebar({ listed, typeCounts }) {
  drawDocumentList([...listed].sort(LISTINGS[state.listing][1]));
  $("listing").value = state.listing;
  for (const button of $("sides").children) button.setAttribute("aria-pressed", button.dataset.side === state.side);
  drawFilters();
  drawTypeCounts(typeCounts);
}

function setUpSidebar() {
  fill("listing", Object.entries(LISTINGS).map(([value, [name]]) => make("option", { value }, name)));
  $("sides").hidden = !HAS_GOLD;
  $("least-row").hidden = !HAS_SCORES;
  $("filters").hidden = !TYPES.length;
  leadTo($("home"), opening(null));
  $("listing").onchange = () => change({ listing: $("listing").value });
  for (const button of $("sides").children) button.onclick = () => change({ side: button.dataset.side, event: null });
}
