// The source of a page that is one file. It answers as the server does, from the events that the page holds.
//
// A source has `about`, `rows`, `counts`, `places`, `names`, `event`, `text`, `download`, its `formats`, and `edit` if it
// takes changes. A `query` has the fields of the library's Query, and the answers are those of its Collection.

const source = (() => {
  const { about, events, texts } = DATA, textOf = new Map(texts), plain = name => folded(name ?? "");
  const searched = event => (event.searched ??= searchable(
    event.row.summary, event.row.type, event.row.place, event.row.country, event.reports.flatMap(report => report.mentions.map(each => each.sentence)),
    roleColumns(about.columns).map(name => typeof event.row[name] === "string" && event.row[name])));

  function matching({ search = "", types, since = FIRST_DAY, until = LAST_DAY, undated, place, point, entity, min_score = 0, min_sources = 1 }) {
    const terms = termsOf(search), isAnyDay = since === FIRST_DAY && until === LAST_DAY;
    return events.filter(({ row, entities }) => (!types || types.includes(row.type))
      && (isAnyDay || (row.day && since <= row.day && row.day <= until)) && !(undated && row.day)
      && (!place || [row.place, row.country].map(plain).includes(plain(place))) && (!point || point === pointOf(row))
      && (!entity || entities.some(each => plain(each.name) === plain(entity)))
      && row.score >= min_score && row.sources >= min_sources).filter(event => !terms.length || hasAll(searched(event), terms));
  }

  // The events are held from the best sourced down, which settles ties. Empty cells come last in both directions.
  function sorted({ sort = "sources", ascending, ...filters }) {
    const found = matching(filters), sign = ascending ? 1 : -1;
    const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : COLLATOR.compare(a, b));
    const ranks = { sources: () => 0, score: row => row.score, date: row => (row.day ? Date.parse(row.day) : -1e15) };
    if (!Object.hasOwn(ranks, sort)) return found.sort(({ row: a }, { row: b }) => (a[sort] === null) - (b[sort] === null) || sign * compare(a[sort], b[sort]));
    found.sort((a, b) => ranks[sort](b.row) - ranks[sort](a.row));
    return ascending ? found.reverse() : found;
  }

  const tallied = (items, key) => [...groupBy(items, key).values()].map(own => ({ ...own[0], events: own.length })).sort((a, b) => b.events - a.events);
  const rowsOf = query => matching(query).map(event => event.row);
  return {
    formats: Object.keys(WRITERS),
    about: async () => about,
    async rows(query, offset, limit) {
      const found = sorted(query);
      return { rows: found.slice(offset, offset + limit).map(event => event.row), total: found.length, is_exact: true };
    },
    async counts(by, query) {
      const key = row => (by === "type" ? row.type : row.day?.slice(0, by === "month" ? 7 : 10) ?? "undated");
      return Object.fromEntries(tallied(rowsOf(query), key).map(row => [key(row), row.events]));
    },
    places: async query => tallied(rowsOf(query).filter(pointOf), row => `${row.place} ${pointOf(row)} ${row.place_precision}`),
    async names(words, query, limit) {
      const terms = termsOf(words), named = matching(query).flatMap(event => tallied(event.entities, each => each.name));
      return tallied(named.sort((a, b) => COLLATOR.compare(a.name, b.name)), each => each.name).filter(each => hasAll(folded(each.name), terms)).slice(0, limit);
    },
    async event(id) {
      const found = events.find(event => event.row.id === id || event.earlier_ids.includes(id));
      if (!found) throw new Error(`This page has no event ${id}. The link may be to another page.`);
      return found;
    },
    async text(id) {
      if (!textOf.has(id)) throw new Error("This page holds only these sentences of the document. `eventlight serve` shows all of it.");
      return textOf.get(id);
    },
    download: async (query, format, table) => new Blob(WRITERS[format](...tableOf(sorted(query), table, about.columns))),
  };
})();
