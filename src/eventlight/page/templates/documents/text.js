// The open document's text, with its triggers, errors and search matches marked.

function drawText(view) {
  const { text } = view.entry;
  const spans = [
    ...view.events.map(event => ({ span: event.span, event })),
    ...view.events.flatMap(owner => owner.arguments.filter(passes).map(argument => ({ span: argument.span, argument, owner }))),
    ...view.errors.flatMap(error => error.spans.map(span => ({ span, error }))),
    ...matchesIn(text).map(span => ({ span, hit: true })),
  ];
  view.pieces = [];
  fill("text", piecesOf(text.length, spans).map(({ start, end, over }) => {
    const words = withGaps(text.slice(start, end));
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
    trigger: event, start: events.some(each => each.span[0] === start), denied: event?.negated, possible: event && stanceOf(event) === "possible",
    missed: has("missed"), spurious: has("spurious"), hit: over.some(each => each.hit),
  });
  if (!event) return make("span", { class: look }, words);
  return make("mark", {
    class: look, ...handleOf(event), style: COLOURS.get(event.type), title: events.map(describe).join("\n"),
    role: "button", tabindex: -1,
  }, words);
}

// Underlines the chosen event's arguments and names their roles, or points at the chosen error.
function markText(view, event, error) {
  for (const { element, over, end } of view.pieces) {
    const own = over.filter(each => event && each.owner === event), ending = own.filter(each => each.span[1] === end);
    element.classList.toggle("own", own.length > 0);
    element.classList.toggle("weak", own.length > 0 && own.every(each => isWeak(each.argument)));
    element.classList.toggle("pointed", over.some(each => error && each.error === error));
    if (ending.length) element.dataset.role = ending.map(({ argument }) => `${argument.role}${isWeak(argument) ? "?" : ""}`).join(", ");
    else delete element.dataset.role;
  }
}

const markOf = (view, event) => view.pieces.find(piece => piece.over.some(each => each.event === event))?.element;
