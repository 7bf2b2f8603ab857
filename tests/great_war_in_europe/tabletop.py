"""Games begun at any moment of the war, in which every die and chit is named by the test.

`world` is the real board of six fronts, empty but for the test's counters. `small` is one front of
12 rows and 9 columns of clear flat-topped hexes, the even columns half a hex lower. The first
country, Germany unless told otherwise, has rows 1 to 6, and the second, France, the rest. Each
side's principal sources are its whole end row, and column 5 has a town in every other row, so that
every hex is in supply until a test cuts a line.

          0505
     0504      0506
          0605           Germany
     0604      0606
          0705           France
     0704      0706
          0805
"""

import copy
import dataclasses
import datetime
from functools import cache, partial
from pathlib import Path

from wwnb.engine.actions import Action
from wwnb.engine.board import Board
from wwnb.engine.frames import Choice, frame
from wwnb.engine.scenario import Scenario, Unit
from wwnb.engine.scenario import Table as Chart
from wwnb.engine.session import Session
from wwnb.files.scenarios import read_bundled
from wwnb.files.tables import read_table
from wwnb.systems.great_war_in_europe import (
    attrition,
    control,
    events,
    expeditions,
    marching,
    neutrals,
    new_units,
    sequence,
    setup,
    supply,
    transport,
)
from wwnb.systems.great_war_in_europe import names as n
from wwnb.systems.great_war_in_europe.chits import Chit
from wwnb.systems.great_war_in_europe.collapse import Review
from wwnb.systems.great_war_in_europe.system import GreatWarInEurope

from .. import tabletop
from ..tabletop import change, grid, name

CENTRAL, ALLIES = "Central Powers", "Allies"
POWERS = {
    **dict.fromkeys((n.GERMANY, n.AUSTRIA, n.TURKEY, n.BULGARIA), CENTRAL),
    **dict.fromkeys((n.FRANCE, n.BRITAIN, n.RUSSIA, n.BELGIUM, n.SERBIA, n.MONTENEGRO), ALLIES),
    **dict.fromkeys((n.ITALY, n.GREECE, n.ROMANIA, n.AMERICA, n.ARABIA), ALLIES),
}
TOWNS = ("0205", "0405", "0605", "0705", "0905", "1105")
EAST = {"front": n.EASTERN, "countries": (n.GERMANY, n.RUSSIA)}
ITALY = {"front": n.ITALIAN, "countries": (n.AUSTRIA, n.ITALY)}
HQ, CAVALRY, MOUNTAIN, TANK = n.HEADQUARTERS, n.CAVALRY, n.MOUNTAIN, n.TANK


def turn_of(year, month):
    """The turn in which a month begins."""
    return _bundled().scenario.turn_of(datetime.date(year, month, 1).isoformat())


def row(number):
    return [name(number, each) for each in range(1, 10)]


class Piece:
    """A 2-3-4 infantry division, or the usual counter of another `kind`, unless told otherwise.

    `at` is a hex, a place, a box of `names`, "eliminated", or None for a unit still to come.
    `values` is like "4-5-4". Other keywords are columns of units.csv, and `face`.
    """

    def __init__(self, power, id, at, values="", kind=n.INFANTRY, **columns):
        self.id, self.at, self.face = id, at, columns.pop("face", None)
        columns |= (
            dict(zip(("attack", "defence", "move"), values.split("-"), strict=False))
            if values
            else {}
        )
        size = columns.pop("size", "army" if kind == HQ else "division")
        arrives, point = columns.pop("arrives", ""), columns.pop("point", None)
        self.unit = Unit(
            id, id, power, kind=kind, size=size, arrives=arrives, point=point, values=columns
        )


german, austrian, turk, bulgarian, french, british, russian, belgian = (
    partial(Piece, power) for power in list(POWERS)[:8]
)
serb, montenegrin, italian, greek, romanian, american, arab = (
    partial(Piece, power) for power in list(POWERS)[8:]
)


