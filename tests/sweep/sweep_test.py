"""`gridrule sweep`, as a user runs it. Arguments: the program, and mpirun if the build has MPI."""

import csv
import io
import json
import os
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

PROGRAM: str = sys.argv[1]
MPIRUN: str = sys.argv[2] if len(sys.argv) > 2 else ""
Rows = list[dict[str, str]]

# A run stops by chance, and fails in step 3 if `gap` is 0.
WORLD = """
params: {gain: 0.5, gap: 1, side: 4, loud: false, label: (value "calm")}
world: {size: [side, 3], update: random}
globals: {total: 0}
species:
  seed: {rules: [(move (find empty))], events: {key x: [(die)]}}
start: {scatter: {seed: 3}}
each-step: [(set total (+ total (random 0 gain) (if (= (step) 2) (/ 1 gap) 0)))]
stop: (> total 4)
measures:
  total: total
  said: (if loud (concat "" "=1,\\"\\n" label) label)
"""
MIXED = "w.yaml --vary gain=0.2:0.8:0.3 --vary gap=1,0 --vary loud=true,false --replicates 3 --steps 12 --every 5"
LONG = "valley --replicates 1500 --steps 40 --every 10 --engine reference"


class Sweeping(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.table = self.folder / "t.csv"
        (self.folder / "w.yaml").write_text(WORLD)

    def call(self, command: list[str], status: int | None = 0, **more: str) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=200, env=os.environ | more)
        self.assertIn(done.returncode, (0, 1) if status is None else (status,), done.stderr)
        return done

    def sweep(self, words: str, status: int | None = None) -> subprocess.CompletedProcess[str]:
        return self.call([PROGRAM, "sweep", *shlex.split(words)], status)

    def rows(self, words: str) -> Rows:
        return list(csv.DictReader(io.StringIO(self.sweep(words).stdout)))

    def refuses(self, words: str, message: str) -> None:
        before = self.table.exists() and self.table.read_bytes()
        self.assertIn(message, self.sweep(words + " --out t.csv", 2).stderr)
        self.assertEqual(self.table.exists() and self.table.read_bytes(), before)

    def begin(self, words: str) -> subprocess.Popen[str]:
        """Gives the process once its table has rows."""
        process = subprocess.Popen([PROGRAM, "sweep", *words.split(), "--out", "t.csv"], cwd=self.folder,
                                   stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.kill)
        while not self.table.exists() or self.table.read_bytes().count(b"\n") < 3:
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        return process


class Values(Sweeping):
    def test_ranges_are_exact_decimals(self) -> None:
        for values, expected in {"0.2:0.3:0.025": "0.2 0.225 0.25 0.275 0.3", "0:0.35:0.1": "0 0.1 0.2 0.3",
                                 "1:-1:-1": "1 0 -1", "5:5:1": "5", "7, 1e2:3e2:1e2 ,.5": "7 100 200 300 0.5"}.items():
            rows = self.rows(f"w.yaml --steps 0 --vary 'gain={values}'")
            self.assertEqual(" ".join(row["gain"] for row in rows), expected)

    def test_the_first_param_changes_most_slowly_and_seeds_differ(self) -> None:
        rows = self.rows("w.yaml --vary gain=1,2 --vary side=5,6 --replicates 2 --seed 9")
        self.assertEqual([row["run"] + row["gain"] + row["side"] for row in rows], "115 215 316 416 525 625 726 826".split())
        self.assertEqual(list(rows[0]), "run,seed,gain,side,step,species seed,total,said,stopped,error,sweep".split(","))
        self.assertEqual(rows[0]["seed"], "9")
        others = self.rows("w.yaml --replicates 8 --seed 10")
        self.assertEqual(len({row["seed"] for row in rows + others}), 16)

    def test_bad_flags_are_refused_before_a_file_is_made(self) -> None:
        for flags, message in {
            "--vary gain=0:1:0": "cannot be zero", "--vary gain=1:0:0.1": "leads away", "--vary gain=0:1": "a start, an end",
            "--vary gain=0:x:1": "made of numbers", "--vary gain=1,,2": "missing", "--vary gain": "a param and its values",
            "--vary gian=1,2": "did you mean 'gain'", "--vary gain=1,O.2,3": "O.2", "--vary gain=0:1:1e-20": "15 digits",
            "--vary gain=1 --vary gain=2": "varied twice", "--vary gain=1 --set gain=2": "both set and varied",
            "--vary gain=0:1:1e-5 --vary gap=0:1:1e-5": "the limit is 1000000000", "--replicates 0": "from 1",
            "--chart c.svg": "something to draw against", "--vary gain=0:1:1e-6 --chart c.svg": "the limit is 65536",
        }.items():
            with self.subTest(flags):
                self.refuses("w.yaml " + flags, message)
        self.assertIn("writes a .csv", self.sweep("w.yaml --out w.yaml --force", 2).stderr)


