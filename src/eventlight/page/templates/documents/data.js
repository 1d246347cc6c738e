// The documents. Nothing here changes once the page has loaded.

const DOCUMENTS = JSON.parse($("data").textContent);
const HAS_GOLD = DOCUMENTS.some(entry => entry.gold);
const layersOf = entry => [entry.predicted, entry.gold].filter(Boolean);

function convertOffsets(entry) {
  const inUnits = unitsIn(entry.text), marked = layersOf(entry).flatMap(layers => layers.events).flatMap(event => [event, ...event.arguments]);
  for (const span of [...marked.map(each => each.span), ...(entry.errors ?? []).flatMap(error => error.spans)]) {
    [span[0], span[1]] = [inUnits(span[0]), inUnits(span[1])];
  }
  entry.sentences &&= entry.sentences.map(inUnits);
}

// An address names a document by its id, with a number added where ids repeat.
const BY_KEY = new Map();
for (const entry of DOCUMENTS) {
  entry.key = entry.id;
  for (let copy = 2; BY_KEY.has(entry.key); copy++) entry.key = `${entry.id}~${copy}`;
  BY_KEY.set(entry.key, entry);
  entry.name = entry.title || entry.id;
  entry.searched = searchable(entry.id, entry.title, entry.text);
  entry.days = isDay(entry.date?.slice(0, 10)) ? Array(2).fill(entry.date.slice(0, 10)) : null;
  convertOffsets(entry);
  for (const layers of layersOf(entry)) {
    layers.events.forEach((event, index) => Object.assign(event, { index, entry, layers }));
    layers.links = layers.links.map(([source, target, type, directed, score, ...votes]) => ({ source, target, type, directed, score, votes }));
  }
  entry.errors?.forEach((error, index) => Object.assign(error, { index, entry }));
}

const HAS_SCORES = DOCUMENTS.some(({ predicted: { events, links } }) => (
  [...events, ...events.flatMap(event => event.arguments), ...links].some(item => item.score != null)));

function typesByCount() {
  const mentions = groupBy(DOCUMENTS.flatMap(layersOf).flatMap(layers => layers.events), event => event.type);
  return [...mentions].map(([type, own]) => [type, groupBy(own, each => `${each.entry.key} ${each.node}`).size])
    .sort((a, b) => b[1] - a[1]).map(([type]) => type);
}

// `sentences` are their starts. A document that came without any is split by the browser.
function sentenceOf({ entry, span: [start, end] }) {
  entry.sentences ??= Array.from(new Intl.Segmenter("en", { granularity: "sentence" }).segment(entry.text), each => each.index);
  return entry.text.slice(entry.sentences.findLast(each => each <= start) ?? 0, entry.sentences.find(each => each >= end));
}
