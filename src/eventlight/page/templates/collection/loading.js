// Waiting for the source, and asking the reader.

const TYPING_PAUSE = 150;
let waiting = 0;

// The page is marked as busy while any work is unfinished.
async function busyWith(work) {
  document.body.setAttribute("aria-busy", ++waiting > 0);
  try {
    return await work();
  } finally {
    document.body.setAttribute("aria-busy", --waiting > 0);
  }
}

const failed = error => tell(error.message, " ", make("button", { class: "link", onclick: () => reload() }, "Try again"));

// Asks and draws only if the inputs have changed. An answer that a later question has overtaken is dropped.
function whenLoaded(part, inputs, question, drawPart, drawFailure = failed) {
  whenChanged(part, inputs, isCurrent => busyWith(async () => {
    if (document.activeElement.matches("input:not([type=checkbox])")) await new Promise(done => setTimeout(done, TYPING_PAUSE));
    if (!isCurrent()) return;
    const [drawOne, answer] = await question().then(found => [drawPart, found], error => [drawFailure, error]);
    if (!isCurrent()) return;
    // What is on show answers an earlier question, and is greyed until it has been asked again.
    $(part).classList.toggle("stale", drawOne === drawFailure);
    if (drawOne === drawFailure) drawnFor.delete(part);
    drawOne(answer);
    setTabStops();
  }));
}

// Shows a form until `act` succeeds, which gives true, or until it is cancelled.
function ask(heading, fields, verb, act) {
  fill("asked", heading);
  fill("fields", fields);
  fill("confirm", verb);
  fill("refusal");
  $("question").returnValue = "";
  $("question").showModal();
  $("fields").querySelector("input")?.select();
  $("answer").onsubmit = submit => {
    submit.preventDefault();
    $("confirm").disabled = true;
    busyWith(() => act().then(() => $("question").close("done"), error => fill("refusal", error.message)))
      .finally(() => { $("confirm").disabled = false; });
  };
  return new Promise(done => { $("question").onclose = () => done($("question").returnValue === "done"); });
}
