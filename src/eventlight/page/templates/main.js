// Drawing the page from the state, and the keyboard.

let listed = [];
const drawnFor = new Map();

// Draws a part only if what it depends on has changed, so that it keeps its scroll position and its focus.
function whenChanged(part, inputs, drawPart) {
  const key = JSON.stringify(inputs);
  if (drawnFor.get(part) !== key) drawPart();
  drawnFor.set(part, key);
}

function draw() {
  const filters = [state.q, state.least, state.hidden, state.side], event = chosenEvent();
  whenChanged("sidebar", [filters, state.listing], () => {
    listed = listedDocuments();
    drawDocumentList([...listed].sort(LISTINGS[state.listing][1]));
    drawControls();
  });
  whenChanged("open", [filters, state.listing, state.doc], markOpenDocument);
  document.title = `${BY_KEY.get(state.doc)?.name ?? "Overview"} · Eventlight`;
  $("overview").hidden = state.doc !== null;
  $("reader").hidden = state.doc === null;
  if (state.doc === null) return whenChanged("overview", [filters, state.period, state.sort], () => drawOverview(listed));
  whenChanged("reader", [filters, state.doc, event && !isShown(event) && state.event], drawReader);
  drawChoice();
}

function openNext(by) {
  const links = [...$("documents").children];
  links[links.findIndex(link => link.dataset.key === state.doc) + by]?.click();
}

const KEYS = new Map(Object.entries({
  j: () => chooseNext(1),
  k: () => chooseNext(-1),
  n: () => openNext(1),
  p: () => openNext(-1),
  o: () => change(opening(null)),
  "/": () => $("search").focus(),
  Escape: () => {
    showSidebar(false);
    change({ event: null, error: null });
  },
}));

document.onkeydown = press => {
  const { key, target } = press;
  if (press.ctrlKey || press.metaKey || press.altKey || target === $("listing")) return;
  if (target === $("search")) {
    if (key !== "Enter" && key !== "Escape") return;
    press.preventDefault();
    target.blur();
    if (key === "Enter" && state.doc !== null) $("documents").firstChild?.click();
  } else if (["Enter", " "].includes(key) && target.matches("mark")) {
    press.preventDefault();
    choose(target);
  } else if (KEYS.has(key)) {
    press.preventDefault();
    KEYS.get(key)();
  }
};

function followAddress() {
  readAddress();
  draw();
}

window.onpopstate = followAddress;
document.querySelector("main").onpointerdown = () => showSidebar(false);
setUpSidebar();
setUpReader();
followAddress();