def stack(nation, count, at, *values, **columns):
    """So many units alike, with ids such as 0605-0 and 0605-1."""
    stem = columns.pop("stem", at)
    return [nation(f"{stem}-{number}", at, *values, **columns) for number in range(count)]


@frame("tabletop.stop")
class Stop(Choice):
    """Where play rests, once the steps that a test asked for are over."""

    def ask(self, war):
        return war.decision(CENTRAL, "Stop", "4.1", [Action("stop", text="Stop")])

    def answer(self, war, action):
        war.push(self)


def _steps(start, side, theatre, turn, calendar):
    fight = [sequence.Phase("Combat"), sequence.Combats(side, theatre), attrition.Attrition()]
    placing = [neutrals.Entries(), expeditions.Expeditions()]
    placing += [*map(new_units.NewUnits, (ALLIES, CENTRAL)), Review()]
    trains = [transport.Entraining(), transport.StrategicMovement(ALLIES), transport.Raid()]
    trains += [transport.StrategicMovement(CENTRAL), Review(whole=True)]
    return {
        "movement": [sequence.Phase("Movement"), sequence.Moves(side, theatre), *fight],
        "combat": fight,
        "events": [
            sequence.Phase("Events"),
            events.Events(),
            sequence.Phase("New units"),
            *placing,
        ],
        "new units": [sequence.Phase("New units"), *placing],
        "strategic movement": [sequence.Phase("Strategic movement"), *trains],
        "strategic turn": [sequence.StrategicTurn((calendar[turn].then or "").upper(), False)],
        "turn": [sequence.Turn(turn)],
        "nothing": [],
    }[start]


class Table(tabletop.Table):
    @property
    def war(self):
        return self._session.position

    @property
    def stopped(self):
        return self.decision is not None and self.decision.prompt == "Stop"

    def hex(self, place):
        return self.find(place)

    def fate(self, unit):
        """Where it is: on the map, in a box, eliminated..."""
        return self.state(unit, "status")

    def drop(self, unit, place):
        """Put a unit in a hex by fiat. It takes the hex as if it had marched in."""
        self._session.edit("by fiat", lambda war: control.march(war, unit, [self.find(place)]))
        return self

    def supply_of(self, unit):
        return supply.state(self.war, unit)

    def rp(self, power):
        return self.war.count("rp", power)

    def chit(self, chit_id):
        return self.war.tables["chit"].get(chit_id)

    def draw(self, chit_id):
        """Name the chit that comes out of the pool."""
        self.play(Action("outcome", option=chit_id))
        return self

    def until(self, words, die=1):
        """Let everyone idle, and roll `die`, until the prompt contains some words."""
        for _ in range(400):
            if words in self.decision.prompt:
                return self
            assert not self.stopped, f"there was no decision about {words!r}"
            self.roll(die) if self.rolling else self.idle()
        raise AssertionError(f"there was no decision about {words!r}")

    def finish(self, die=1):
        """The same, until the steps that the test asked for are over, or the game is."""
        while self.decision and not self.stopped:
            self.roll(die) if self.rolling else self.idle()
        return self

    def then(self, start, side=CENTRAL, theatre=n.WEST, turn=None):
        """Go on with other steps, in the same turn or another. Frames may be given instead."""

        def jump(war):
            if turn is not None:
                _set_turn(war, turn, start == "strategic turn")
                for table in sequence.ONE_TURN:
                    war.clear(table)
            calendar = war.campaign.charts.calendar
            war.stack = ()
            steps = (
                _steps(start, side, theatre, war.turn, calendar)
                if isinstance(start, str)
                else start
            )
            war.push(*steps, Stop())

        self._session.edit("on to other steps", jump)
        return self


def _set_turn(war, turn, strategic=False):
    after = war.campaign.after
    war.set("track", "turn", turn)
    war.set("track", "letter", max((k for k in after if after[k] < turn), default=None))
    war.set("track", "quarter began", max((t for t in after.values() if t < turn), default=0) + 1)
    assert not strategic or turn in after.values(), f"no Strategic Turn follows turn {turn}"


