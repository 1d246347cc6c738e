// The open document's text, with its triggers, errors and search matches marked.

// Any run of blank lines takes the room of one.
const withGaps = text => text.split(/(\n\s*\n)/).map((piece, place) => (place % 2 ? make("span", { class: "gap" }, piece) : piece));

// The text is cut at the ends of every span, so that spans may overlap. Each piece knows those that cover it.
function drawText(view) {
  const { text } = view.entry;
  const spans = [
    ...view.events.map(event => ({ span: event.span, event })),
    ...view.events.flatMap(owner => owner.arguments.filter(passes).map(({ span, role }) => ({ span, role, owner }))),
    ...view.errors.flatMap(error => error.spans.map(span => ({ span, error }))),
    ...matchesIn(text).map(span => ({ span, hit: true })),
  ];
  const starting = groupBy(spans, each => each.span[0]);
  const cuts = [...new Set([0, text.length, ...spans.flatMap(each => each.span)])].sort((a, b) => a - b);
  let over = [];
  view.pieces = [];
  fill("text", cuts.slice(1).map((end, place) => {
    const start = cuts[place], words = withGaps(text.slice(start, end));
    over = [...over.filter(each => each.span[1] > start), ...(starting.get(start) ?? [])];
    if (!over.length) return words;
    const element = pieceOf(words, over, start);
    view.pieces.push({ element, over, end });
    return element;
  }));
}

function pieceOf(words, over, start) {
  const events = over.flatMap(each => each.event ?? []), event = events.at(-1);
  const has = outcome => over.some(({ error }) => error && outcomeOf(error) === outcome);
  const look = classes({
    trigger: event, denied: event?.negated, possible: event && stanceOf(event) === "possible",
    missed: has("missed"), spurious: has("spurious"), hit: over.some(each => each.hit),
  });
  if (!event) return make("span", { class: look }, words);
  return make("mark", {
    class: look, ...handleOf(event), style: COLOURS.get(event.type), title: events.map(describe).join("\n"),
    role: "button", tabindex: event.span[0] === start ? 0 : -1,
  }, words);
}

// Underlines the chosen event's arguments and names their roles, or points at the chosen error.
function markText(view, event, error) {
  for (const { element, over, end } of view.pieces) {
    const own = over.filter(each => event && each.owner === event), ending = own.filter(each => each.span[1] === end);
    element.classList.toggle("own", own.length > 0);
    element.classList.toggle("pointed", over.some(each => error && each.error === error));
    if (ending.length) element.dataset.role = ending.map(each => each.role).join(", ");
    else delete element.dataset.role;
  }
}

const markOf = (view, event) => view.pieces.find(piece => piece.over.some(each => each.event === event))?.element;
