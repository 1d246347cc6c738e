// A collection's columns, and how a cell reads in the table and in an event's facts.

const DATA = JSON.parse($("data").textContent);
// The collection's name, sizes and columns, from the source.
let about = null;

// The columns that roles bring lie between the fixed ones.
function roleColumns(columns) {
  const names = Object.keys(columns);
  return names.slice(names.indexOf("score") + 1, names.indexOf("salience"));
}

// A sum's currency is shown with the sum, the words for the place with the place, and the trigger in its sentence.
const shownRoles = () => roleColumns(about.columns).filter(
  name => !["place_words", "trigger"].includes(name) && about.columns[name.match(/^(.*)_currency$/)?.[1]] !== "number");
const HEADINGS = new Map([["when", "When"], ["place", "Where"], ["place_words", "Place in words"]]);
const headingOf = column => HEADINGS.get(column) ?? column.replace(/^role_/, "").replaceAll("_", " ").replace(/^./, letter => letter.toUpperCase());
const pointOf = row => (row.latitude === null || row.longitude === null ? null : `${row.latitude},${row.longitude}`);
const dayName = day => dateName([day, day]);
const placeName = row => [...new Set([row.place, row.country].filter(Boolean))].join(", ");
// A town is told from others of its name by its point. A country has all that happened in it.
const atPlace = row => ({ place: row.place, point: row.place_precision === "city" ? pointOf(row) : null });

// A value as the library writes it, such as 1200 or "2024-05-01/2024-05-31".
function valueName(value) {
  if (typeof value === "number") return value.toLocaleString("en", { maximumFractionDigits: 6, useGrouping: Math.abs(value) >= 10000 });
  const days = value.split("/");
  return days.length <= 2 && days.every(isDay) ? dateName([days[0], days.at(-1)]) : value;
}

// What a cell holds, as text. "when" and "place" stand for their several columns.
function cellText(row, column) {
  if (column === "when") return row.when_start ? dateName([row.when_start, row.when_end]) : "";
  if (column === "place") return placeName(row);
  return isGiven(row[column]) ? `${valueName(row[column])} ${row[`${column}_currency`] ?? ""}`.trim() : "";
}

const PARTS = new Map([["when", ["when_start", "when_end"]], ["place", ["place", "country", "latitude", "longitude", "place_precision"]]]);
const isCorrected = (row, column) => (PARTS.get(column) ?? [column]).some(name => row.corrected.includes(name));
const doubtOf = (row, column) => row.doubtful.includes(column) && make("span", { class: "doubt", title: "A guess: no source says so plainly" }, "\u00a0?");
const othersOf = (row, column) => (Object.hasOwn(row.disputed, column) ? row.disputed[column] : []);

// An event's best sentence, with its trigger in bold. One sentence may tell of several events.
function summaryOf({ summary, trigger }, most) {
  const text = shortened(summary, most), found = trigger && patternOf(trigger)?.exec(folded(text));
  const bold = found ? [{ span: [found.index, found.index + found[0].length], isTrigger: true }] : [];
  return piecesOf(text.length, [...bold, ...matchesIn(text).map(span => ({ span }))]).map(({ start, end, over }) => (
    over.length ? make(over.some(each => each.isTrigger) ? "b" : "span", { class: over.some(each => !each.isTrigger) && "hit" }, text.slice(start, end)) : text.slice(start, end)));
}

const kindOf = row => [isWeak(row) && tag("doubtful"), typeChip(row.type)];