def _bundled():
    return read_bundled("great-war-1914")


INCOME = read_table(
    Path(__file__).with_name("income.csv"), ["power", "game", "since", "points", "provenance"]
)
"""The tests of the rules keep their own incomes, so that calibration leaves them alone."""


@cache
def _system(board, game, places):
    tables = tabletop.charts(GreatWarInEurope) | {"income": INCOME}
    if places is not None:
        cells = ({"role": r, "front": board.fronts[0], "hexes": h, "line": "2"} for r, h in places)
        tables["places"] = Chart("tables/places.csv", tuple(cells))
    start, sides = datetime.date(1914, 8, 4), (CENTRAL, ALLIES)
    scenario = Scenario(
        "tabletop",
        "Tabletop",
        "great-war-in-europe",
        "",
        start,
        51,
        30,
        sides,
        POWERS,
        board,
        (),
        tables,
        {"game": game},
    )
    return GreatWarInEurope(scenario)


@cache
def _ground(system, neutral):
    """A position without units, in which each side holds its own countries."""
    war = system.blank()
    for power, side in POWERS.items():
        war.set("powers", power, side)
        war.set("neutral", power, power in neutral or None)
    for side, hexes in setup.homelands(war).items():
        for hex_id in war.board.ids(hexes):
            war.set("control", hex_id, side)
    return war


def _game(
    board,
    places,
    pieces,
    theatre,
    start="movement",
    side=CENTRAL,
    turn=1,
    game=n.COMBINED,
    neutral=None,
    rules=None,
    weather=None,
    played=(),
    pool=(),
    hand=(),
    rp=None,
    held=None,
    points=5,
    tables=None,
):
    """start    movement (and then combat and attrition), combat, events (and then new units),
             new units, strategic movement, strategic turn (the one after `turn`), turn (the whole
             game from there), nothing; or a list of frames. Each ends at `Stop`
    side     whose movement or combat it is
    neutral  by default, the neutrals of 1914 that have no counter on the board or in a box
    rules    switches of [rules]
    weather  for every front, or by front
    played   events that are in force from long ago, or a dict of them with their turns
    pool, hand   ids of tables/events.csv
    held     by side, hexes or places whose control differs from that of August 1914
    points   victory points from events, so that an empty board does not lose the war at C
    tables   anything else: {table: {key: value}}, as `War` describes them
    """
    pieces = [each for piece in pieces for each in (piece if isinstance(piece, list) else [piece])]
    if neutral is None:
        active = {each.unit.power for each in pieces if each.at}
        active |= {n.TURKEY} if turn > n.OCTOBER_1914 else set()
        neutral = [power for power in n.NEUTRALS if power not in active]
    shared = _system(board, game, places)
    system = copy.copy(shared)
    units = tuple(system.checked(each.unit) for each in pieces)
    system.scenario = dataclasses.replace(shared.scenario, units=units)
    campaign = system.campaign = copy.copy(shared.campaign)
    campaign.settings = campaign.settings.model_copy(update=rules or {})
    campaign.chits = campaign.chits | {
        u.id: Chit(u.id, POWERS[u.power] == CENTRAL, "C", "tank", u.name, u.id)
        for u in units
        if u.values["event"] == "tank"
    }
    war = _ground(shared, tuple(neutral)).copy()
    war.scenario, war.campaign, war.settings = system.scenario, campaign, campaign.settings

    def begin(war):
        war.set("dice", "typed", True)
        _set_turn(war, turn, start == "strategic turn")
        for key, value in {"initiative": CENTRAL, "phase": "Set-up", "us entry": "O"}.items():
            war.set("track", key, value)
        war.set("track", "points", points or None)
        for front in war.atlas.fronts:
            war.set("weather", front, weather.get(front) if isinstance(weather, dict) else weather)
        for event, when in (
            played.items() if isinstance(played, dict) else ((e, -9) for e in played)
        ):
            war.set("played", event, when)
        for state, chits in ((n.POOL, pool), (n.HAND, hand)):
            for chit in chits:
                war.set("chit", campaign.chits[chit].id, state)
        for power, purse in (rp or {}).items():
            war.set("rp", power, purse)
        for holder, hexes in (held or {}).items():
            for each in hexes:
                _hold(war, holder, war.board.ids(war.atlas.listed([each]))[0])
        for piece in pieces:
            _lay(war, piece)
        for table, rows in (tables or {}).items():
            for key, value in rows.items():
                war.set(table, key, value)
        calendar = campaign.charts.calendar
        steps = _steps(start, side, theatre, turn, calendar) if isinstance(start, str) else start
        war.push(*steps, Stop())

    system.blank, system.begin = lambda: war, begin
    return Table(Session.start(system, 1))


