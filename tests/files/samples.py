"""Scenarios as a game master would type them."""

from pathlib import Path

import pytest

from game.disk.errors import FileError
from game.scenario.reader import parse_scenario

FORD = '''\
title = "The ford"
rules = "grid"

[map]
rows = """
........
..#..:..
..#..%..
"""
walls = [[4, 0, 4, 2]]

[[figures]]
name = "Ada"
side = "Red"
at = [0, 1]
shape = "upright"
stats = { STR = 12, CON = 7, SIZ = 14, INT = 16, POW = 14, DEX = 13, CHA = 10 }
mov = 8
skills = { combat = 64, evade = 40 }
weapons = ["war sword", "heater"]
armour = { head = 2, chest = "chain" }

[[figures]]
name = "Grub"
side = "Blue"
at = [7, 1]
like = "goblin"
'''

EVERY_KEY = """\
format = 1
title = "Everything"
briefing = "Hold the gate."
rules = "grid"
round_limit = 12
fog = true

[options]
squeeze = true
mount_actions = true
areas = "squares"
stray_blows = false
reroll_initiative = true
wind = "strong"
indoors = true

[map]
rows = [".;,_=/:%", "~wo#tr..", "........", "........", "........", "........"]
heights = ["......12", "........", "........", "........", "........", "........"]
walls = [[4, 2, 4, 6]]
windows = [[4, 5, 4, 6]]
doors = [{ at = [4, 3, 4, 4], state = "locked", kind = "iron" }]
ground = "sand"
light = "dim"
lights = [{ at = [1, 2], radius = 10 }]

[[sides]]
name = "Red"
deploy = [0, 2, 3, 4]
exit = [7, 0, 1, 2]
escape = 1
hold = [5, 2, 2, 2]
hold_for = 3
fell = "Beast"
outlast = true
rout = 50

[[figures]]
name = "Ada"
side = "Red"
at = [0, 2]
count = 1
about = "A rider."
like = "swordsman"
weapons = ["maul"]
spare = ["short bow"]
ammunition = 7
spells = ["zap"]
armour = { all = 1, legs = "bronze", head = 4 }
mount = { like = "horse", name = "Dobbin" }

[[figures]]
name = "Beast"
side = "Blue"
at = [6, 3]
shape = "long"
base = [2, 1]
turned = true
body = "slug"
species = "Slug"
species_siz = 30
stats = { STR = 20, CON = 12, SIZ = 28, INT = 3, POW = 4, DEX = 5, CHA = 6 }
skills = { combat = 45, ride = 9, sting = 70 }
weapons = ["sting"]
traits = ["swimmer"]
reach = 2
mov = 3
fly = 5
hide = { head = 3 }
art = "crocodile"
hidden = true
arrives = 2
prone = true
unaware = true
surprised = true

[weapons.maul]
damage = "2D4+1"
size = "L"
reach = "L"
manoeuvres = ["sunder"]
STR = 13
DEX = 7
enc = 3
ap = 5
hp = 9
hands = 1
art = "hammer"
parries_as = "M"
set = true
flexible = true
guard = 1
barbs = 2
damage_modifier = false
mounted = false
parried = false
two_hands = { damage = "2D6" }
throw = { damage = "1D6", range = 6 }

[weapons.pavise]
damage = 1
shield = "arm"
range = 30
load = 2

[weapons.sting]
damage = "1D3"
limb = "tail"

[spells.zap]
about = "Sparks."
magnitude = 2
grows = true
reach = "touch"
for = "friend"
resist = "evade"
outdoors = true
shape = "cone"
area = 4
length = 8
damage = "1D4"
strikes = "all"
armour = "none"
heals = 1
rests = 2
counters = true
mood = "fanatical"
bonus = { attack = 5 }
weapons = "edged"
light = "dark"
rounds = 3

[materials.bronze]
ap = 3
enc = 4

[bodies]
slug = [["tail", "tail", 5], ["foot", "abdomen", 17], ["head", "head", 20]]

[door_kinds.iron]
ap = 9
hp = 40
"""


def parsed(text):
    return parse_scenario(text, Path("ford.toml"))


def faults(text):
    with pytest.raises(FileError) as refusal:
        parsed(text)
    return refusal.value.every_fault


def changed(old, new, text=FORD):
    assert text.count(old) == 1
    return text.replace(old, new)
