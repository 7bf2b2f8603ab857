"""What a side may not know: the units under the top of a stack (7.25), and hidden events (6.17)."""

import re
from typing import Any

from wwnb.engine.frames import illegal
from wwnb.systems.great_war_in_europe import names as n
from wwnb.systems.great_war_in_europe.war import War

HIDDEN = "a hidden unit"
_TELLING = (
    *("hex", "staffed", "pledged", "spent", "pace", "placed", "railed", "wasting", "persia"),
    *("attacked", "eligible", "spared"),
)
"""The tables by unit that say where it is, or in whose company."""


def opaque(war: War, viewer: str) -> int:
    """The stacks that a side, or an onlooker, cannot look through unless they are fighting."""
    atlas = war.atlas
    hexes = war.holding(2) & ~war.stands.get(viewer, 0)
    if viewer == war.central:
        home = atlas.country[n.GERMANY] | atlas.country[n.AUSTRIA]
        hexes &= ~home & ~atlas.region["Russian Poland"]
    return hexes


def covered(war: War, viewer: str) -> dict[str, tuple[str, ...]]:
    """For each stack that is hidden from a viewer now: the units under its top."""
    battle = war.tables["battle"]
    shown = {battle.get("target"), *(war.hex.get(unit) for unit in battle.get("attackers", ()))}
    found = {}
    for hex_id in war.board.ids(opaque(war, viewer)):
        if hex_id not in shown:
            top = (war.fighters(war.at[hex_id]) or war.at[hex_id])[0]
            found[hex_id] = tuple(unit for unit in war.at[hex_id] if unit != top)
    return found


def censored(war: War, hidden: set[str], text: str) -> str:
    """A line of the log, without the names of the units that now lie hidden."""

    def index() -> tuple[re.Pattern[str], dict[str, set[str]], dict[str, list[str]]]:
        bearers: dict[str, set[str]] = {}
        for unit in war.units:
            bearers.setdefault(war.name(unit), set()).add(unit)
        # The longest first, or a 1st Army would be found in the name of its headquarters.
        names = "|".join(map(re.escape, sorted(bearers, key=len, reverse=True)))
        return re.compile(f"({names})"), bearers, {}

    if not hidden:
        return text
    pattern, bearers, lines = war.remember("names of units", None, index)
    if text not in lines:
        lines[text] = pattern.split(text)
    told = "".join(HIDDEN if bearers.get(part, set()) & hidden else part for part in lines[text])
    return told[0].upper() + told[1:] if told.startswith(HIDDEN) else told


def need_command(viewer: str | None, side: str) -> None:
    """Who could attack a hex, and why not, would tell the enemy of stacks and of the mutiny."""
    if viewer not in (None, side):
        raise illegal("Only the attacker may see which units could attack", "7.25")


def may_be_in_mutiny(war: War, side: str) -> bool:
    """As far as the enemy can tell. The side is then asked all that it would otherwise be."""
    secret = war.settings.secret_mutiny and not war.played("mutiny-known")
    return secret and side == war.allies and war.may_bluff(side)


def sees_events(war: War, viewer: str | None, side: str) -> bool:
    return viewer in (None, side) or not war.hides(side)


def knows_of_mutiny(war: War, viewer: str | None) -> bool:
    return viewer in (None, war.allies) or war.played("mutiny-known")


def _masked(value: object, hidden: set[str]) -> object:
    if isinstance(value, list):
        return [_masked(each, hidden) for each in value]
    return HIDDEN if value in hidden else value


def view(war: War, data: dict[str, Any], viewer: str) -> dict[str, Any]:
    stacks = covered(war, viewer)
    hidden = set().union(*stacks.values())
    data["covered"] = {hex_id: len(units) for hex_id, units in stacks.items()}
    data["stack"] = [
        {field: _masked(value, hidden) for field, value in frame.items()} for frame in data["stack"]
    ]
    for table in _TELLING:
        data[table] = {unit: row for unit, row in data.get(table, {}).items() if unit not in hidden}
    enemy = war.enemy(viewer)
    if not sees_events(war, viewer, enemy):
        # A chit that is missing from the pool must be in the hand, so the two look alike.
        data["chit"] = data.get("chit", {}) | {
            c.id: "unseen" for c in war.chits(enemy, n.POOL, n.HAND)
        }
        data["hidden events"] = {enemy: len(war.chits(enemy, n.HAND))}
    if not knows_of_mutiny(war, viewer):
        data.get("played", {}).pop("french-mutiny", None)
    return {name: rows for name, rows in data.items() if rows or name == "stack"}
