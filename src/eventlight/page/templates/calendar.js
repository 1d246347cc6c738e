// Ranges of days, each [start, end] in ISO form, and how a time line divides them.

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const FIRST_DAY = "0001-01-01", LAST_DAY = "9999-12-31", DAY = 86400000;
const isoDay = time => new Date(time).toISOString().slice(0, 10);
const dayAfter = (day, count = 1) => isoDay(Date.parse(day) + count * DAY);
const yearOf = day => Number(day.slice(0, 4));
const inYear = (year, rest) => `${String(year).padStart(4, "0")}-${rest}`;
const firstOfMonth = index => inYear(Math.floor(index / 12), `${String(index % 12 + 1).padStart(2, "0")}-01`);
const isWithin = (range, period) => period[0] <= range[0] && range[1] <= period[1];
const byDate = (a, b) => a[0].localeCompare(b[0]) || b[1].localeCompare(a[1]);

// From fine to coarse. `index` numbers the period that holds a day, and `range` gives a number's days.
const UNITS = [
  { name: "day", index: day => Date.parse(day) / DAY, range: index => [isoDay(index * DAY), isoDay(index * DAY)] },
  {
    name: "month",
    index: day => yearOf(day) * 12 + Number(day.slice(5, 7)) - 1,
    range: index => [firstOfMonth(index), isoDay(new Date(firstOfMonth(index)).setUTCMonth(index % 12 + 1, 0))],
  },
  { name: "year", index: yearOf, range: index => [inYear(index, "01-01"), inYear(index, "12-31")] },
  { name: "decade", index: day => Math.floor(yearOf(day) / 10), range: index => [inYear(index * 10, "01-01"), inYear(index * 10 + 9, "12-31")] },
];

function dateName([start, end]) {
  const month = day => `${MONTHS[day.slice(5, 7) - 1]} ${yearOf(day)}`, full = day => `${Number(day.slice(8))} ${month(day)}`;
  if (start === FIRST_DAY) return `Up to ${full(end)}`;
  if (end === LAST_DAY) return `From ${full(start)}`;
  const unit = UNITS.find(each => String(each.range(each.index(start))) === String([start, end]));
  if (unit) return { day: full(start), month: month(start), year: `${yearOf(start)}`, decade: `${yearOf(start)}s` }[unit.name];
  return `${month(start) === month(end) ? `${Number(start.slice(8))}–` : `${full(start)} – `}${full(end)}`;
}

// Sorted numbers, less those at either end that are too few and too far apart to be worth their room.
function withoutStragglers(indices) {
  const few = Math.floor(indices.length / 30), room = (indices.at(-1) - indices[0]) / 5, last = indices.length - 1;
  return indices.slice(indices[few] - indices[0] > room ? few : 0, indices[last] - indices[last - few] > room ? last - few + 1 : undefined);
}

// At most `most` consecutive periods, of the finest unit in which they hold most of the ranges.
// So a few mentions of 1945 do not squeeze this year's news into one bar.
function periodsFor(ranges, most) {
  for (const unit of UNITS) {
    const fitting = ranges.filter(([start, end]) => unit.index(start) === unit.index(end));
    const indices = fitting.map(([start]) => unit.index(start)).sort((a, b) => a - b);
    let best = [0, -1];
    for (let first = 0, last = 0; last < indices.length; last++) {
      while (indices[last] - indices[first] >= most) first++;
      if (last - first > best[1] - best[0]) best = [first, last];
    }
    const held = best[1] - best[0] + 1;
    if (held >= 0.55 * ranges.length || (held && unit === UNITS.at(-1))) {
      const kept = withoutStragglers(indices.slice(best[0], best[1] + 1));
      return Array.from({ length: kept.at(-1) - kept[0] + 1 }, (_, step) => unit.range(kept[0] + step));
    }
  }
  return [];
}
