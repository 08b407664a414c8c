#!/usr/bin/env bash
# Repeats the studies of findings.md in results/findings, and draws its plots. It takes about 15 minutes on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."
out=results/findings

for preset in league arms-race; do
    dainte evolve -q $preset --repeats 10 --out $out/$preset
    for run in "$out/$preset"/repeat-*; do
        dainte exploit -q "$run" --out "$out/$preset-exploit-${run##*-}"
    done
done

# One stat is held at each of some values while the others evolve round it.
hold() {
    dainte evolve -q --repeats 5 --set evolve.generations=25 --set "evolve.fixed=['$1']" \
        --sweep "teams.taggers.stats.$1=$2" --out "$out/$1"
}
hold long_range 10,15,25,40
hold medium_range 5,10,20
hold close_range 0,3,8
hold turn_rate 45,90,180,540
hold stamina 2,5,10,20

dainte evolve -q --out $out/taggers
dainte explain $out/taggers
for preset in runners neural; do
    dainte evolve -q $preset --stats $out/taggers/best.toml --set game.convert=adopt --out $out/$preset
done

dainte evolve -q neural --out $out/fragile
dainte exploit -q $out/fragile --out $out/fragile-exploit

# Each specialist gets as many matches as the champion for all conditions.
matches=--set=evolve.stop.matches=24000
dainte evolve -q all-rounder $matches --out $out/for-all
for condition in plains ring athletes; do
    dainte evolve -q all-rounder $matches --condition $condition --out $out/for-$condition
done
for run in all plains ring athletes; do
    for condition in plains ring athletes moor court track; do
        dainte play -q all-rounder --condition $condition --stats $out/for-$run --matches 500 --csv $out/for-$run-in-$condition.csv
    done
done

hunt() { dainte evolve -q pack --generations 30 --repeats 5 --out "$out/pack-$1" "${@:2}"; }
hunt network
hunt alone --set teams.hunters.network.mates=0 --set teams.hunters.network.signals=0
hunt neural --set teams.hunters.brain=neural
dainte compare $out/pack-*

dainte compare $out/stamina --plot docs/images/stamina.svg >/dev/null
cp $out/taggers/explain.svg docs/images/explain.svg
