// The source of the page that `eventlight serve` gives. embedded.js says what a source is.

const source = (() => {
  // A token in the address leaves it at once, so that no copied link holds it. It lasts as long as the tab.
  function takeToken() {
    const given = new URLSearchParams(location.hash.slice(1));
    if (!given.has("token")) return;
    sessionStorage.setItem("token", given.get("token"));
    given.delete("token");
    history.replaceState(null, "", `#${given}`);
  }

  // Requests that are refused together wait for one answer.
  let asking = null;
  function askForToken() {
    const field = make("input", { type: "password", required: "", pattern: "\\s*[ -~]+\\s*", autocomplete: "off" });
    const about = sessionStorage.getItem("token") === null ? "This server needs its token." : "The server did not accept that token.";
    return ask("Token", make("label", {}, about, field), "Open", async () => sessionStorage.setItem("token", field.value.trim()));
  }

  async function request(path, parameters = {}, body = null) {
    const given = Object.entries(parameters).flatMap(([name, values]) => [values].flat().filter(isGiven).map(value => [name, value]));
    const token = sessionStorage.getItem("token"), headers = { ...(token && { Authorization: `Bearer ${token}` }) };
    const options = body ? { method: "POST", body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } } : { headers };
    const answer = await fetch(`${path}?${new URLSearchParams(given)}`, options).catch(() => {
      throw new Error("The server does not answer. Is `eventlight serve` still running?");
    });
    if (answer.ok) return answer;
    // A change is asked for in the dialog that the token would need.
    if (answer.status === 401 && !body && await (asking ??= askForToken().finally(() => { asking = null; }))) return request(path, parameters);
    const { detail } = await answer.json().catch(() => ({}));
    throw new Error(typeof detail === "string" ? detail.replace(/^./, letter => letter.toUpperCase()) : `The server answered ${answer.status}.`);
  }

  const json = async (...parts) => (await request(...parts)).json();
  takeToken();
  window.addEventListener("popstate", takeToken);
  return {
    formats: ["csv", "jsonl", "geojson", "parquet"],
    about: () => json("about"),
    rows: (query, offset, limit) => json("events", { ...query, offset, limit }),
    counts: (by, query) => json("counts", { ...query, by }),
    places: query => json("places", query),
    names: (name, query, limit) => json("entities", { ...query, name: name || null, limit }),
    event: id => json(`events/${id}`),
    text: async id => (await json("document", { id })).text,
    download: async (query, format, table) => (await request("download", { ...query, format, table })).blob(),
    edit: {
      merge: events => json("merge", {}, { events }),
      split: (id, reports) => json(`events/${id}/split`, {}, { reports }),
      correct: (id, cells) => json(`events/${id}/correct`, {}, { cells }),
      restore: (id, columns) => json(`events/${id}/restore`, {}, { columns }),
    },
  };
})();
