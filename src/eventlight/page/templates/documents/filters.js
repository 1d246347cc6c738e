// What the filters let through. The least score and the types hide things everywhere.
// The search and the period choose among documents and events, and leave an open document whole.

const passes = item => (item.score ?? 1) >= state.least;
const isSure = item => passes(item) && !isWeak(item);
const isShown = event => passes(event) && !state.hidden.includes(event.type);
const eventsOf = entry => entry[state.side].events;

// A date has the score of the Time that gave it.
const whenOf = event => (event.when && isSure(event.when) ? event.when.days : null);
// An event without a date of its own stands on its document's day.
const daysOf = event => whenOf(event) ?? event.entry.days;
const isInPeriod = days => !state.period || Boolean(days && isWithin(days, state.period));

function isFound(event) {
  if (!searchTerms().length) return true;
  // A headline tells of its document's main event, and often names the country that the text leaves unsaid.
  event.layers.main ??= bestOf(event.layers.events, each => each.salience).node;
  event.searched ??= searchable(sentenceOf(event), event.node === event.layers.main && event.entry.title);
  const roles = event.arguments.filter(isSure).flatMap(each => [each.name, wordsAt(event.entry, each.span)]);
  return hasAll(`${event.searched}${BREAK}${searchable(roles)}`);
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
const distinctEvents = mentions => [...groupBy(mentions, each => `${each.node} ${whenOf(each)} ${each.negated}`).values()];

// The documents in the list, each with its events and errors, and how many events each type has, hidden or not.
function filtered() {
  const isWanted = event => isInPeriod(daysOf(event)) && isFound(event), types = [];
  const all = DOCUMENTS.filter(entry => hasAll(entry.searched)).map(entry => {
    const mentions = eventsOf(entry).filter(event => passes(event) && isWanted(event));
    for (const own of distinctEvents(mentions)) types.push(...new Set(own.map(event => event.type)));
    return { entry, events: distinctEvents(mentions.filter(isShown)), errors: errorsOf(entry).filter(error => eventsIn(error).some(isWanted)) };
  });
  const needsEvents = state.least || state.hidden.length;
  return {
    listed: all.filter(({ entry, events, errors }) => events.length || errors.length || (!needsEvents && isInPeriod(entry.days))),
    typeCounts: new Map([...groupBy(types, type => type)].map(([type, own]) => [type, own.length])),
  };
}
