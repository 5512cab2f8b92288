"""What editors rely on: `gridrule schema` and `gridrule check --json`. Takes the program's path."""

import json
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

import jsonschema
import yaml

PROGRAM = sys.argv.pop(1)
ROOT = pathlib.Path(__file__).resolve().parents[2]


class Loader(yaml.SafeLoader):
    """Keeps on, no and = as texts, as YAML 1.2 does."""

    yaml_implicit_resolvers = {
        first: [(tag, form) for tag, form in resolvers if first in "tTfF" or not tag.endswith((":bool", ":value"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def gridrule(*arguments, text=""):
    return subprocess.run([PROGRAM, *arguments], input=text, capture_output=True, encoding="utf-8", check=False)


def diagnostics(text):
    return json.loads(gridrule("check", "--json", "-", text=text).stdout)["diagnostics"]


SCHEMA = json.loads(gridrule("schema").stdout)
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)

# For each mapping whose keys are fixed, a world with KEY in it.
PLACES = {
    "file": "KEY: 1",
    "param": "params: {p: {value: 1, KEY: 1}}",
    "layer": "layers: {l: {KEY: 1}}",
    "world": "world: {KEY: 1}",
    "species": "species: {s: {KEY: 1}}",
    "glyphs": "species: {s: {glyphs: {field: f, chars: ab, KEY: 1}}}",
    "field": "species: {s: {fields: {f: {start: 1, KEY: 1}}}}",
    "stage": "schedule: [{do: world, KEY: 1}]",
    "chart": "charts: {c: {lines: [s], KEY: 1}}",
    "rule": "setup: [{KEY: 1}]",
    "placement": "start: {KEY: 1}",
    "test": "tests: [{expect: {that: true}, KEY: 1}]",
    "expect": "tests: [{expect: {KEY: 1}}]",
    "snapshot": "snapshot: {step: 1, KEY: 1}\nstate: {}",
}
CRITTERS = """
params: {reach: {value: 2, choices: [1, 2, (+ 1 2)]}}
globals: {seen: {holds: places}}
world: {size: [8, 8], positions: exact, update: random, pace: 2.5}
species:
  ant:
    shape: arrow
    size: reach
    facing: heading
    lines: friends
    fields: {heading: (vector 1 0), mother: nobody, friends: {start: [], holds: occupants}}
    phases: {go: [(move (or (to mother) heading))]}
  egg: {shape: (if (> (x) 4) "dot" "ring")}
start: {scatter: {ant: 5}, where: (> (x) 2)}
phases: {note: (add-to seen (point 1 1))}
schedule: [note, {do: go, update: sync, times: 2}, {do: note, until: true}]
charts:
  ants: {lines: [ant, egg]}
  one: {lines: ant}
  path: {x: (step), y: (length seen)}
  spread: {histogram: (around (x) anywhere), bins: 4}
buttons: {One more: (spawn ant (point 1 1))}
"""
US_SPELLINGS = {"colour": "color", "neighbours": "neighbors", "neighbourhood": "neighborhood"}


class Schema(unittest.TestCase):
    def test_is_a_schema(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_accepts_every_example_and_library(self):
        paths = [*ROOT.glob("examples/*.*"), *ROOT.glob("rules/*.yaml")]
        self.assertGreater(len(paths), 30)
        for path in paths:
            with self.subTest(path.name):
                VALIDATOR.validate(yaml.load(path.read_text("utf-8"), Loader))

    def test_accepts_the_list_spelling_and_snapshots(self):
        with tempfile.TemporaryDirectory() as folder:
            gridrule("export", "valley", "--ruler", "--out", f"{folder}/lists.json")
            gridrule("run", "valley", "--steps", "2", "--out", f"{folder}/saved.json")
            for name in "lists.json", "saved.json":
                VALIDATOR.validate(json.loads(pathlib.Path(folder, name).read_text("utf-8")))

    def test_accepts_phases_looks_and_controls_in_both_spellings(self):
        self.assertEqual(diagnostics(CRITTERS), [])
        VALIDATOR.validate(yaml.load(CRITTERS, Loader))
        with tempfile.TemporaryDirectory() as folder:
            gridrule("export", "-", "--ruler", "--out", f"{folder}/lists.json", text=CRITTERS)
            VALIDATOR.validate(json.loads(pathlib.Path(folder, "lists.json").read_text("utf-8")))

    def test_rejects_the_values_that_the_program_does(self):
        changes = [("shape: arrow", "shape: star"), ("holds: places", "holds: texts"), ("pace: 2.5", "pace: 0"),
                   ("positions: exact", "positions: real"), ("bins: 4", "bins: 0"), ("do: go, ", ""),
                   ("[1, 2, (+ 1 2)]", "[]"), ("update: sync", "update: both")]
        for old, new in changes:
            with self.subTest(old):
                world = CRITTERS.replace(old, new)
                self.assertIn("error", [found["severity"] for found in diagnostics(world)])
                self.assertFalse(VALIDATOR.is_valid(yaml.load(world, Loader)))

    def test_has_the_readers_keys_and_no_others(self):
        mappings = {name: part for name, part in {"file": SCHEMA, **SCHEMA["definitions"]}.items() if "properties" in part}
        self.assertEqual(set(mappings), set(PLACES))
        for name, world in PLACES.items():
            with self.subTest(name):
                hint = next(found["hint"] for found in diagnostics(world.replace("KEY", "zzzz")) if "zzzz" in found["message"])
                keys = set(re.split(", | or ", hint.removeprefix("write ")))
                keys |= {US_SPELLINGS[key] for key in keys if key in US_SPELLINGS}
                self.assertEqual(set(mappings[name]["properties"]), keys)
                self.assertTrue(all(key["description"] for key in mappings[name]["properties"].values()))

    def test_rejects_a_misspelt_key(self):
        for name, world in PLACES.items():
            with self.subTest(name):
                errors = VALIDATOR.iter_errors(yaml.load(world.replace("KEY", "colr"), Loader))
                self.assertEqual([error.validator for error in errors], ["additionalProperties"])


class Check(unittest.TestCase):
    def test_gives_places_hints_and_notes(self):
        result = gridrule("check", "--json", "life", "-", text="define:\n  (f): (+ 1 agee)\nspecies:\n  é: {fields: {age: 0}, colour: (f)}\n")
        self.assertEqual((result.returncode, result.stderr), (2, ""))
        note = {"file": "<stdin>", "line": 4, "column": 33, "end_line": 4, "end_column": 36, "message": "'f' is called here"}
        error = {"file": "<stdin>", "line": 2, "column": 13, "end_line": 2, "end_column": 17, "severity": "error",
                 "message": "unknown name 'agee'", "hint": "did you mean 'age'?", "notes": [note]}
        self.assertEqual(json.loads(result.stdout), {"diagnostics": [error]})

    def test_a_warning_is_no_failure(self):
        result = gridrule("check", "--json", "-", text="params: {p: 1}\nspecies: {s: {}}")
        self.assertEqual(result.returncode, 0)
        self.assertEqual([found["severity"] for found in json.loads(result.stdout)["diagnostics"]], ["warning"])

    def test_a_missing_file_has_no_place(self):
        [found] = json.loads(gridrule("check", "--json", "absent.yaml").stdout)["diagnostics"]
        self.assertEqual((found["file"], found["line"]), ("absent.yaml", None))

    def test_looks_at_a_snapshots_state(self):
        found = diagnostics("species: {s: {}}\nsnapshot: {step: 1}\nstate: {nonsense: 1}")
        self.assertEqual({each["line"] for each in found}, {3})


unittest.main()
