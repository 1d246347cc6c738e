import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventlight import Argument, EventlightError
from eventlight.schema import PLACE, TIME, Example, Role, Schema, starter_names

LAYOFF = """\
Layoff:
  description: An employer dismisses some of its staff.
  roles:
    employer: who dismisses them
    jobs: {description: how many jobs go, type: number}
  examples:
    - "[Acme](employer) [cut] [300](jobs) jobs."
  not:
    - The bank cut its rate.
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        (file := tmp_path / "s.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return Schema.read(file)

    return read


def test_a_type_has_its_roles_and_examples(read):
    (kind,) = read(LAYOFF).types
    assert kind.roles == (
        Role("employer", "who dismisses them"),
        Role("jobs", "how many jobs go", "number"),
        TIME,
        PLACE,
    )
    assert kind.examples == (
        Example("Acme cut 300 jobs.", (5, 8), (Argument("employer", (0, 4)), Argument("jobs", (9, 12)))),
    )
    assert kind.counter_examples == (Example("The bank cut its rate."),)


@pytest.mark.parametrize(
    "saved",
    [
        LAYOFF.encode("utf-8-sig"),
        LAYOFF.encode("utf-16"),
        LAYOFF.replace("\n", "\r\n\r\n"),
        "---\n# Ours\n" + LAYOFF.replace("rate.", "rate.  # a near miss"),
        LAYOFF.replace("roles", "Roles")
        .replace("number", "Number")
        .replace("(jobs)", "( Jobs )")
        .replace("not:", "NOT:"),
        LAYOFF.replace("    employer", "    - employer").replace("    jobs", "    - jobs"),
        LAYOFF.replace("not:\n    -", "not:")
        .replace("[cut] ", "[ cut]")
        .replace("cut][", "cut] [")
        .replace(") [ c", ")[ c"),
        LAYOFF.replace('"[', "\u201c[").replace('."', ".\u201d"),
        LAYOFF.replace("description: An", "description: >\n    An"),
        LAYOFF.replace("    employer: who dismisses them", "    <<: {employer: who dismisses them, jobs: overridden}"),
    ],
)
def test_a_file_as_it_is_typed_is_the_clean_one(read, saved):
    assert read(saved).digest == read(LAYOFF).digest


@pytest.mark.parametrize(
    "written", ["No:\non:\n2024:\nnull:\n", "- No\n- on\n- 2024\n- 'null'\n", "[No, on, 2024, 'null']"]
)
def test_a_name_is_enough_and_stays_as_it_is_spelt(read, written):
    assert read(written).names == ("No", "on", "2024", "null")


def test_short_forms(read):
    schema = read("Vote:\n  roles: {yes: number, no: who is against, place: which chamber}\nFire: A building burns.\n")
    place = Role("Place", "which chamber", "place")
    assert schema["Vote"].roles == (Role("yes", "", "number"), Role("no", "who is against"), place, TIME)
    assert schema["Fire"].description == "A building burns."


def test_it_survives_a_dict_json_and_a_pickle(read):
    schema = read(LAYOFF.replace("Acme", "Acmé 🏭"))
    assert Schema.from_dict(schema.to_dict()) == read(json.dumps(schema.to_dict())) == schema
    assert pickle.loads(pickle.dumps(schema)).digest == schema.digest != read(LAYOFF).digest


def test_marks_may_nest_and_share_a_span():
    example = Example.parse(r"[A [shot] man](victim, killed) \[sic\] (here)", ["victim", "killed"])
    assert example == Example(
        "A shot man [sic] (here)", (2, 6), (Argument("killed", (0, 10)), Argument("victim", (0, 10)))
    )


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text("a[]()\\", min_size=1, max_size=3), min_size=4, max_size=4))
def test_a_marked_example_reads_back(pieces):
    first, second, third = (len("".join(pieces[:count])) for count in (1, 2, 3))
    example = Example("".join(pieces), (first, second), (Argument("a", (0, second)), Argument("b", (second, third))))
    assert Example.parse(example.marked, ["a", "b"]) == example


BOMB = "".join(f"T{n}: &a{n} {{<<: [{', '.join([f'*a{n - 1}'] * 30)}]}}\n" for n in range(1, 9))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"[Acme](employer) [cut] [300](jobs) jobs."', "[Acme](employer) [cut] jobs.", 7, "in quotes"),
        ('"[Acme](employer) [cut] [300](jobs) jobs."', "[Cuts] came.", 7, "in quotes"),
        ('"[Acme](employer) [cut] [300](jobs) jobs."', "[cut]", 7, "in quotes"),
        ('"[Acme](employer) [cut] [300](jobs) jobs."', "Acme [cut] jobs: 300", 7, "in quotes"),
        ('"[Acme](employer) [cut] [300](jobs) jobs."', "Acme [cut] plant #3 off", 7, "starts a comment"),
        ('jobs."', "jobs.", 7, "never closed"),
        ("[cut]", '"[cut]"', 7, "quotes"),
        ("[cut]", "cut", 7, "one trigger"),
        ("](jobs)", "] (jobs)", 7, "no space"),
        ("(jobs)", "(job)", 7, 'Did you mean "jobs"'),
        ("(jobs)", "(jobs", 7, "never closed"),
        ("[cut]", "[cut", 7, "never closed"),
        ("[cut]", "cut]", 7, "closes no"),
        ("[cut]", "[ ]", 7, "empty"),
        ("[cut]", "[cut]" + " x" * 600, 7, "at most 1,000 characters"),
        ("The bank cut its rate.", "Acme cut 300 jobs.", 9, "example of Layoff too"),
        ("examples", "exampels", 6, 'Did you mean "examples"'),
        ("number", "integer", 5, "Choose from: text, number"),
        ("how many jobs go", "jobs, or posts", 5, "comma needs quotes"),
        ("    jobs:", "    time:", 5, "every type has Time"),
        ("    jobs:", "    Employer:", 5, "twice, first on line 4"),
        ("    jobs:", "    a, b:", 5, "comma"),
        ("  not:", "  examples:", 8, "twice, first on line 6"),
        ("  not:", "layoff:", 8, "twice, first on line 1"),
        ("  not:", "not:", 8, "belongs to a type"),
        ("  roles", "\troles", 3, "tabs"),
        ("An employer", "Note: an employer", 2, "in quotes"),
        ("  roles:", "  roles", 3, "colon"),
        ("  not:", "---\nnot:", 8, "one YAML document"),
        ("bank", "b\x07nk", 9, "control character"),
        ("Layoff:", '"\\e[31m":', 1, "name is words"),
        ("Layoff:", "T0: &a0 {description: x}\n" + BOMB + "Layoff:", 2, "stand for too much"),
        ("Layoff:", "A: &a {<<: *a}\nLayoff:", 1, "stand for too much"),
        ("Layoff:", "".join(f"T{n}:\n" for n in range(100)) + "Layoff:", 101, "at most 100 types"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_has_its_line(read, old, new, line, cause):
    with pytest.raises(EventlightError, match=rf"s\.yaml, line {line}: .*{cause}"):
        read(LAYOFF.replace(old, new))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# nothing\n", "has no event type"),
        ("Layoff\nMerger\n", "line 1: .*colon"),
        ("A:\nCafé:".encode("latin-1"), "line 2: not UTF-8"),
        ("#" * 500_001, "at most 500,000 bytes"),
        ("A: " + "[" * 1000, "nested"),
        ("A: {not: &x [" + "a, " * 2000 + "]}\nB: {not: *x}", "at most 3,000 examples"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_schema_is_refused(read, content, cause):
    with pytest.raises(EventlightError, match=cause):
        read(content)


def test_shipped_schemas_are_named_and_a_file_comes_first(tmp_path, monkeypatch):
    assert starter_names() == ["armed-violence", "business", "disasters", "protests"]
    for kind in (kind for name in starter_names() for kind in Schema.read(name).types):
        assert kind.description
        assert min(len(kind.examples), len(kind.counter_examples)) >= 3
    assert Schema.read("Armed_violence") == Schema.read("armed-violence")
    with pytest.raises(EventlightError, match=r'no file disaster.* Did you mean "disasters"'):
        Schema.read("disaster")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "business").write_text("Mine:")
    assert Schema.read("business").names == ("Mine",)
