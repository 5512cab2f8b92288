#!/bin/sh
# The commands' exit statuses and what they say. usage: commands.sh PROGRAM REPOSITORY
set -u
program=$1
repository=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1
failures=0

fail() {
  echo "FAILED: $*"
  failures=$((failures + 1))
}

# expect STATUS TEXT ARGUMENT...: TEXT must be on standard output after a success, and otherwise on either stream.
expect() {
  status=$1
  text=$2
  shift 2
  "$program" "$@" >out 2>err </dev/null
  found=$?
  [ "$found" = 0 ] || cat err >>out
  [ "$found" = "$status" ] && grep -qF -- "$text" out && return
  fail "gridrule $* gave $found, not $status with \"$text\""
  cat out
}

expect 0 "gridrule 0." --version
expect 2 "Usage"
expect 2 "did you mean 'check'?" chekc life
expect 2 "gridrule run life.yaml" life.yaml
expect 2 "did you mean '--steps'?" run life --stpes 3
expect 2 "did you mean 'valley'?" run valey
expect 2 "a whole number" run life --steps -1
expect 2 "a whole number" run life --steps 1.5
expect 2 "a seed is" run life --seed 9007199254740992
expect 0 '"seed": 9007199254740991' run life --seed 9007199254740991 --steps 0 --print summary
expect 2 "the width" run life --size 0x5
expect 2 "write it as" run life --size 64
expect 2 "did you mean 'density'?" run life --set densty=1
expect 2 "NAME=VALUE" run life --set density
expect 2 "no such engine" run life --engine quick
expect 2 "memory" run life --size 10000x10000 --max-memory 1M
cat >shifting.yaml <<'END'
globals: {recent: "(collect [i (range 200)] 0)"}
species: {a: {}}
setup: ["(for [j (range 3000)] (set recent (push recent j)))"]
measures: {last: (at recent 199)}
END
expect 0 '"last": 2999' run shifting.yaml --steps 0 --max-memory 2M --print summary
expect 2 "amount of memory" run life --max-memory lots
expect 2 "a cell's x" run life --event 0:click:64,0
expect 0 '"step": 1000, "seed": 1, "stopped": false, "size": [3, 2], "population": {"dead": 6, "alive": 0}' \
  run life --steps 1e3 --seed 1 --size 3x2 --set density=0 --print summary

printf 'OOO\r\n' >row.txt
expect 0 "..O.." run life --start row.txt --size 5x5 --steps 1
expect 0 ".O." run life --start row.txt --size 3x1 --edges wall --steps 1
expect 0 "OOO" run life --start row.txt --size 3x1 --edges wall --steps 1 --event 1:click:0,0 --event 1:click:2,0
steps=$("$program" run life --steps 7 --every 3 --print summary | sed 's/{"step": \([0-9]*\).*/\1/' | xargs)
[ "$steps" = "0 3 6 7" ] || fail "--every 3 printed the steps $steps"
"$program" run followers --steps 40 --every 1 2>/dev/null | cmp - "$repository/tests/language/expected/followers.txt" ||
  fail "the followers"
"$program" run - --steps 0 --print summary <"$repository/examples/valley.yaml" | grep -q '"eater": 6' || fail "standard input"
{
  "$program" run life --seed 1 --steps 1e12 --every 1 2>err
  echo $? >status
} | head -n 1 >out
[ "$(cat status err)" = 0 ] || fail "a closed pipe was not quiet"

expect 0 "wolf-sheep" list
expect 0 "life.yaml" new life
cmp life.yaml "$repository/examples/life.yaml" || fail "the copy differs"
echo "# mine" >>life.yaml
expect 2 "already there" new life
grep -q "# mine" life.yaml || fail "new overwrote a file"
expect 0 "1 passed, 0 failed" test life.yaml
sed 's/(count alive) 3/(count alive) 4/' life.yaml >wrong.yaml
expect 1 "..O..    | .....    <" test wrong.yaml
sed 's/(count alive) 3/(cuont alive) 3/' life.yaml >broken.yaml
expect 2 "broken.yaml:17:19: error: unknown operator 'cuont'" check life.yaml broken.yaml
expect 2 "unknown operator" test broken.yaml
expect 1 "cannot hold nil (step 3, cell 2,1, species fox)" run "$repository/tests/language/messages/run-nil.yaml"
printf 'globals: {g: 2}\nspecies: {fox: {}}\ntests: [{expect: {that: (> g 5)}}]\n' >that.yaml
expect 1 "  g = 2" test that.yaml

