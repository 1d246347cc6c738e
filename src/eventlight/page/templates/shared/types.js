// The event types: their names, their colours, and the list that hides them.

// From the commonest down.
let TYPES = [], TYPE_NAMES = new Map();
const COLOURS = new Map(), GREY = "--hue:260;--colourful:.15";
// Types that say nothing about an event are grey, so that colour is left for the others.
const isUntyped = type => /^(other|event)$/i.test(type) && TYPES.length > 1;
const typeChip = type => make("span", { class: "chip", style: COLOURS.get(type) ?? GREY }, TYPE_NAMES.get(type) ?? type);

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

// A type that is known already keeps its colour.
function learnTypes(types) {
  [TYPES, TYPE_NAMES] = [types, typeNames(types)];
  for (const type of types.filter(each => !COLOURS.has(each) && !isUntyped(each))) COLOURS.set(type, `--hue:${Math.round(245 + COLOURS.size * 137.5) % 360}`);
  for (const type of types.filter(isUntyped)) COLOURS.set(type, GREY);
  fill("types", types.map(type => {
    const onchange = ({ target }) => change({ hidden: TYPES.filter(each => (each === type ? !target.checked : state.hidden.includes(each))) });
    return make("label", { title: type }, make("input", { type: "checkbox", autocomplete: "off", onchange }), typeChip(type), quiet());
  }));
  $("type-search").hidden = types.length <= 8;
}

// A hidden type keeps its count, which says what ticking it would bring back.
function drawTypeCounts(counts) {
  TYPES.forEach((type, place) => { $("types").children[place].lastChild.textContent = number(counts.get(type) ?? 0); });
  drawTypes();
}

function typesFound() {
  const plain = name => folded(name).replace(/[\s_.]+/g, ""), wanted = plain($("type-search").value);
  return TYPES.filter(type => plain(type).includes(wanted));
}

function drawTypes() {
  const found = new Set(typesFound()), isSearched = Boolean($("type-search").value.trim());
  TYPES.forEach((type, place) => {
    const row = $("types").children[place];
    row.firstChild.checked = !state.hidden.includes(type);
    row.hidden = isSearched ? !found.has(type) : row.lastChild.textContent === "0" && row.firstChild.checked && row.firstChild !== document.activeElement;
  });
  $("only").hidden = !isSearched || !found.size;
  $("no-type").hidden = !isSearched || found.size > 0;
  setTabStops();
}

$("type-search").oninput = drawTypes;
$("type-search").addEventListener("keydown", ({ key }) => key === "Enter" && !$("only").hidden && $("only").click());
$("all").onclick = () => change({ hidden: [] });
$("none").onclick = () => change({ hidden: TYPES });
$("only").onclick = () => {
  const found = typesFound();
  change({ hidden: TYPES.filter(type => !found.includes(type)) });
};
