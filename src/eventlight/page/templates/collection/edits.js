// Merging, splitting and correcting events, where the source takes changes.

// The events that are ticked for merging, by id. They stay ticked through searches and pages.
const ticked = new Map();

// Does the change, and then shows the event that it gives.
async function edited(work, words) {
  const { id } = await work;
  await reload({ event: id });
  tell(words(id));
}

function tickFor(row, attributes = {}) {
  const own = { type: "checkbox", "data-tick": row.id, "aria-label": `Merge event ${row.id}`, checked: ticked.has(row.id) && "" };
  return make("input", { ...own, ...attributes, onchange: () => {
    if (!ticked.delete(row.id)) ticked.set(row.id, row);
    drawTicked();
  } });
}

function drawTicked() {
  for (const box of every("[data-tick]")) box.checked = ticked.has(Number(box.dataset.tick));
  fill("ticked", ticked.size > 0 && [
    make("span", {}, `${counted(ticked.size, "event")} ticked`, ticked.size === 1 && ". Tick the others that are the same event."),
    ticked.size > 1 && make("button", { id: "merge", class: "plain main", onclick: askToMerge }, "Merge"),
    make("button", { class: "link", onclick: untick }, "Untick"),
  ]);
}

function untick() {
  ticked.clear();
  drawTicked();
}

function askToMerge() {
  const rows = [...ticked.values()];
  const listed = rows.map(row => make("li", {}, kindOf(row), " ", make("bdi", {}, summaryOf(row, 200)), hint(dotted(`Event ${row.id}`, cellText(row, "when"), placeName(row)))));
  ask(`Are these ${rows.length} one event?`, [make("ol", {}, listed), hint(`They become event ${rows[0].id}. Splitting off its sources parts them again.`)], "Merge", async () => {
    await edited(source.edit.merge(rows.map(row => row.id)), id => `Merged ${rows.length} events into event ${id}.`);
    untick();
  });
}

function splitTick({ row, reports }, report) {
  const chosen = () => [...every("#sources :checked")].map(box => Number(box.value));
  const onchange = () => {
    const count = chosen().length;
    Object.assign($("split"), { hidden: !count, disabled: count === reports.length, textContent: count < reports.length ? `Split off ${counted(count, "source")}` : "Leave one source unticked" });
  };
  $("split").onclick = () => attempt(source.edit.split(row.id, chosen()), id => [
    `This is the new event ${id}. The other sources stay with `, linkTo({ event: row.id }, { class: "link" }, `event ${row.id}`), ".",
  ]);
  return make("label", { class: "link" }, make("input", { type: "checkbox", value: report.id, onchange }), " Another event");
}

const attempt = (work, words) => busyWith(() => edited(work, words).catch(error => tell(error.message)));
const action = (words, key, onclick) => make("button", { class: "link action", "data-key": `${words} ${key}`, onclick }, words);

function eventActions(row) {
  return [
    make("label", { class: "link action" }, tickFor(row), " Merge with another"), action("Correct any cell", "", () => askToCorrect(row, "type")),
    ["type", "summary"].filter(column => isCorrected(row, column)).map(column => restoreButton(row, column, `Restore the ${column}`)),
  ];
}

const restoreButton = (row, column, words) => action(words, column, () => attempt(source.edit.restore(row.id, [column]), () => "The cell follows the sources again."));
const cellActions = (row, column) => [action("Correct", column, () => askToCorrect(row, column)), isCorrected(row, column) && restoreButton(row, column, "Restore")];
const CORRECTED = () => "Corrected. Later sources will not change that cell.";

// A town's name alone may be another town's, and a sum needs its currency too. Those are corrected by hand.
function adoptButton(row, column, value) {
  return column !== "place" && !(`${column}_currency` in row) && action("Use this", `${column} ${value}`, () => attempt(source.edit.correct(row.id, { [column]: value }), CORRECTED));
}

function askToCorrect(row, first) {
  const columns = ["type", "summary", "when", "place", "latitude", "longitude", ...roleColumns(about.columns)];
  const written = column => String((column === "when" ? [...new Set([row.when_start, row.when_end])].join(" to ") : row[column]) ?? "");
  const examples = new Map([["when", "As in 2024-05-13, 2024-05, or 2024-05-13 to 2024-05-15."], ["place", "A town, a region or a country, as in Lyon, France."]]);
  const field = make("input", { type: "text", dir: "auto", autocomplete: "off" }), example = hint();
  const choice = make("select", {}, columns.map(value => make("option", { value, selected: value === first && "" }, headingOf(value))));
  choice.onchange = () => {
    field.value = written(choice.value);
    example.textContent = examples.get(choice.value) ?? "";
  };
  choice.onchange();
  ask(`Correct event ${row.id}`, [make("label", {}, "Cell", choice), make("label", {}, "Value", field), example], "Save", async () => {
    // Saving a town's name as it stands would look it up again, and might move it.
    if (choice.value === "place" && field.value === written("place")) return;
    await edited(source.edit.correct(row.id, { [choice.value]: field.value }), CORRECTED);
  });
}
