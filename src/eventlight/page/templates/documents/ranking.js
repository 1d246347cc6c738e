// Which events to show first. Most of an article's events are asides, and its news has the greatest salience.

const wordsIn = cells => cells.map(each => each.words).join(" ");

// The rows from the highest `rank` down. It rises with salience, with the documents that tell of the same, and with
// the search's words in the row's roles, and most of all in its trigger. It falls with each better row of the same
// document, so that none fills the top.
function ranked(rows) {
  const told = ({ event, cells }) => folded(`${whenOf(event)} ${triggerOf(event)} ${wordsIn(cells.who)} ${wordsIn(cells.what)}`);
  const alike = groupBy(rows, row => (whenOf(row.event) && row.cells.who.length + row.cells.what.length ? told(row) : row));
  for (const own of alike.values()) {
    const sources = new Set(own.map(row => row.event.entry)).size;
    for (const row of own) {
      const hits = texts => searchTerms().filter(term => hasAll(searchable(texts), [term])).length;
      row.rank = row.event.salience * (1 + Math.log2(sources)) * (1 + hits(Object.values(row.cells).map(wordsIn))) + hits(triggerOf(row.event));
    }
  }
  const byRank = (a, b) => b.rank - a.rank;
  for (const own of groupBy(rows, row => row.event.entry).values()) own.sort(byRank).forEach((row, place) => { row.rank /= 1 + place; });
  return [...rows].sort(byRank);
}
