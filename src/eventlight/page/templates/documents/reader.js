// The open document, and the choice of an event or an error that all its panels share.

let view = null;

const chosenEvent = () => (state.doc === null ? undefined : eventsOf(BY_KEY.get(state.doc))[state.event]);

function drawReader() {
  const entry = BY_KEY.get(state.doc), layers = entry[state.side], isNew = view?.entry !== entry;
  // The chosen event is shown even if the filters would hide it.
  const events = layers.events.filter(event => isShown(event) || event === chosenEvent()), nodes = groupBy(events, event => event.node);
  const links = layers.links.filter(link => passes(link) && nodes.has(link.source) && nodes.has(link.target));
  view = { entry, layers, events, nodes, links, errors: errorsOf(entry) };
  fill("title", withMatches(entry.name));
  $("about").textContent = dotted(writtenOn(entry), entry.title && entry.id, counted(distinctEvents(events).length, "event"), counted(links.length, "link"));
  $("notes").textContent = layers.notes.join(" ");
  for (const drawPanel of [drawText, drawErrors, drawCauses, drawOrder]) drawPanel(view);
  if (isNew) {
    for (const panel of every("#reader .scroll")) panel.scrollTop = 0;
    showPanel("text");
  }
  if (state.event === null) reveal($("text").querySelector(".hit"), $("text-panel"));
}

function drawChoice() {
  const event = chosenEvent(), error = view.errors.find(each => each.index === state.error);
  const causal = view.links.filter(link => link.type === "CAUSE");
  const causes = new Set(causal.filter(link => link.target === event?.node).map(link => link.source));
  const effects = new Set(causal.filter(link => link.source === event?.node).map(link => link.target));
  for (const element of every("#text [data-node], aside [data-node]")) {
    const node = Number(element.dataset.node);
    element.classList.toggle("selected", node === event?.node);
    element.classList.toggle("cause", causes.has(node));
    element.classList.toggle("effect", effects.has(node));
  }
  for (const row of $("errors").children) row.classList.toggle("selected", row.dataset.error === String(error?.index));
  markText(view, event, error);
  markCauses(event?.node);
  markOrder(view, event);
  drawDetails(view, event, error);
  revealChoice();
  if (event && document.activeElement === $("reader")) markOf(view, event).focus({ preventScroll: true });
}

function revealChoice() {
  const event = chosenEvent();
  reveal(event ? markOf(view, event) : $("text").querySelector(".pointed"), $("text-panel"));
  for (const panel of every("aside .scroll")) {
    // An event can stand in several sequences. The one that was just pressed stays where it is.
    reveal(panel.querySelector(".selected:is(:focus, :hover)") ?? panel.querySelector("button.selected"), panel);
  }
}

// A narrow window has room for one panel.
function showPanel(name) {
  $("reader").dataset.panel = name;
  for (const button of $("panels").children) button.setAttribute("aria-pressed", button.dataset.panel === name);
}

// Words of the text may hold several events and errors. Each click on them takes the next of both.
function chooseAt({ over }) {
  const next = (name, choices) => choices[(choices.indexOf(state[name]) + 1) % choices.length] ?? null;
  const choice = Object.fromEntries(["event", "error"].map(name => [name, next(name, [...new Set(over.flatMap(each => each[name]?.index ?? []))])]));
  if (choice.event !== null || choice.error !== null) change(choice);
}

function choose(target) {
  const piece = view.pieces.find(each => each.element.contains(target));
  if (piece) return chooseAt(piece);
  const { event, error } = target.closest("[data-event], [data-error]")?.dataset ?? {};
  if (error !== undefined) change({ event: null, error: Number(error) });
  if (event === undefined) return;
  change({ event: Number(event), error: null });
  if (!target.isConnected) markOf(view, chosenEvent()).focus({ preventScroll: true });
}

// The keyboard returns from the details to the text.
function clearChoice() {
  if (chosenEvent() && $("details").contains(document.activeElement)) markOf(view, chosenEvent()).focus({ preventScroll: true });
  change({ event: null, error: null });
}

function chooseNext(by) {
  if (!view.events.length) return;
  const place = view.events.indexOf(chosenEvent());
  change({ event: view.events.at(place < 0 ? Math.min(by, 0) : (place + by) % view.events.length).index, error: null });
  markOf(view, chosenEvent()).focus({ preventScroll: true });
}

function setUpReader() {
  $("errors-panel").hidden = $("panels").lastElementChild.hidden = !HAS_GOLD;
  $("reader").onclick = ({ target }) => choose(target);
  $("reader").onmouseover = ({ target }) => {
    const node = target.closest("[data-node]")?.dataset.node;
    for (const element of every(".hover")) element.classList.remove("hover");
    for (const element of every(`[data-node="${node}"]`)) element.classList.add("hover");
  };
  for (const button of $("panels").children) {
    button.onclick = () => {
      showPanel(button.dataset.panel);
      revealChoice();
    };
  }
}
