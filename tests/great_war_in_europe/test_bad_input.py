"""A user's own tables, settings and unit values are refused with the cause, or else obeyed."""

import dataclasses
import re
from functools import cache

import pytest

import wwnb
from wwnb.engine.session import Session
from wwnb.files.scenarios import read_bundled
from wwnb.files.tables import read_table
from wwnb.systems.great_war_in_europe import names as n
from wwnb.systems.great_war_in_europe.system import GreatWarInEurope

from .tabletop import HQ, german, small

FOCH = "foch,allies,P,foch,europe,Foch,"


@cache
def bare():
    return dataclasses.replace(read_bundled("west-1918").scenario, units=())


@pytest.fixture
def replaced(tmp_path):
    """The rules, with some words changed in one of their tables."""

    def system(table, old, new):
        text = (GreatWarInEurope.folder / "tables" / f"{table}.csv").read_text(encoding="utf-8")
        assert old in text
        (path := tmp_path / f"{table}.csv").write_text(text.replace(old, new, 1), encoding="utf-8")
        chart = read_table(path, text.partition("\n")[0].split(","))
        return GreatWarInEurope(dataclasses.replace(bare(), tables=bare().tables | {table: chart}))

    return system


@pytest.mark.parametrize(
    ("table", "old", "new", "words"),
    [
        ("events", FOCH, "foch,allies,P,fock,europe,Foch,", r"line \d+: .*fock.*foch"),
        ("events", FOCH, "foch,entente,P,foch,europe,Foch,", r"line \d+: .*side.*entente"),
        ("events", FOCH, "foch,allies,Z,foch,europe,Foch,", r"line \d+: .*enters.*A to U"),
        ("events", FOCH, "foch,allies,P,foch,asia,Foch,", r"line \d+: .*games.*asia"),
        ("events", FOCH, "foch,central powers,P,foch,europe,Foch,", "only the Allies can play"),
        ("events", FOCH, "haig,allies,P,foch,europe,Foch,", "an earlier row has the same id"),
        ("events", FOCH, FOCH + "2", "value of foch is '2', but it should be empty"),
        ("events", "Gas,mustard", "Gas,sarin", "'sarin'.* chlorine, phosgene or mustard"),
        ("events", "Boelcke,6", "Boelcke,7", "the rolls that kill him"),
        ("events", "Enters,Italy", "Enters,Spain", "'Spain'.* Italy, Bulgaria, Greece or Romania"),
        ("events", "Russia 2", "Russia", "then a number"),
        ("combat", "A,1,A2 D0", "A,1,two", r"line 2: .*one_to_two.*two.*A2 D1"),
        ("combat", "A,1,A2 D0", "A,1,02-Jan", "spreadsheet made a date"),
        ("combat", "A,1,", "A,2,", "an earlier row has the same table and die"),
        ("combat", "A,1,", "C,1,", r"line 2: .*table"),
        ("calendar", "2,1914-08-16", "2,1914-07-16", "turn 2 .*after"),
        ("calendar", "hot,A,", "hot,,", "Strategic Turn A"),
        ("calendar", "1914-08-01,fair", "1914-08-01,foggy", r"line 2: .*west.*foggy"),
        ("income", "Germany,europe,A,30", "Germny,europe,A,30", "line 2: .*Germny.*Germany"),
        ("income", "Germany,europe,A,30", "Germany,europe,A,-1", "line 2: .*points"),
        ("markers", "devastation,8", "devastation,many", "line 2: .*number.*many"),
        ("terrain", "forest,2", "forest,0", "line 3: .*cost"),
        ("terrain", "forest,2", "wood,2", "has no row for forest"),
        ("places", "berlin,Eastern", "berlim,Eastern", r"line \d+: .*berlim"),
        ("places", "Western,W5603", "Western,Atlantis", r"line \d+: .*Atlantis"),
    ],
)
def test_a_faulty_table_is_refused_with_its_name_and_the_cause(replaced, table, old, new, words):
    with pytest.raises(wwnb.Error, match=re.compile(rf"{table}\.csv.*{words}", re.S)):
        replaced(table, old, new)


def test_a_sound_table_is_obeyed_however_it_is_spelt(replaced):
    charts = replaced("combat", "A,1,A2 D0", "a,1,1/E").campaign.charts
    assert charts.losses("A", 0, 1)[0] == 1
    assert charts.losses("A", 0, 1)[1] > 24
    charts = replaced("income", "Germany,europe,A,30", "GERMANY,Europe,a,9").campaign.charts
    assert charts.income(n.GERMANY, "A") == 9
    chit = replaced("events", FOCH, "Foch,Allies,q,FOCH,Europe,<b>Foch,").campaign.chits["foch"]
    assert (chit.central, chit.enters, chit.event, chit.name) == (False, "Q", "foch", "<b>Foch")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"game": "asia"}, "game.*asia"),
        ({"hiden_events": True}, "hiden_events"),
        ({"hidden_events": "perhaps"}, "hidden_events.*perhaps"),
        ({"objectives": ["Atlantis"]}, "Atlantis"),
        ({"sources": {"Entente": ["Paris"]}}, "Entente"),
        ({"verdict": {"central_powers": 4, "allies": 4}}, "more than allies"),
        ({"opening": {"at_war": ["Spain"]}}, "Spain"),
        ({"opening": {"us_entry": "1917"}}, "us_entry.*A to U"),
        ({"opening": {"held": ["fock"]}}, "fock.*foch"),
        ({"opening": {"held": ["tsar-fell"]}}, "tsar-fell"),
        ({"opening": {"held": ["jutland"]}}, "Jutland.*cannot be held"),
        ({"opening": {"held": ["foch"], "played": ["foch"]}}, "Foch.*both"),
        ({"opening": {"collapsed": ["Prussia"]}}, "Prussia"),
        ({"opening": {"resources": {"Germany": -1}}}, "resources"),
        ({"opening": {"income": {"Germny": 3}}}, "Germny.*Germany"),
        ({"opening": {"hindenburg": ["Atlantis"]}}, "Atlantis"),
    ],
    ids=str,
)
def test_a_faulty_setting_is_refused_with_the_cause(settings, words):
    with pytest.raises(wwnb.Error, match=re.compile(rf"scenario\.toml.*{words}", re.S)):
        Session.start(GreatWarInEurope(dataclasses.replace(bare(), settings=settings)), 1)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"kind": "zeppelin"}, "kind.*zeppelin"),
        ({"size": "horde"}, "size.*horde"),
        ({"attack": "strong"}, "attack.*strong"),
        ({"move": "-1"}, "move"),
        ({"defence": "0"}, "only a headquarters"),
        ({"kind": HQ, "attack": "2"}, "a headquarters has an attack and a defence of 0"),
        ({"reduced": "2"}, "reduced.*such as 2-3"),
        ({"converts": "5-4"}, "converts.*such as 5-4-5"),
        ({"front": "Baltic"}, "front.*Baltic"),
        ({"limit": "XX"}, "limit.*XX"),
        ({"role": "alpinkorps"}, "role.*alpinkorps"),
        ({"event": "jutland"}, "event.*jutland"),
        ({"replaceable": "sometimes"}, "replaceable.*sometimes"),
    ],
    ids=str,
)
def test_a_faulty_unit_value_is_refused_with_its_column(values, words):
    with pytest.raises(wwnb.Error, match=words):
        small(german("g", "0605", **values))
