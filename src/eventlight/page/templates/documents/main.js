// Drawing the page from the state, and its keys.

let listed = [];

function draw() {
  const hiding = [state.least, state.hidden, state.side], filters = [state.q, state.period, hiding], event = chosenEvent();
  whenChanged("sidebar", [filters, state.listing], () => {
    const passed = filtered();
    listed = passed.listed;
    drawSidebar(passed);
  });
  whenChanged("open", [filters, state.listing, state.doc], markOpenDocument);
  document.title = `${BY_KEY.get(state.doc)?.name ?? "Overview"} · Eventlight`;
  showView(state.doc === null);
  if (state.doc === null) whenChanged("overview", [filters, state.sort], () => drawOverview(listed));
  else {
    whenChanged("reader", [state.q, hiding, state.doc, event && !isShown(event) && state.event], drawReader);
    drawChoice();
  }
  setTabStops();
}

function openNext(by) {
  const links = [...$("documents").children];
  links[links.findIndex(link => link.dataset.key === state.doc) + by]?.click();
}

function goToResults() {
  if (state.doc === null) moveIn($("rows"), 0);
  else $("documents").firstChild?.click();
}

const nextEvent = by => () => (state.doc === null ? moveIn($("rows"), by) : chooseNext(by));

setUpKeys({
  j: ["The next event", nextEvent(1)],
  k: ["The previous event", nextEvent(-1)],
  c: ["The chosen event's causes, and its other links", () => $("details").querySelector(".event")?.focus()],
  n: ["The next document", () => openNext(1)],
  p: ["The previous document", () => openNext(-1)],
  Escape: ["Clear the choice", () => {
    showSidebar(false);
    clearChoice();
  }],
});
learnTypes(typesByCount());
setUpSidebar();
setUpReader();
window.onpopstate = followAddress;
followAddress();