printf 'params: {word: (value "a")}\nspecies: {fox: {}}\nmeasures: {said: word}\n' >word.yaml
expect 0 '"said": "hello"' run word.yaml --set word=hello --print summary
expect 1 "outgrew the memory limit" eval --max-memory 40M "(let [a \"xy\" $(yes 'a (concat "" a a)' | head -n 40)] (length a))"
expect 2 "written out" eval "(let [a {k 1} $(yes 'a {p a q a}' | head -n 40)] 1)"
expect 0 '[1, "a", null]' eval '(list 1 "a" nil)'
expect 0 "ok, as a library" check "$repository/rules/elife.yaml"
echo 'define: {(twice x): (* 2 x)}' >functions.yaml
expect 0 "ok, as a library" check functions.yaml
grep -q "note:" out && fail "a library without species was told why it cannot run"
printf 'define: {(twice x): (* 2 x)}\nspecies: {a: {rules: [(swap n)]}}\n' >movers.yaml
expect 0 "ok, as a library" check movers.yaml
expect 0 "cannot run by itself: 'swap' changes another occupant, which a sync pass cannot (movers.yaml:2)" check movers.yaml
expect 0 "'update: random'" check movers.yaml
expect 0 '{"diagnostics": []}' check --json movers.yaml
echo 'define: {(twice x): (times 2 x)}' >functions.yaml
expect 2 "unknown operator" check functions.yaml
echo 'species: {a: {rules: [(swap n)]}}' >mover.yaml
expect 2 "'swap'" check mover.yaml
for size in 9 9000; do
  echo "{world: {size: [$size, $size]}, species: {a: {}, b: {}}, start: {fill: {a: 0.7, b: 0.7}}}" >shares.yaml
  expect 2 "add up to 1.4" check shares.yaml
done
echo '{world: {size: [3, 3]}, species: {a: {}}, start: [map: [aa], scatter: {a: 8}]}' >room.yaml
expect 2 "room for 7 more" check room.yaml
# What depends on a large grid, or would take long, is left to the run.
echo '{world: {size: [1100, 1000]}, globals: {g: "(at [1] (- (count empty anywhere) 1100000))"}, species: {a: {}}}' >wide.yaml
echo '{globals: {g: "(let [n (random 1e5 1e6)] (sum (collect [i (range n)] (sum (range n)))))"}, species: {a: {}}}' >slow.yaml
expect 0 '"diagnostics": []' check --json wide.yaml slow.yaml
echo '{world: {background: a}, species: {a: {glyph: "0"}, b: {glyph: "1"}}, start: {map: ["0 1 0", "1 1 0"]}}' >spaced.yaml
expect 0 "5 wide, not 3" check --json spaced.yaml
echo '{species: {a: {}, b: {}}, start: {map: ["a b a", "b b a"]}}' >spaced.yaml
expect 0 '"diagnostics": []' check --json spaced.yaml
expect 2 "the limit is 256 MB" run /dev/zero
expect 0 "true" eval '["condition.In", ["basic.Field", "n"], [2, 3]]' --context '{"n": 3}'
expect 2 "<rule>:1:4: error" eval '(+ "a" 1)'
expect 2 "needs a record" eval 1 --context '[1]'
expect 0 "(count WHAT [WHERE])" help count
expect 0 "--every" help run
expect 2 "did you mean 'spawn'?" help spwan

expect 0 "shape: turns" explain valley
expect 0 "load world.species" explain life --ir
expect 0 "(count alive) = 3" explain life --start row.txt --size 5x5 --cell 2,1
expect 0 "become alive" explain life --start row.txt --size 5x5 --cell 1,2 --steps 1
expect 0 "has energy = 20" explain valley --cell 22,3
expect 0 "Nobody takes a turn" explain valley --cell 0,0
expect 2 "a cell's y" explain life --cell 0,32

[ "$failures" = 0 ]
