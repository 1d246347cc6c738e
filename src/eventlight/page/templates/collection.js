// The documents and their event types. Nothing here changes once the page has loaded.

const DOCUMENTS = JSON.parse($("data").textContent);
const HAS_GOLD = DOCUMENTS.some(entry => entry.gold);
const layersOf = entry => [entry.predicted, entry.gold].filter(Boolean);

// Lower case and without accents. It keeps the length, so that a match's offsets hold in the original.
const folded = text => text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, letter => letter.normalize("NFD")[0]).toLowerCase();

// Offsets count code points, and a JavaScript string counts UTF-16 units.
function convertOffsets(entry) {
  if (!/[\ud800-\udbff]/.test(entry.text)) return;
  const units = [0];
  for (const letter of entry.text) units.push(units.at(-1) + letter.length);
  const marked = layersOf(entry).flatMap(layers => layers.events).flatMap(event => [event, ...event.arguments]);
  for (const span of [...marked.map(each => each.span), ...(entry.errors ?? []).flatMap(error => error.spans)]) {
    [span[0], span[1]] = [units[span[0]], units[span[1]]];
  }
}

// An address names a document by its id, with a number added where ids repeat.
const BY_KEY = new Map();
for (const entry of DOCUMENTS) {
  entry.key = entry.id;
  for (let copy = 2; BY_KEY.has(entry.key); copy++) entry.key = `${entry.id}~${copy}`;
  BY_KEY.set(entry.key, entry);
  entry.name = entry.title || entry.id;
  entry.searched = folded(`${entry.id}\n${entry.title}\n${entry.text}`);
  convertOffsets(entry);
  for (const layers of layersOf(entry)) {
    layers.events.forEach((event, index) => Object.assign(event, { index, entry, layers }));
    layers.links = layers.links.map(([source, target, type, directed, score, ...votes]) => ({ source, target, type, directed, score, votes }));
  }
  entry.errors?.forEach((error, index) => Object.assign(error, { index, entry }));
}

const ALL_EVENTS = DOCUMENTS.flatMap(layersOf).flatMap(layers => layers.events);
const HAS_SCORES = DOCUMENTS.some(({ predicted: { events, links } }) => (
  [...events, ...events.flatMap(event => event.arguments), ...links].some(item => item.score != null)));

// The shortest ending that tells a type from the others: "Life.Die.Unspecified" is "Die".
function typeNames(types) {
  const partsOf = type => type.split(".").filter((part, place, all) => part && !/^(unspecified|n\/a)$/i.test(part) && part !== all[place - 1]);
  const ending = (type, length) => partsOf(type).slice(-length).join(" · ").replace(/_(?=[a-z])/g, " ");
  const endings = [1, 2, 3].map(length => groupBy(types, type => ending(type, length)));
  return new Map(types.map(type => {
    const length = endings.findIndex((groups, place) => groups.get(ending(type, place + 1)).length === 1) + 1;
    return [type, (length && ending(type, length)) || type];
  }));
}

const TYPES = [...groupBy(ALL_EVENTS, event => event.type)]
  .map(([type, mentions]) => [type, groupBy(mentions, each => `${each.entry.key} ${each.node}`).size])
  .sort((a, b) => b[1] - a[1]).map(([type]) => type);
const TYPE_NAMES = typeNames(TYPES);
// Types that say nothing about an event are grey, so that colour is left for the others.
const isUntyped = type => /^(other|event)$/i.test(type) && TYPES.length > 1;
const COLOURS = new Map(TYPES.map(type => [type, "--hue:260;--colourful:.15"]));
TYPES.filter(type => !isUntyped(type)).forEach((type, rank) => COLOURS.set(type, `--hue:${Math.round(245 + rank * 137.5) % 360}`));
