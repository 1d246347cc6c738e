// The names and the filters beside the table, and the downloads.

const MOST_NAMES = 100;

function drawSidebar() {
  const [since, until] = state.period ?? [FIRST_DAY, LAST_DAY];
  const values = { since: since === FIRST_DAY ? "" : since, until: until === LAST_DAY ? "" : until, "least-sources": state.sources };
  for (const [id, value] of Object.entries(values)) if ($(id) !== document.activeElement) $(id).value = value;
  drawFilters([
    state.undated && ["No date", { undated: false }],
    (state.place || state.point) && [`In ${state.place ?? state.point}`, { place: null, point: null }],
    state.entity && [state.entity, { entity: null }],
    state.sources > 1 && [`${number(state.sources)} or more sources`, { sources: 1 }],
  ]);
  // Each list counts what choosing from it would show, so it leaves out its own filter.
  const anyType = filtersOf("types"), words = $("name-search").value.trim();
  whenLoaded("types", anyType, () => source.counts("type", anyType), counts => drawTypeCounts(new Map(Object.entries(counts))));
  whenLoaded("names", [filtersOf(), words], () => Promise.all([partiesOf(words, filtersOf("entity")), placesOf(filtersOf("place", "point"))]),
    found => drawNames(...found, words));
}

// Every row's place is an entity too. One that is no more than that is listed among the places alone.
async function partiesOf(words, filters) {
  const [names, places] = await Promise.all([source.names(words, filters, MOST_NAMES), placesOf(filters)]), atName = groupBy(places, each => each.place);
  return names.filter(({ name, events }) => name === state.entity || events > sumOf(atName.get(name) ?? [], each => each.events));
}

// The list and the map mostly ask for the same places, which are then fetched once.
const askedPlaces = new Map();
function placesOf(filters) {
  const key = JSON.stringify(filters);
  if (!askedPlaces.has(key)) askedPlaces.set(key, source.places(filters).finally(() => askedPlaces.delete(key)));
  return askedPlaces.get(key);
}

function drawNames(names, places, words) {
  // A country has the events of its towns too.
  const countries = [...groupBy(places.filter(each => each.country), each => each.country)].map(
    ([name, own]) => ({ name, events: sumOf(own, each => each.events), choice: { place: name, point: null } }));
  const towns = places.filter(each => each.place_precision !== "country").map(
    each => ({ name: placeName(each), events: each.events, choice: { place: each.place, point: pointOf(each) } }));
  const terms = termsOf(words), found = [
    // A place may be both where events happen and a party to them.
    ...names.map(({ name, events }) => ({ name, events, choice: { entity: name }, note: places.some(each => name === each.place || name === each.country) && quiet(" in any role") })),
    ...[...towns, ...countries].filter(each => hasAll(folded(each.name), terms)),
  ];
  fill("names", !found.length && hint(words ? "No name has these whole words." : "These events have no names or places."),
    found.sort((a, b) => b.events - a.events).slice(0, MOST_NAMES).map(({ name, events, choice, note }) => {
      const own = Object.keys(choice), isChosen = own.every(key => state[key] === choice[key]);
      return linkTo({ ...(isChosen ? Object.fromEntries(own.map(key => [key, null])) : choice), event: null },
        { class: own[0], "data-key": JSON.stringify(choice), "aria-current": isChosen && "true" }, make("b", { dir: "auto" }, name, note), quiet(number(events)));
    }));
}

// A day that is still being typed, such as one in the year 202, changes nothing.
function chooseDays() {
  const [since, until] = [$("since").value, $("until").value], period = [since || FIRST_DAY, until || LAST_DAY];
  if ([since, until].some(day => day && day < "1000")) return;
  if (period[0] > period[1]) tell("The first day is after the last, so the period has not changed.");
  else change({ period: since || until ? period : null });
}

const DOWNLOADS = [
  ["events", "csv", "CSV", "The table, for a spreadsheet"],
  ["evidence", "csv", "Evidence, as CSV", "The words behind every cell, and those that disagree"],
  ["events", "geojson", "GeoJSON", "For a map"],
  ["events", "jsonl", "JSONL", "An event a line"],
  ["events", "parquet", "Parquet", "With typed columns"],
];

async function download(table, format) {
  $("downloads").close();
  tell("Preparing the download…");
  const address = URL.createObjectURL(await source.download(queryOf(), format, table));
  tell();
  make("a", { href: address, download: `${about.name.replace(/\.[^.]*$/, "")}-${table}.${format}` }).click();
  // The browser reads the file after the click has returned.
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}

function setUpSidebar() {
  leadTo($("home"), { event: null });
  $("name-search").oninput = drawSidebar;
  $("name-search").addEventListener("keyup", ({ key }) => key === "Enter" && moveIn($("names"), 0));
  $("since").onchange = $("until").onchange = chooseDays;
  $("least-sources").oninput = ({ target }) => change({ sources: Math.min(Math.max(Math.ceil(target.valueAsNumber) || 1, 1), 9999) });
  $("download").onclick = () => $("downloads").showModal();
  fill("formats", DOWNLOADS.filter(([, format]) => source.formats.includes(format)).map(([table, format, name, use]) => make(
    "button", { class: "plain", onclick: () => busyWith(() => download(table, format).catch(error => tell(error.message))) }, make("b", {}, name), quiet(use))));
}
