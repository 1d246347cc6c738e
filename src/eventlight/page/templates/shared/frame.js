// What surrounds both pages: the drawer, notices, the two views, and the filters that they share.

function showSidebar(open) {
  $("menu").setAttribute("aria-expanded", open);
  document.body.classList.toggle("with-sidebar", open);
}

// A line above the view, until the next change. Without words it is cleared.
const tell = (...words) => fill("notice", words);

const drawnFor = new Map();

// Draws a part only if what it depends on has changed, so that it keeps its scroll position and its focus.
function whenChanged(part, inputs, drawPart) {
  const key = JSON.stringify(inputs), isNew = drawnFor.get(part) !== key;
  drawnFor.set(part, key);
  if (isNew) drawPart(() => drawnFor.get(part) === key);
}

// Where the keyboard was in the overview, to which it returns.
let leftAt = null;

function showView(isOverview) {
  const [shown, other] = isOverview ? [$("overview"), $("reader")] : [$("reader"), $("overview")];
  const focused = document.activeElement, hadFocus = other.contains(focused);
  [shown.hidden, other.hidden] = [false, true];
  $("home").setAttribute("aria-current", isOverview);
  $("skip").textContent = isOverview ? "Skip to the table" : "Skip the filters";
  if (!hadFocus) return;
  (isOverview && leftAt?.isConnected ? leftAt : shown).focus({ preventScroll: true });
  if (!isOverview) leftAt = focused;
}

// Each filter that is set is a button that lifts it. `own` are the page's further ones, as [words, changes].
function drawFilters(own = []) {
  if ($("search").value !== state.q) $("search").value = state.q;
  $("least").value = state.least;
  $("least-shown").textContent = state.least.toFixed(2);
  const kept = TYPES.filter(type => !state.hidden.includes(type));
  const set = [
    state.q.trim() && [`Search: ${shortened(state.q, 40)}`, { q: "" }],
    state.period && [dateName(state.period), { period: null }],
    ...own,
    state.hidden.length && [kept.length === 1 ? TYPE_NAMES.get(kept[0]) : `${number(kept.length)} of ${counted(TYPES.length, "type")}`, { hidden: [] }],
    state.least && [`Score from ${state.least.toFixed(2)}`, { least: 0 }],
  ].filter(Boolean);
  fill("active",
    set.map(([words, changes]) => make("button", { class: "lift", title: "Lift this filter", onclick: () => change(changes) }, make("bdi", {}, words))),
    set.length > 1 && make("button", { class: "link reset", onclick: () => change(NO_FILTERS) }, "Clear the filters"));
  for (const button of every("#reader .reset")) button.hidden = !set.length;
  $("menu").classList.toggle("filtered", set.length > 0);
  drawTypes();
}

// A heading that sorts. `state.sort` is a column's name, after "-" where the highest comes first.
function sortingHeading(name, words, look, highestFirst = false) {
  const [first, second] = highestFirst ? [`-${name}`, name] : [name, `-${name}`];
  const order = state.sort === name ? "ascending" : state.sort === `-${name}` && "descending";
  const button = make("button", { "data-key": name, onclick: () => change({ sort: state.sort === first ? second : first }) }, words);
  return make("th", { class: look, scope: "col", "aria-sort": order }, button);
}

// A click anywhere in a row follows its link, unless it ends a selection of words.
function rowWith(link, cells) {
  return make("tr", { onclick: ({ target }) => { if (!target.closest("a, input, label") && getSelection().isCollapsed) link.click(); } }, cells);
}

$("menu").onclick = () => showSidebar($("menu").getAttribute("aria-expanded") === "false");
$("search").oninput = () => change({ q: $("search").value });
$("least").oninput = () => change({ least: Number($("least").value) });
for (const button of every(".reset")) button.onclick = () => change(NO_FILTERS);
for (const button of every("dialog .cancel")) button.onclick = () => button.closest("dialog").close();
document.querySelector("main").onpointerdown = () => showSidebar(false);
