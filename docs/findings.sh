#!/usr/bin/env bash
# Repeats the studies of findings.md in results/findings, and draws its plots. It takes 2 to 10 minutes on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."
out=results/findings

dainte evolve -q --repeats 10 --sweep evolve.algorithm=ga,cma-es,random \
    --set evolve.generations=100 --set evolve.stop.matches=30000 --out $out/searches
dainte evolve -q --repeats 10 --sweep evolve.racing=false,true --out $out/racing
dainte evolve -q --repeats 10 --sweep evolve.racing=false,true \
    --set evolve.generations=100 --set evolve.stop.matches=10000 --out $out/racing-equal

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

dainte compare $out/searches --plot docs/images/searches.svg >/dev/null
dainte compare $out/stamina --plot docs/images/stamina.svg >/dev/null
cp $out/taggers/explain.svg docs/images/explain.svg
