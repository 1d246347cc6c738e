// The map, in Mercator's projection. Its unit is a degree of longitude, and y grows southwards.

// `scale` is in pixels a degree. Dots nearer than `apart` pixels are drawn as one.
const MAP = { most: 400, fitted: 30, apart: 24, margin: 34, labels: 8 };
const camera = { x: 0, y: 0, scale: 1, isFitted: true };
const IN_SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 });
let spots = [];

const mercator = latitude => -Math.asinh(Math.tan(Math.min(Math.max(latitude, -85), 85) * Math.PI / 180)) * 180 / Math.PI;
// The world repeats sideways. This is the copy of a longitude that is nearest to another.
const near = (x, centre) => x - 360 * Math.round((x - centre) / 360);

function drawMap(places) {
  spots = places.map(place => ({ ...place, x: place.longitude, y: mercator(place.latitude) }));
  const vague = sumOf(spots.filter(spot => spot.place_precision !== "city"), spot => spot.events);
  $("placed").textContent = dotted(`${counted(sumOf(spots, spot => spot.events), "event")} with a place`, vague && "a ring stands for a region or a country");
  $("map-card").hidden = !spots.length;
  look(fitting(spots, MAP.fitted), true);
}

// The view of these spots. It leaves out the widest stretch of longitudes that has none, which may be the Atlantic.
function fitting(shown, closest) {
  if (!shown.length) return camera;
  const xs = shown.map(spot => spot.x).sort((a, b) => a - b), ys = shown.map(spot => spot.y).sort((a, b) => a - b);
  const gaps = xs.map((x, place) => ({ end: x, width: place ? x - xs[place - 1] : x + 360 - xs.at(-1) }));
  // A view of most of the world stays the usual one.
  const widest = bestOf(gaps, gap => gap.width), gap = widest.width > 180 ? widest : gaps[0], width = 360 - gap.width;
  const room = [$("map").clientWidth, $("map").clientHeight].map(size => Math.max(size - 2 * MAP.margin, 1));
  return { x: gap.end + width / 2, y: (ys[0] + ys.at(-1)) / 2, scale: Math.min(room[0] / width, room[1] / (ys.at(-1) - ys[0]), closest) };
}

function look({ x = camera.x, y = camera.y, scale = camera.scale }, isFitted = false) {
  const { clientWidth: width, clientHeight: height } = $("map");
  if (!width) return Object.assign(camera, { isFitted });
  Object.assign(camera, { x: near(x, 0), y: Math.min(Math.max(y, -130), 80), scale: Math.min(Math.max(scale, width / 500), MAP.most), isFitted });
  $("world").setAttribute("transform", `translate(${width / 2} ${height / 2}) scale(${camera.scale}) translate(${-camera.x} ${-camera.y})`);
  $("map").classList.toggle("close-up", camera.scale > 3);
  const placed = spots.map(spot => ({ spot, left: width / 2 + (near(spot.x, camera.x) - camera.x) * camera.scale, top: height / 2 + (spot.y - camera.y) * camera.scale }));
  drawDots(placed.filter(({ left, top }) => left > 0 && left < width && top > 0 && top < height), width);
}

// The spots come from the busiest down, so each dot lies on the busiest of its places.
function drawDots(placed, width) {
  const dots = [], apart = camera.scale < MAP.most ? MAP.apart : 0;
  for (const { spot, left, top } of placed) {
    const home = dots.find(dot => Math.hypot(dot.left - left, dot.top - top) < apart);
    if (home) home.spots.push(spot);
    else dots.push({ left, top, spots: [spot] });
  }
  for (const dot of dots) dot.events = sumOf(dot.spots, spot => spot.events);
  dots.sort((a, b) => b.events - a.events);
  const taken = dots.map(({ left, top }) => [left - 11, left + 11, top]);
  let labels = MAP.labels;
  // A name goes to the right or to the left of its dot, if it covers nothing there.
  const sideFor = ({ left, top }, name) => {
    const length = 7 * name.length, sides = { right: [left + 13, left + 13 + length, top], left: [left - 13 - length, left - 13, top] };
    const isFree = ([from, to]) => from > 0 && to < width - 36 && !taken.some(box => box[0] < to && from < box[1] && Math.abs(box[2] - top) < 17);
    const side = labels > 0 && Object.keys(sides).find(each => isFree(sides[each]));
    if (side && labels--) taken.push(sides[side]);
    return side;
  };
  fill("dots", dots.map(dot => dotFor(dot, dots[0].events, dot.spots.length === 1 && sideFor(dot, dot.spots[0].place ?? ""))));
  setTabStops([$("dots")]);
}

// A dot of one place shows its events. A dot of several comes closer.
function dotFor({ left, top, spots: own, events }, most, side) {
  const [first] = own, figure = events < 1000 ? String(events) : IN_SHORT.format(events);
  const size = events > 1 ? Math.max(16 + 8 * Math.sqrt(events / Math.max(most, 10)), 6 + 7.5 * (events < 1000 ? figure.length : 3.5)) : 11;
  const more = own.length > 1 ? ` and ${counted(own.length - 1, "other place")}` : first.place_precision === "city" ? "" : " (no town known)";
  const title = `${placeName(first)}${more}: ${counted(events, "event")}`;
  const attributes = {
    class: classes({ dot: true, ring: own.every(spot => spot.place_precision !== "city") }), title, "aria-label": title, "data-key": pointOf(first),
    style: `left:${left}px;top:${top}px;--size:${size}px`, draggable: "false",
  };
  const parts = [events > 1 && figure, side && make("span", { class: `label ${side}` }, first.place)];
  if (own.length === 1) return linkTo({ place: first.place, point: pointOf(first) }, attributes, parts);
  return make("button", { ...attributes, onclick: () => look(fitting(own, MAP.most)) }, parts);
}

function setUpMap() {
  const { unit, ...layers } = DATA.outlines;
  $("outlines").setAttribute("transform", `scale(${unit})`);
  fill("outlines", Object.entries(layers).map(([name, d]) => [-360, 0, 360].map(shift => make("path", { class: name, d, transform: `translate(${shift / unit})` }))));
  $("zoom-in").onclick = () => look({ scale: camera.scale * 2 });
  $("zoom-out").onclick = () => look({ scale: camera.scale / 2 });
  $("zoom-fit").onclick = () => look(fitting(spots, MAP.fitted), true);
  $("map").onpointerdown = down => {
    if (down.button || down.target.closest("a, button")) return;
    const { x, y } = camera;
    $("map").setPointerCapture(down.pointerId);
    $("map").onpointermove = move => look({ x: x - (move.clientX - down.clientX) / camera.scale, y: y - (move.clientY - down.clientY) / camera.scale });
  };
  $("map").onlostpointercapture = () => { $("map").onpointermove = null; };
  // The wheel alone scrolls the page. A touchpad's pinch comes as the wheel with Ctrl.
  $("map").addEventListener("wheel", wheel => {
    if (!wheel.ctrlKey) return;
    wheel.preventDefault();
    look({ scale: camera.scale * 2 ** (-Math.sign(wheel.deltaY) / 4) });
  }, { passive: false });
  new ResizeObserver(() => look(camera.isFitted ? fitting(spots, MAP.fitted) : camera, camera.isFitted)).observe($("map"));
}
