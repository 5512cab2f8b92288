"""The program under signals, limits and odd streams. Arguments: the program, and 1 if it has the native engine."""

import ctypes
import errno
import json
import os
import platform
import signal
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

PROGRAM: str = sys.argv[1]
ENGINES = ["reference", "native", "auto"] if sys.argv[2] == "1" else ["reference"]
SANITIZED = any(name in Path(PROGRAM).read_bytes() for name in (b"__asan_init", b"__tsan_init"))
LIBC = ctypes.CDLL(None)
Process = subprocess.Popen[str]

# Ten thousand million sines, from step `slow` on.
ENDLESS = "(if (< (step) slow) 1 (sum (collect [i (range (+ (step) 1e5))] (sum (collect [j (range (+ i 1e5))] (sin j))))))"


def counter(world: str = "", more: str = "", gain: str = ENDLESS, species: str = "") -> str:
    """A world whose cells count the steps. The first cell is never slow, so that an endless step is half done."""
    return f"""
params: {{slow: 5}}
world: {{size: [8, 8], seed: 1, {world}}}
species:
  a:
    fields: {{v: 0}}
    rules: ["(set v (+ v (if (= (x) (y) 0) 1 {gain})))"]
    {species}
start: {{map: "{'a' * 8}\\n{'a' * 8}", at: [0, 0]}}
{more}
"""


def forbid_threads() -> None:
    """By a seccomp filter, as the limit on processes does not bind root."""
    clone = {"x86_64": 56, "aarch64": 220}[platform.machine()]
    load, jump_if_equal, give, clone3 = 0x20, 0x15, 0x06, 435
    code = [(load, 0, 0, 0), (jump_if_equal, 2, 0, clone), (jump_if_equal, 1, 0, clone3), (give, 0, 0, 0x7FFF0000),
            (give, 0, 0, 0x50000 | errno.EAGAIN)]
    rules = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in code))
    set_no_new_privs, set_seccomp = 38, 22
    assert LIBC.prctl(set_no_new_privs, 1, 0, 0, 0) == 0
    assert LIBC.prctl(set_seccomp, 2, struct.pack("HP", len(code), ctypes.addressof(rules)), 0, 0) == 0


def forbid_machine_code() -> None:
    set_mdwe = 65
    assert LIBC.prctl(set_mdwe, 1, 0, 0, 0) == 0


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, text: str) -> None:
        (self.folder / "w.yaml").write_text(text)

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def start(self, words: str, prepare: Callable[[], None] | None = None, **variables: str) -> Process:
        process = subprocess.Popen([PROGRAM, *words.split()], cwd=self.folder, text=True, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, preexec_fn=prepare, env=os.environ | variables)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def call(self, words: str, status: int = 0, prepare: Callable[[], None] | None = None, **variables: str) -> tuple[str, str]:
        process = self.start(words, prepare, **variables)
        output, errors = process.communicate(timeout=60)
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def await_work(self, process: Process, seconds: float = 0.4) -> None:
        """Until it has used that much of a processor, however busy the machine is."""
        ticks = seconds * os.sysconf("SC_CLK_TCK") * (4 if SANITIZED else 1)
        while int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) < ticks:
            self.assertIsNone(process.poll())
            time.sleep(0.01)

    def interrupt(self, words: str, by: int = signal.SIGTERM, prepare: Callable[[], None] | None = None) -> tuple[str, str]:
        process = self.start(words, prepare)
        self.await_work(process)
        process.send_signal(by)
        output, errors = process.communicate(timeout=10)
        self.assertEqual(process.returncode, 130, errors)
        return output, errors

    def hash_of(self, words: str, prepare: Callable[[], None] | None = None) -> str:
        return str(json.loads(self.call(f"run {words} --print summary", 0, prepare)[0])["hash"])


