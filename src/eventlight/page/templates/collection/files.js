// The downloads of a page that is one file, with the columns that `eventlight events` writes.

const LINK_SIDES = ["causes", "effects", "earlier", "later"];
const EVIDENCE = ["event", "column", "value", "agrees", "document", "date", "start", "end", "words", "score"];

// The triggers are the words behind `type`, and the summary is its own.
function evidenceOf({ row, reports }) {
  return reports.flatMap(({ document, date, mentions, claims }) => {
    const summaries = [...groupBy(mentions.filter(each => oneLine(each.sentence) === row.summary), each => each.sentence_start).values()].map(own => own.at(-1));
    return [
      ...mentions.map(each => ({ ...each, column: "type", value: row.type })),
      ...summaries.map(({ sentence, sentence_start: start, score }) => (
        { column: "summary", value: row.summary, start, end: start + [...sentence].length, words: sentence, score })),
      ...claims,
    ].map(each => ({ agrees: true, ...each, event: row.id, document, date }));
  });
}

// The columns' names, and the rows.
function tableOf(events, table, columns) {
  if (table === "evidence") return [EVIDENCE, events.flatMap(evidenceOf)];
  const linked = event => Object.fromEntries(LINK_SIDES.map(side => [side, event[side].map(each => each.id)]));
  return [[...Object.keys(columns), "doubtful", ...LINK_SIDES], events.map(event => ({ ...event.row, ...linked(event) }))];
}

// A spreadsheet runs a text that starts like a formula, unless an apostrophe stands before it.
function csvCell(value) {
  if (value === null || typeof value === "number") return value;
  if (typeof value === "boolean") return value ? "True" : "False";
  const text = typeof value === "string" ? value : Array.isArray(value) ? value.join("; ") : Object.keys(value).length ? JSON.stringify(value) : "";
  return `"${/^([\t\r]|[\s\x1c-\x1f\x85]*[=+\-@])/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

const featureOf = row => ({ type: "Feature", id: row.id, geometry: pointOf(row) ? { type: "Point", coordinates: [row.longitude, row.latitude] } : null, properties: row });

// Each gives the pieces of a file. Excel needs the BOM to read UTF-8.
const WRITERS = {
  csv: (names, rows) => ["\ufeff", ...[names, ...rows.map(row => names.map(name => row[name]))].map(cells => `${cells.map(csvCell).join(",")}\r\n`)],
  jsonl: (names, rows) => rows.map(row => `${JSON.stringify(row)}\n`),
  geojson: (names, rows) => [JSON.stringify({ type: "FeatureCollection", features: rows.map(featureOf) })],
};
