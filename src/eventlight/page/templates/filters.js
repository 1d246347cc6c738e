// What the search, the least score and the hidden types let through.

const passes = item => (item.score ?? 1) >= state.least;
const isShown = event => passes(event) && !state.hidden.includes(event.type);
const searchWords = () => folded(state.q).split(/[\s,"“”]+/).filter(Boolean);
const eventsOf = entry => entry[state.side].events;

// The documents that have every word of the search.
function searched() {
  const words = searchWords();
  return DOCUMENTS.filter(entry => words.every(word => entry.searched.includes(word)));
}

// The events that an error is about: predicted ones if it is spurious, and otherwise gold ones.
const eventsIn = error => error.events.map(index => error.entry[error.outcome === "spurious" ? "predicted" : "gold"].events[index]);
const outcomeOf = error => (error.outcome === "spurious" ? "spurious" : "missed");

// Under the least score, a spurious item is no longer an error, and one that was rightly found is missed.
function errorsOf(entry) {
  const counts = error => error.outcome === "missed" || passes(error) === (error.outcome === "spurious");
  return (entry.errors ?? []).filter(error => counts(error) && !eventsIn(error).some(event => state.hidden.includes(event.type)));
}

// An event is a cluster's mentions. Mentions that disagree on the date or the denial stay apart.
const distinctEvents = mentions => [...groupBy(mentions, each => `${each.node} ${each.when} ${each.negated}`).values()];

// The documents in the list, each with its events and errors.
function listedDocuments() {
  const all = searched().map(entry => ({ entry, events: distinctEvents(eventsOf(entry).filter(isShown)), errors: errorsOf(entry) }));
  return state.least || state.hidden.length ? all.filter(each => each.events.length || each.errors.length) : all;
}

// The spans of the search's words in a text, in order.
function matchesIn(text) {
  const words = searchWords(), spans = [], plain = words.length ? folded(text) : "";
  for (const word of words) {
    for (let at = plain.indexOf(word); at >= 0; at = plain.indexOf(word, at + word.length)) spans.push([at, at + word.length]);
  }
  return spans.sort((a, b) => a[0] - b[0]);
}

function withMatches(text) {
  const pieces = [];
  let done = 0;
  for (const [start, end] of matchesIn(text)) {
    if (end <= done) continue;
    pieces.push(text.slice(done, start), make("span", { class: "hit" }, text.slice(Math.max(start, done), end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}