def _hold(war, side, hex_id):
    war.set("control", hex_id, side)
    if war.board.bit[hex_id] & war.forts(war.enemy(side)):
        war.set("razed", hex_id, True)


def _lay(war, piece):
    war.set("face", piece.id, piece.face)
    if piece.at == n.ELIMINATED:
        war.set("fate", piece.id, n.ELIMINATED)
    elif piece.at in (n.READY, n.READY_EAST, n.TRANSIT, n.TRANSFER, n.HEJAZ, n.RESERVE, n.LIBYA):
        control.store(war, piece.id, piece.at)
    elif piece.at:
        hex_id = war.board.ids(war.atlas.listed([piece.at]))[0]
        war.set("hex", piece.id, hex_id)
        _hold(war, war.side(piece.id), hex_id)


def world(*pieces, theatre=n.WEST, **state):
    """On the real board. See `_game` for the keywords."""
    return _game(_bundled().scenario.board, None, pieces, theatre, **state)


@cache
def _board(front, countries, hexes, sides):
    all_hexes, all_sides = map(dict, grid(True, range(1, 13), range(1, 10), countries))
    for hex_id in all_hexes:
        change(all_hexes, hex_id, front=front)
    for hex_id, values in hexes:
        change(all_hexes, hex_id, **dict(values))
    for pair, word in sides:
        values = {"river": {"river": "Meuse"}, "pass": {"way": "pass"}}.get(word, {"terrain": word})
        change(all_sides, tuple(sorted(pair.split("-"))), **values)
    return Board("tabletop", 15, tuple(all_hexes.values()), tuple(all_sides.values()))


def small(
    *pieces,
    front=n.WESTERN,
    countries=(n.GERMANY, n.FRANCE),
    terrain=None,
    sides=None,
    towns=TOWNS,
    cities=(),
    forts=(),
    hexes=None,
    named=None,
    **state,
):
    """terrain  like {"0705": "forest"}
    sides    like {"0605-0705": "river"}; or pass, lake, lagoon, sea or impassable
    hexes    any other fields, like {"0701": {"coast": "Channel", "port": True}}
    named    rows of tables/places.csv, like {"heavy fort": "0705", "victory": "0705|0905"}

    See `_game` for the other keywords.
    """
    fields = {}
    for key, values in (
        ("settlement", dict.fromkeys(towns, "town") | dict.fromkeys(cities, "city")),
        ("terrain", terrain or {}),
        ("fortress", dict.fromkeys(forts, True)),
    ):
        for hex_id, value in values.items():
            fields.setdefault(hex_id, {})[key] = value
    for hex_id, values in (hexes or {}).items():
        fields.setdefault(hex_id, {}).update(values)
    changed = tuple((hex_id, tuple(values.items())) for hex_id, values in fields.items())
    board = _board(front, tuple(countries), changed, tuple((sides or {}).items()))
    sources = {"central source": "|".join(row(1)), "allied source": "|".join(row(12))}
    places = tuple((sources | (named or {})).items())
    return _game(board, places, pieces, marching.theatre_of(front), **state)
