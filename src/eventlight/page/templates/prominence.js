// Which events to show first. Most of an article's events are asides or reports of speech, and a few are its news.

// An event's salience is at most 1, so one that has more of the words that were searched for always comes before it.
function prominenceOf({ event, cells }, words) {
  const said = words.length ? folded([triggerOf(event), ...Object.values(cells).flat().map(each => each.words)].join(" ")) : "";
  return event.salience + 2 * words.filter(word => said.includes(word)).length;
}

// The most prominent row of each document, and then the others.
function mainAndOthers(rows) {
  const ranked = [...rows].sort((a, b) => b.prominence - a.prominence);
  const main = new Set([...groupBy(ranked, row => row.event.entry).values()].map(([first]) => first));
  return [[...main], ranked.filter(row => !main.has(row))];
}