class Runs(Sweeping):
    def test_each_row_replays_with_run(self) -> None:
        flags = "--steps 9 --event 2:key:x --set gap=2"
        for row in self.rows(f"w.yaml --vary gain=0.3,2 --vary side=2,9 --vary 'label=wild,\"a, b\"' {flags}"):
            settings = [f"--set={name}={row[name]}" for name in ("gain", "side", "label")]
            replay = [PROGRAM, "run", "w.yaml", "--seed", row["seed"], "--print", "summary", *settings, *flags.split()]
            summary = json.loads(self.call(replay).stdout)
            self.assertEqual((summary["step"], summary["stopped"], summary["population"]["seed"], summary["measures"]),
                             (int(row["step"]), row["stopped"] == "true", int(row["species seed"]),
                              {"total": float(row["total"]), "said": row["said"]}))

    def test_every_gives_the_rows_of_run_also_from_a_snapshot(self) -> None:
        self.call([PROGRAM, "run", "valley", "--steps", "7", "--out", "s.yaml"])
        rows = self.rows("s.yaml --replicates 2 --steps 10 --every 4")[5:]
        self.assertEqual([row["step"] for row in rows], ["7", "8", "12", "16", "17"])
        self.call([PROGRAM, *f"run s.yaml --steps 10 --every 4 --seed {rows[0]['seed']} --out t.csv".split()])
        for ours, theirs in zip(rows, csv.DictReader(self.table.read_text().splitlines()), strict=True):
            self.assertEqual({name: ours[name] for name in theirs}, theirs)

    def test_threads_and_engines_give_the_same_bytes(self) -> None:
        for words in (MIXED, "wolf-sheep --size 30x30 --vary regrowth=3,9 --vary wolf-fertility=0.1:0.3:0.1 --replicates 9"):
            expected = self.sweep(f"{words} --seed 1 --threads 1 --engine reference").stdout
            for threads in (2, 7):
                self.assertEqual(self.sweep(f"{words} --seed 1 --threads {threads}").stdout, expected)

    def test_long_runs_wait_their_turn_on_disk(self) -> None:
        (self.folder / "wide.yaml").write_text(f"species: {{a: {{}}}}\nmeasures: {{m: (value \"{'x' * 4000}\")}}")
        words = "wide.yaml --replicates 3 --steps 2000 --every 1 --seed 1 --threads "
        self.assertTrue(self.sweep(words + "3").stdout == self.sweep(words + "1").stdout)

    def test_a_run_that_needs_all_the_memory_gets_it(self) -> None:
        words = "wolf-sheep --size 300x300 --replicates 4 --steps 4 --every 1 --seed 1 --max-memory 2500K --threads "
        self.assertEqual(self.sweep(words + "4", 0).stdout, self.sweep(words + "1", 0).stdout)

    def test_failed_runs_are_recorded_and_the_rest_go_on(self) -> None:
        done = self.sweep("w.yaml --vary side=0,4 --vary gap=0,1 --steps 3", 1)
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual([(row["step"], row["species seed"]) for row in rows], [("0", ""), ("0", ""), ("2", ""), ("3", "3")])
        self.assertRegex(rows[0]["error"], r"^w.yaml:3:\d+: the width")
        self.assertRegex(rows[2]["error"], r"^w.yaml:8:\d+: .*step 3")
        self.assertIn("3 of 4 runs failed", done.stderr)

    def test_no_cell_is_a_formula(self) -> None:
        rows = self.rows("""w.yaml --vary loud=true,false --vary 'label="@x"' --vary gain=-1 --steps 0""")
        self.assertEqual([(row["gain"], row["said"]) for row in rows], [("-1", "'=1,\"\n@x"), ("-1", "'@x")])