class Interrupts(InFolder):
    def keeps_step_5(self, flags: str, by: int = signal.SIGTERM) -> None:
        output, _ = self.interrupt(f"run w.yaml --steps 9 {flags} --out s.yaml --print summary", by)
        self.assertEqual(json.loads(output)["step"], 5)
        self.call("run w.yaml --steps 5 --out straight.yaml")
        self.assertEqual(self.read("s.yaml"), self.read("straight.yaml"))

    def test_an_endless_step_is_undone(self) -> None:
        for world in ("edges: wrap", "update: scan", "update: random, capacity: many"):
            for engine in ENGINES[:2]:
                with self.subTest(world=world, engine=engine):
                    self.write(counter(world))
                    self.keeps_step_5(f"--engine {engine}", signal.SIGINT if engine == "native" else signal.SIGTERM)

    def test_so_is_an_endless_each_step_or_event(self) -> None:
        self.write(counter(gain="1", more=f'globals: {{g: 0}}\neach-step: ["(set g {ENDLESS})"]'))
        self.keeps_step_5("")
        self.write(counter("update: scan", gain="1", species=f'events: {{key k: ["(set v (if (= (x) 0) 99 {ENDLESS}))"]}}'))
        self.keeps_step_5("--event 5:key:k")

    def test_on_an_open_plane(self) -> None:
        for engine in ENGINES[:2]:
            self.write(counter("edges: open"))
            self.keeps_step_5(f"--engine {engine}")

    def test_hashlife_gives_up_an_endless_rule(self) -> None:
        slow = ENDLESS.replace("(< (step) slow)", "(< v 5)").replace("(step)", "v")
        self.write("world: {size: [8, 8], seed: 1, edges: wrap, background: a}\nspecies:\n  a:\n"
                   f'    fields: {{v: {{start: 0, range: [0, 7]}}}}\n    rules: ["(set v (if (> {slow} 0) (min 7 (+ v 1)) 0))"]')
        output, _ = self.interrupt("run w.yaml --steps 9 --engine hashlife --print summary")
        summary = json.loads(output)
        self.assertIn(summary["step"], (4, 5), "the last jump that was finished")
        self.assertEqual(summary["hash"], self.hash_of(f"w.yaml --steps {summary['step']}"))

    def test_an_endless_measure_or_colour_loses_only_its_own_record(self) -> None:
        self.write(counter(gain="1", more=f"measures: {{m: '{ENDLESS}'}}", species=f"colour: (rgb 0 0 {ENDLESS})"))
        _, errors = self.interrupt("run w.yaml --steps 9 --print none --out a.csv --out a.png --out s.yaml")
        self.assertIn("interrupted (step 5, in a measure)", errors)
        self.assertIn("interrupted (step 5, while drawing)", errors)
        self.assertEqual(self.read("a.csv").split()[-1], "4,16,1")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.csv", "s.yaml", "w.yaml"])

    def test_a_slow_record_leaves_the_next_its_own_time(self) -> None:
        self.write(counter(gain="1", more="measures: {m: (sum (range (+ 100 (mod (step) 9))))}", species=f"colour: (rgb 0 0 {ENDLESS})"))
        output, _ = self.interrupt("run w.yaml --steps 1e12 --every 1e12 --print summary --out a.png --out a.csv --set slow=0")
        self.assertEqual(self.read("a.csv").split()[-1].split(",")[0], str(json.loads(output.splitlines()[-1])["step"]))

    def test_a_larger_world_does_not_wait_long_for_an_endless_step(self) -> None:
        self.write(counter("update: scan, background: a").replace("[8, 8]", "[1000, 1000]"))
        began = time.monotonic()
        self.call("run w.yaml --set slow=99 --steps 99 --print none")
        healthy = time.monotonic() - began
        process = self.start("run w.yaml --set slow=99 --steps 999 --every 1000 --print none --out a.csv")
        self.await_work(process, 1.5 * healthy + 0.5)
        began = time.monotonic()
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(timeout=60), 130)
        self.assertLess(time.monotonic() - began, max(2, healthy) * (4 if SANITIZED else 1))
        self.assertEqual(self.read("a.csv").split()[-1].split(",")[0], "99")

    def test_an_endless_setup_or_test(self) -> None:
        self.write(counter(more=f'globals: {{g: 0}}\nsetup: ["(set g {ENDLESS})"]'))
        self.interrupt("run w.yaml --set slow=0 --steps 1 --out s.yaml")
        self.assertFalse((self.folder / "s.yaml").exists())
        self.write(counter(more="tests: [{name: quick, steps: 1, expect: {that: true}}, {name: slow, steps: 9, expect: {that: true}}]"))
        self.assertIn("quick", self.interrupt("test w.yaml")[0])

    def test_a_sweep_keeps_the_runs_before_an_endless_one(self) -> None:
        self.write(counter())
        for threads in (1, 3):
            _, errors = self.interrupt(f"sweep w.yaml --steps 9 --vary slow=50:10:-1,5 --threads {threads} --out t.csv --force")
            self.assertIn("after 41 of 42 runs", errors)
            self.assertEqual(self.read("t.csv").count("\n"), 42)


