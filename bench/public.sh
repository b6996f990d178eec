#!/usr/bin/env bash
# Runs the public benchmarks on the data in $PACREPL_TESTDATA, and prints each one's summary.
# Usage: bench/public.sh [movingai] [report] [korf] [microban] [food] [verdicts]; with no names, all of them.
set -uo pipefail
cd "$(dirname "$0")/.."
data=${PACREPL_TESTDATA:?name the folder of public data}
out=$(mktemp -d)
pacrepl=$out/pacrepl
go build -o "$pacrepl" ./cmd/pacrepl || exit
echo "Every row is kept in $out."

movingai() {
  for run in arena:1 Berlin_0_256:1 random512-10-0:10 maze512-32-0:10; do
    map=${run%:*}
    echo "$map"
    "$pacrepl" batch grid --instances "$data/movingai/$map.map.scen" --shard "1/${run#*:}" -o "$out/$map.jsonl"
    echo "rows that reopened a state: $(grep -vc '"reopened":0,' "$out/$map.jsonl")"
  done
}

# Draws docs/movingai-report.svg. The limit is on expansions, so that only the times depend on the machine.
report() {
  local lines=$out/report.jsonl plots=$out/report.svg height
  local credit="Every third scenario of Berlin_0_256, from N. R. Sturtevant's Moving AI benchmarks"
  credit+="; at most 40,000 expansions"
  awk 'NR % 3 == 1' "$data/movingai/Berlin_0_256.map.scen" >"$out/sample.scen"
  "$pacrepl" batch grid --instances "$out/sample.scen" -l "$data/movingai/Berlin_0_256.map" \
    -a ucs,astar,wastar,greedy --allow-suboptimal --max-nodes 40000 -j 1 -o "$lines" >/dev/null
  "$pacrepl" report "$lines" --scatter 3,1 --svg "$plots" || return
  # The first two lines give the picture's height, which grows to make room for the credit.
  height=$(sed -n '1s/.*height="\([0-9]*\)".*/\1/p' "$plots")
  local style='font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#555555" text-anchor="middle"'
  sed -e "1,2s/$height\"/$((height + 24))\"/g" \
    -e "s|</svg>|<text x=\"50%\" y=\"$((height + 12))\" $style>$credit</text>&|" "$plots" >docs/movingai-report.svg
}

korf() {
  timeout -s INT 30m "$pacrepl" batch puzzle --instances "$data/korf100/korf100.tsv" --expect optimal_length \
    -a astar -H pdb -o "$out/korf.jsonl"
}

microban() {
  "$pacrepl" batch sokoban --set "file=$data/microban/microban_155.xsb" --set metric=pushes \
    --instances "$data/microban/microban_optima.tsv" --expect min_pushes --timeout 10s -o "$out/microban.jsonl"
}

food() {
  for run in oddSearch:astar mediumSafeSearch:astar mediumSearch:anytime bigSearch:anytime; do
    echo "${run%:*}"
    "$pacrepl" run food -l "$data/cs188/layouts/${run%:*}.lay" -a "${run#*:}" --timeout 30s | grep -E '^(Plan of|Solved|No plan|a[a-z]+ with)' | tail -n 3
  done
  for layout in mediumSearch bigSearch; do
    echo "$layout"
    "$pacrepl" run food -l "$data/cs188/layouts/$layout.lay" -H tour --ties deep | grep -E '^(Solved|No plan|astar with)'
  done
}

# Each pair of lines is a try and what it is compared with.
verdicts() {
  local mazes=$data/cs188/layouts TIMEFORMAT=%R
  local off=(check food -l "$mazes/mediumSearch.lay" --with bench/tries.lua -H off)
  local pairs=(check food -l "$mazes/trickySearch.lay" --with bench/tries.lua -H pairs)
  echo "a refutation with --first, then with the full counts"
  time "$pacrepl" "${off[@]}" --first >/dev/null
  time "$pacrepl" "${off[@]}" >/dev/null
  echo "a costly heuristic on every core, then on one"
  time "$pacrepl" "${pairs[@]}" >/dev/null
  time "$pacrepl" "${pairs[@]}" --threads 1 >/dev/null
  echo "a plain check of that maze, then a refutation by fuzzing, and a pass of 1,000 mazes"
  time "$pacrepl" check food -l "$mazes/trickySearch.lay" --with bench/tries.lua -H off >/dev/null
  time "$pacrepl" check food --with bench/tries.lua -H off --fuzz >/dev/null
  time "$pacrepl" check food --with bench/tries.lua -H pairs --fuzz >/dev/null
  echo "a first check of the 8-puzzle, then one after a reload"
  printf ':check manhattan --json\n:reload\n:check manhattan --json\n' | "$pacrepl" puzzle | grep -o '"seconds":[0-9.]*'
}

(($#)) || set -- movingai report korf microban food verdicts
for name in "$@"; do
  printf '\n== %s\n' "$name"
  case $name in
    movingai | report | korf | microban | food | verdicts) "$name" ;;
    *) echo "choose from movingai, report, korf, microban, food, verdicts" >&2 && exit 2 ;;
  esac
done