class Resuming(Sweeping):
    def test_a_file_cut_anywhere_is_finished_to_the_same_bytes(self) -> None:
        self.sweep(f"{MIXED} --seed 4 --out t.csv --chart whole.svg", 1)
        whole = self.table.read_bytes()
        line_ends = [at + 1 for at, byte in enumerate(whole) if byte == ord("\n")]
        for length in [0, 9, *line_ends[:9], *range(100, len(whole), 601), len(whole) - 1, len(whole)]:
            self.table.write_bytes(whole[:length] + b"\0" * (length % 2 if 100 < length < len(whole) else 0))
            seed = "--seed 4" if length < line_ends[3] else ""
            self.sweep(f"{MIXED} {seed} --out t.csv --chart part.svg", 1)
            self.assertEqual(self.table.read_bytes(), whole, length)
            self.assertEqual((self.folder / "part.svg").read_bytes(), (self.folder / "whole.svg").read_bytes())

    def test_other_files_are_left_alone(self) -> None:
        words = "w.yaml --vary gain=1,2 --replicates 2 --steps 2"
        self.sweep(f"{words} --seed 4 --out t.csv")
        whole = self.table.read_text()
        lines = whole.splitlines(keepends=True)
        for flags in ("--steps 3", "--replicates 3", "--set gap=2", "--size 9x9", "--every 1", "--event 1:key:x"):
            self.refuses(f"{words} {flags}", "another world, or with other")
        self.refuses(words.replace("1,2", "1,3"), "another world, or with other")
        self.refuses(words + " --seed 5", "the seed 4")
        for text, message in {"notes": "other columns", whole.replace("\n", "\r\n"): "another program",
                              lines[0] + lines[2]: "out of order", whole + "a,b\n": "row 5", whole + "mine": "ends in"}.items():
            self.table.write_bytes(text.encode())
            self.refuses(words, message)
        self.sweep(f"{words} --seed 4 --out t.csv --force")
        self.assertEqual(self.table.read_text(), whole)

        (self.folder / "w.yaml").write_text("# A note.\ndescription: The same world.\n" + WORLD)
        self.assertIn("already has 4 of 4", self.sweep(words + " --out t.csv", 0).stderr)
        (self.folder / "w.yaml").write_text(WORLD.replace("total 4", "total 5"))
        self.refuses(words, "another world")

    def test_an_unseeded_sweep_goes_on_after_signals_and_keeps_others_out(self) -> None:
        process = self.begin(LONG)
        process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, process.pid, os.WSTOPPED)
        self.refuses(LONG + " --force", "another sweep is writing")
        process.kill()
        seed = process.communicate()[1].split()[1]
        self.sweep(LONG + " --out t.csv", 0)
        whole = self.table.read_text()
        self.assertEqual(whole.count("\n"), 1 + 1500 * 5)

        self.table.unlink()
        process = self.begin(f"{LONG} --seed {seed} --chart c.svg")
        process.send_signal(signal.SIGINT)
        self.assertIn("the same command goes on", process.communicate()[1])
        self.assertEqual(process.returncode, 130)
        self.assertTrue(whole.startswith(self.table.read_text()))
        self.assertEqual(self.table.read_text().count("\n") % 5, 1)
        self.assertIn("of 1500 runs", (self.folder / "c.svg").read_text())


class Charts(Sweeping):
    def chart(self, words: str) -> tuple[Rows, list[str], list[dict[str, str]]]:
        rows = self.rows(words + " --seed 1 --chart c.svg")
        root = ElementTree.parse(self.folder / "c.svg").getroot()
        return rows, [text.text or "" for text in root.findall(".//{*}text")], [path.attrib for path in root.findall(".//{*}path")]

    def test_dots_stand_at_the_means(self) -> None:
        rows, texts, paths = self.chart("w.yaml --vary gain=0.1,0.9,0.3 --replicates 5 --steps 2")
        self.assertLessEqual({"gain", "total", "last step is always 2", "15 runs, at their last step"}, set(texts))
        self.assertNotIn("said", texts)
        dots = next(path["d"] for path in paths if path.get("stroke-width") == "6")
        low, middle, high = (float(dot.removesuffix("h0").split()[1]) for dot in dots.split("M")[1:])
        means = [statistics.mean(float(row["total"]) for row in rows if row["gain"] == gain) for gain in ("0.1", "0.3", "0.9")]
        self.assertAlmostEqual((middle - low) / (high - low), (means[1] - means[0]) / (means[2] - means[0]), places=2)

    def test_two_params_give_heat_maps_and_none_gives_steps(self) -> None:
        _, texts, paths = self.chart("""w.yaml --vary gap=1,2 --vary 'label=a,"<b>"' --vary side=4,5 --set gain=0 --steps 3""")
        self.assertLessEqual({"mean of total", "<b>", "8 runs, at their last step, over all values of side"}, set(texts))
        # The greater total is where `gap` is 1, which is the left column.
        brightest = next(path["d"] for path in paths if path["fill"] == "#fde725")
        self.assertEqual(brightest.count("M90.0 "), 2)
        self.assertIn("step", self.chart("valley --replicates 3 --every 10")[1])


class Ranks(Sweeping):
    def mpi(self, words: str, status: int) -> str:
        command = [MPIRUN, "--oversubscribe", "-n", "3", PROGRAM, "sweep", *words.split()]
        # Open MPI leaks, and by default refuses the root of a container.
        return self.call(command, status, OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
                         ASAN_OPTIONS="detect_leaks=0").stderr

    @unittest.skipUnless(MPIRUN, "this build has no MPI")
    def test_three_ranks_write_and_resume_the_same_file(self) -> None:
        words = MIXED.replace("--replicates 3", "--replicates 200")
        whole = self.sweep(words + " --seed 2 --threads 1").stdout
        self.table.write_text(whole[:5000])
        self.mpi(words + " --out t.csv --threads 2", 1)
        self.assertEqual(self.table.read_text(), whole)
        self.assertEqual(self.mpi("valley --out t.csv", 2).count("other columns"), 1)

    def test_without_the_module_no_rank_writes(self) -> None:
        alone = self.folder / "bin" / "gridrule"
        alone.parent.mkdir()
        shutil.copy(PROGRAM, alone)
        done = self.call([str(alone), "sweep", "valley", "--out", "t.csv"], 2, OMPI_COMM_WORLD_SIZE="2")
        self.assertIn("no MPI module", done.stderr)
        self.assertFalse(self.table.exists())
        self.call([str(alone), "sweep", "valley", "--out", "t.csv"], 0)


unittest.main(argv=sys.argv[:1])