class Memory(InFolder):
    def peak_megabytes(self, words: str, status: int) -> float:
        process = self.start(words)
        _, ending, usage = os.wait4(process.pid, 0)
        self.assertEqual(os.waitstatus_to_exitcode(ending), status, process.communicate()[1])
        return 0 if SANITIZED else usage.ru_maxrss / 1024

    def test_dropped_texts_do_not_add_up_and_held_ones_stay(self) -> None:
        for world, flags in {"update: scan": "--steps 400", "edges: wrap": "--steps 400 --threads 2", "edges: open": "--steps 400",
                             "update: random, capacity: many": "--steps 400", "background: a": "--size 150x150 --steps 2",
                             "background: a, update: scan": "--size 150x150 --steps 2"}.items():
            place = '(concat "" (x) "/" (y))'
            held = place if "background" not in world else '(concat "" (mod (x) 7))'
            self.write(f"""
world: {{size: [8, 8], seed: 1, {world}}}
globals: {{first: (value "")}}
species:
  a:
    fields: {{t: (value ""), old: (value "")}}
    rules:
      - when: (= (concat "" {place} (step)) (value "never"))
        do: (set old (value "?"))
      - set: {{t: (concat "" {held} (step)), old: t}}
start: {{map: aaaaaaaa, at: [0, 0]}}
each-step: ['(set first (if (= (step) 0) (concat " " "at" (step)) first))']
stop: (not (changed))""")
            for engine in ENGINES[:2]:
                with self.subTest(world=world, engine=engine):
                    words = f"run w.yaml {flags} --engine {engine} --print summary --occupants o.csv"
                    limit = "3M" if "background" in world else "300K"
                    summary = json.loads(self.call(f"{words} --max-memory {limit}")[0])
                    self.assertEqual(summary["globals"], {"first": "at 0"})
                    self.assertEqual(summary["hash"], self.hash_of(f"w.yaml {flags} --engine reference"))
                    step = summary["step"]
                    text = f"3{step - 1}" if "background" in world else f"3/0{step - 1}"
                    self.assertRegex(self.read("o.csv"), rf",3,0,\d*,{text},")

    def test_a_measure_stops_at_the_limit(self) -> None:
        self.write("species: {a: {}}\nmeasures: {k: (range (+ (step) 2e7))}")
        for engine in ENGINES[:2]:
            self.assertLess(self.peak_megabytes(f"run w.yaml --steps 0 --max-memory 20M --print summary --engine {engine}", 1), 120)

    def test_a_picture_is_refused_before_the_run(self) -> None:
        for flags in ("a.png --size 100x100", "a.gif --size 100x100", "a.png --size 100x1 --spacetime"):
            errors = self.call(f"run life --steps 100 --max-memory 20M --scale 100 --out {flags}", 2)[1]
            self.assertIn("raise --max-memory", errors)
        self.assertIn("raise --max-memory", self.call("run life --size 900x900 --steps 0 --scale 1 --max-memory 9M --out a.svg", 2)[1])
        self.assertEqual(list(self.folder.iterdir()), [])

    @unittest.skipUnless("native" in ENGINES, "this build has no native engine")
    def test_running_sums_stop_at_the_limit(self) -> None:
        self.write("world: {size: [100000, 8], edges: wrap, background: d}\nspecies:\n"
                   "  d: {rules: [{when: (> (count a (moore 500)) 9), do: (become a)}]}\n  a: {}")
        self.assertLess(self.peak_megabytes("run w.yaml --steps 1 --max-memory 20M --engine native --print none", 1), 120)

    @unittest.skipUnless("native" in ENGINES, "this build has no native engine")
    def test_stored_code_stays_within_the_limit(self) -> None:
        words = "sweep w.yaml --steps 1 --max-memory 20M --engine native --threads 1 --out t.csv --force --vary side=8:"
        self.write("params: {side: 8}\nworld: {size: [side, 2], background: a}\nspecies: {a: {fields: {v: 0}, rules: [(set v (x))]}}")
        self.assertLess(self.peak_megabytes(words + "200:1", 0), self.peak_megabytes(words + "9:1", 0) + 20)

    def test_the_default_is_shared_among_the_ranks_of_a_node(self) -> None:
        self.assertIn("raise --max-memory", self.call("run life --size 9000x9000 --steps 0", 2, OMPI_COMM_WORLD_LOCAL_SIZE="1000000")[1])


