#!/bin/sh
# Draws every example, and writes the gallery page. `./dev pictures` runs this with the program's path.
set -eu
gridrule=$(readlink -f "$1")
cd "$(dirname "$0")"

# What shows an example at its best, where the default of 100 steps does not.
flags_for() {
  case $1 in
    langton) echo --steps 11000 ;;
    avalanche) echo --steps 12040 ;;
    termites) echo --steps 5000 ;;
    cultures | gray-scott) echo --steps 2500 ;;
    dendrite | ethnocentrism | sandpile) echo --steps 1000 ;;
    forest-fire | slime-mould | snowflake) echo --steps 450 ;;
    falling-sand | gas | percolation | ripples | vicsek) echo --steps 200 ;;
    epidemic | genomes | lenia | meadow | race) echo --steps 40 ;;
    fireworks | outbreak) echo --steps 170 ;;
    daisyworld) echo --steps 300 ;;
    fireflies) echo --steps 108 ;;
    dilemma) echo --steps 60 ;;
    contacts | evacuation) echo --steps 6 ;;
    traffic) echo --steps 120 --spacetime ;;
    problock) echo --steps 0 --event 0:click:1,2 --event 0:click:2,2 --event 0:click:3,2 ;;
    *) echo --steps 100 ;;
  esac
}

# The whole scale that brings it nearest to 400 pixels wide.
scale_for() {
  width=$("$gridrule" run "$1" --steps 0 --print summary | sed 's/.*"size": \[\([0-9]*\),.*/\1/')
  echo $(((400 + width / 2) / width))
}

rm -f ./*.png
{
  cat <<'TEXT'
# Gallery

Each of these worlds comes with the program: `gridrule run NAME` shows it live, and `gridrule new NAME` makes a copy
to edit. A picture is what `gridrule run NAME --seed 1 FLAGS --out NAME.png` draws; see [output](output.md).
`./dev pictures` makes this page and its pictures.

| picture | world |
|---|---|
TEXT
  "$gridrule" list | while read -r name about; do
    flags="$(flags_for "$name") --scale $(scale_for "$name")"
    "$gridrule" run "$name" --seed 1 $flags --print none --out "$name.png"
    file=$(basename ../../examples/"$name".*)
    echo "| <img src=\"pictures/$name.png\" alt=\"$name\" width=\"320\"> | [**$name**](../examples/$file)<br>$about.<br>\`$flags\` |"
  done
} >../gallery.md

# From a snapshot, so that the first frame already has a sky full of sparks.
"$gridrule" run fireworks --seed 6 --set sparks=120 --set power=0.4 --steps 170 --print none --out show.yaml
"$gridrule" run show.yaml --steps 112 --every 4 --scale 7 --fps 14 --print none --out readme.gif
rm show.yaml
