"""All that can be seen from a hex. The printed ground is surveyed once, and then only corrected."""

from wwnb.systems.great_war_commander import sight
from wwnb.systems.great_war_commander.field import Field
from wwnb.systems.great_war_commander.site import Site

View = dict[str, int]
"""The hexes in sight, each with its hindrance."""
_CHANGES = ("ground", "blaze", "smoke", "gas")


def _printed(site: Site, start: str) -> tuple[View, list[tuple[str, int]]]:
    """With the hexes that each line of sight depends on."""
    if start not in site.vistas:
        bare, bit = Field(site), site.board.bit
        seen = {end: sight.look(bare, start, end) for end in site.board.index if end != start}
        lines = [(h, sight.line(site, start, h).between | bit[start] | bit[h]) for h in seen]
        site.vistas[start] = {h: each.hindrance for h, each in seen.items() if each.clear}, lines
    return site.vistas[start]


def view(field: Field, start: str) -> View:
    """Tanks come and go, so their hindrance is left out."""

    def survey() -> tuple[int, dict[str, View]]:
        return field.board.mask({hex_id for rows in changes for hex_id in rows}), {}

    changes = [dict(field.tables[table]) for table in _CHANGES]
    changed, known = field.remember("views", changes, survey)
    if start not in known:
        printed, lines = _printed(field.site, start)
        found = known[start] = dict(printed)
        for end, hexes in lines if changed else ():
            if hexes & changed:
                seen = sight.look(field, start, end)
                if seen.clear:
                    found[end] = 0 if seen.cause == "a tank" else seen.hindrance
                else:
                    found.pop(end, None)
    return known[start]
