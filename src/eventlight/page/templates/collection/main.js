// Drawing the page from the state, and its keys.

let openEvent = null;

function draw() {
  const filters = filtersOf(), query = queryOf();
  drawSidebar();
  showView(state.event === null);
  whenLoaded("table", [query, state.page], () => source.rows(query, (state.page - 1) * ROWS_A_PAGE, ROWS_A_PAGE), drawTable);
  if (state.event !== null) return whenLoaded("reader", [state.event, state.q], () => source.event(state.event), showEvent, leaveEvent);
  document.title = `${about.name} · Eventlight`;
  drawnFor.delete("reader");
  $("reader").classList.add("unread");
  whenLoaded("timeline", filters, () => countsOverTime(filters), drawTimeline);
  whenLoaded("map", filters, () => placesOf(filters), drawMap);
}

function showEvent(event) {
  if (event.row.id !== openEvent?.row.id) for (const id of ["reader", "account", "sources-card"]) $(id).scrollTop = 0;
  $("reader").classList.remove("unread");
  drawEvent(openEvent = event);
}

function leaveEvent(error) {
  state.event = null;
  draw();
  keepAddress(false);
  tell(error.message);
}

// Asks the source for everything again. Without `changes`, the address says what to show.
const reload = changes => busyWith(async () => {
  const [found, types] = await Promise.all([source.about(), source.counts("type", {})]);
  about = found;
  fill("name", about.name);
  learnTypes(Object.keys(types).sort((a, b) => types[b] - types[a]));
  drawnFor.clear();
  window.onpopstate = followAddress;
  if (changes) change(changes);
  else followAddress();
}).catch(failed);

function nextEvent(by) {
  const next = shownRows[shownRows.findIndex(row => row.id === state.event) + by];
  if (state.event === null) moveIn($("rows"), by);
  else if (next) {
    leftAt = $("rows").querySelector(`a[data-key="${next.id}"]`);
    change({ event: next.id });
  }
}

const goToResults = () => moveIn($("rows"), 0);

setUpKeys({
  j: ["The next event", () => nextEvent(1)],
  k: ["The previous event", () => nextEvent(-1)],
  c: ["The open event's causes and effects", () => moveIn($("links"), 0)],
  s: ["The open event's sources", () => moveIn($("sources"), 0)],
  n: ["The table's next page", () => turnPage(1)],
  p: ["The table's previous page", () => turnPage(-1)],
  ...(source.edit && {
    x: ["Tick the event for merging", () => (state.event === null ? document.activeElement.closest("tr") : $("event"))?.querySelector("[data-tick]")?.click()],
    m: ["Merge the ticked events", () => $("merge")?.click()],
  }),
  d: ["Download", () => $("download").click()],
  Escape: ["Back to the table", () => $("home").click()],
});
setUpSidebar();
setUpMap();
reload();