class Restrictions(InFolder):
    BIG = "gray-scott --size 256x256 --steps 50 --seed 1 --threads 4"
    SWEEP = "sweep life --size 64x64 --replicates 6 --seed 1 --threads 4"

    def require(self, prepare: Callable[[], None]) -> None:
        try:
            self.assertEqual(self.start("--version", prepare).wait(), 0)
        except (subprocess.SubprocessError, AssertionError):
            self.skipTest("this system or build cannot be restricted so")

    def test_without_threads(self) -> None:
        self.require(forbid_threads)
        self.assertEqual(self.hash_of(self.BIG, forbid_threads), self.hash_of(self.BIG))
        self.assertEqual(self.call(self.SWEEP, 0, forbid_threads), self.call(self.SWEEP))
        self.write(counter())
        self.assertIn("after 1 of 2", self.interrupt("sweep w.yaml --vary slow=999,5", signal.SIGINT, forbid_threads)[1])

    def test_without_machine_code(self) -> None:
        self.require(forbid_machine_code)
        for engine in [*ENGINES, "hashlife"]:
            for edges in ("wrap", "open"):
                words = f"life --size 64x64 --edges {edges} --steps 100 --seed 1 --engine {engine}"
                self.assertEqual(self.hash_of(words, forbid_machine_code), self.hash_of(words))
        self.assertEqual(self.call(self.SWEEP, 0, forbid_machine_code), self.call(self.SWEEP))

    def test_a_sweep_has_a_thread_for_each_core_that_it_may_use(self) -> None:
        self.write(counter())
        process = self.start("sweep w.yaml --replicates 9", lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]))
        self.await_work(process)
        busy = [task for task in Path(f"/proc/{process.pid}/task").iterdir() if (task / "stat").read_text().split()[2] == "R"
                and task.name != str(process.pid)]
        self.assertEqual(len(busy), 1)

    def test_a_task_of_srun_without_mpi_sweeps_alone(self) -> None:
        self.assertEqual(self.call(self.SWEEP, SLURM_STEP_NUM_TASKS="4", SLURM_PROCID="2"), self.call(self.SWEEP))


class Streams(InFolder):
    def test_closed_streams_do_not_end_up_in_a_file(self) -> None:
        for command in ("run life --print none --out a.csv", "sweep life --out a.csv --force"):
            for first in range(3):
                self.call(f"{command} --steps 2", 0, lambda: os.closerange(first, 3))
                self.assertRegex(self.read("a.csv"), r"^(run|step),[^\n]*\n([0-9][^\n]*\n)+$")
        self.assertIn("cannot write to standard output", self.call("run life --steps 2 --out a.csv", 2, lambda: os.close(1))[1])
        self.assertEqual(self.read("a.csv").count("\n"), 4)

    def test_a_reader_may_leave(self) -> None:
        process = self.start("run life --seed 1 --steps 1000000 --every 1 --out d.yaml")
        assert process.stdout and process.stderr
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), ("", 0))
        self.call("run d.yaml --steps 0")

    def test_a_run_and_a_sweep_leave_each_others_file_alone(self) -> None:
        self.write(counter())
        for first, second in (("sweep", "run"), ("run", "sweep")):
            process = self.start(f"{first} w.yaml --steps 9 --out {first}.csv")
            self.await_work(process)
            self.assertIn(f"a {first} is writing", self.call(f"{second} w.yaml --steps 1 --out {first}.csv", 2)[1])
            process.terminate()
            self.assertEqual(process.wait(), 130)
            self.assertTrue(self.read(f"{first}.csv").startswith("run," if first == "sweep" else "step,"))


unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
