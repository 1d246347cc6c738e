// Ranges of days, each [start, end] in ISO form, and their names.

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const FIRST_DAY = "0001-01-01", LAST_DAY = "9999-12-31", DAY = 86400000;
const isoDay = time => new Date(time).toISOString().slice(0, 10);
const isDay = day => /^\d{4}-\d\d-\d\d$/.test(day) && !isNaN(Date.parse(day)) && isoDay(Date.parse(day)) === day;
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
