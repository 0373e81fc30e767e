"""Small scenarios in which Ada, who is far the quickest, has the first turn."""

FIELD = "\n".join(["." * 14] * 9)
SWORDSMAN = 'weapons = ["war sword", "heater"]'


def fight(ada: str = SWORDSMAN, grub: str = "at = [12, 4]", map: str = "", more: str = "") -> str:
    return f'''
title = "Trial"
briefing = "Ada has come for Grub."

[map]
rows = """
{FIELD}
"""
{map}

[[figures]]
name = "Ada"
side = "Red"
at = [2, 4]
stats = {{ STR = 14, SIZ = 14, INT = 21, POW = 16, DEX = 21 }}
skills = {{ combat = 90, "common magic" = 95 }}
{ada}

[[figures]]
name = "Grub"
side = "Blue"
stats = {{ INT = 7, DEX = 7 }}
weapons = ["club"]
{grub}

{more}
'''
