"""Four roles that any event can have, and PropBank's numbered roles mapped to them."""

from dataclasses import replace

from eventlight.document import Document

FROM_PROPBANK = {"ARG0": "Agent", "ARG1": "Patient", "ARGM-TMP": "Time", "ARGM-LOC": "Place"}
GENERAL_ROLES = tuple(FROM_PROPBANK.values())
# The copula, the auxiliaries be, have and do, and "have to" and "going to".
AUXILIARIES = {"be.01", "be.03", "have.01", "do.01", "have.02", "go.04"}


def with_general_roles(document: Document) -> Document:
    """A PropBank document with only Agent, Patient, Time and Place, and without auxiliaries and copulas.

    Light verbs go too: in "she made a decision", PropBank gives every role to "decision" and none to "made".
    """
    events = tuple(
        replace(
            event,
            arguments=tuple(
                replace(each, role=FROM_PROPBANK[each.role]) for each in event.arguments if each.role in FROM_PROPBANK
            ),
        )
        for event in document.events or ()
        if (roleset := event.meta.get("roleset", "")) not in AUXILIARIES and not roleset.endswith(".LV")
    )
    return replace(document, events=events, annotated=replace(document.annotated, roles=GENERAL_ROLES))
