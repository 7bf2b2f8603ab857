"""Simulations, variants, and what is made of them."""

import io
import json
import math
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import wwnb
from wwnb import cli
from wwnb.experiments import dials, intervals, trials, workers
from wwnb.experiments.starts import Start
from wwnb.players import Seats, play_order
from wwnb.systems import SYSTEMS

NAME, QUICK = "tannenberg-1914", {"players": "marching", "progress": False}
SOUTH = {"players": {"Russia": "Rennenkampf marches south"}}


def simulate(name=NAME, games=4, **options):
    return wwnb.simulate(name, games, **QUICK | {"workers": 1} | options)


def compare(variants, games=2, name=NAME, **options):
    return wwnb.compare(name, variants, games, **QUICK | {"workers": 1} | options)


@pytest.fixture(scope="module")
def alone():
    return simulate(games=6)


@pytest.fixture
def played(monkeypatch):
    """The seeds that this process plays. A value in `instead` is raised for its seed."""

    class Seeds(list):
        instead = {}  # noqa: RUF012

    def play_out(trial, session, outcome, real=trials.play_out):
        seed = session.position.tables["dice"]["seed"]
        if seed in seeds.instead:
            raise seeds.instead[seed]
        seeds.append(seed)
        real(trial, session, outcome)

    seeds = Seeds()
    monkeypatch.setattr(trials, "play_out", play_out)
    return seeds


# Rows


def test_a_row_is_the_game_that_its_seed_gives_by_hand(alone):
    game = wwnb.load(NAME, seed=3)
    game.autoplay("marching")
    row = alone.set_index("seed").loc[3]
    assert (row["winner"], row["reason"]) == (game.result.winner, game.result.reason)
    assert wwnb.reopen(alone.iloc[2]).to_dict() == game.to_dict()


def test_a_row_reopens_from_a_spreadsheet_and_from_itertuples(alone):
    read = pandas.read_csv(io.StringIO(alone.to_csv()))
    for row in (read.iloc[1], read[read["seed"] == 2], list(alone.itertuples())[1]):
        assert wwnb.reopen(row).result.reason == alone["reason"][1]


def test_a_row_that_no_longer_gives_its_game_is_refused(alone):
    with pytest.raises(wwnb.Error, match="no longer gives this game"):
        wwnb.reopen(alone.assign(orders=1).iloc[0])


def test_a_position_is_played_on_and_left_as_it_was(tmp_path):
    game = wwnb.load(NAME, seed=1)
    game.autoplay("historical", turns=2)
    game.study.ask_for_dice()
    game.save(tmp_path / "half.wwnb")
    before, rows = game.to_dict(), simulate(game)
    assert game.to_dict() == before
    assert rows["reason"].nunique() > 1
    assert simulate(tmp_path / "half.wwnb")["reason"].equals(rows["reason"])
    game.autoplay("passive", turns=1)
    again = wwnb.reopen(rows.iloc[0])
    assert again.result.reason == rows["reason"][0]
    assert "Gumbinnen" in " ".join(again.log.query("turn == 1")["why"].dropna())


def test_cards_are_dealt_afresh_for_each_seed():
    rows = simulate(wwnb.load("rossignol-1914", seed=50), 2, players="passive")
    game = wwnb.load("rossignol-1914", seed=2)
    game.autoplay("passive")
    assert wwnb.reopen(rows.iloc[1]).to_dict() == game.to_dict()


# Workers


@pytest.mark.parametrize(
    "name", ["ypres-1914", NAME, "rossignol-1914", "near-east-1914", "world-1917"]
)
def test_a_position_that_is_sent_to_a_worker_plays_on_as_it_does_here(name):
    def orders(session, count):
        seats, found = Seats(session, {}, 1, "computer"), []
        while len(found) < count and (order := seats.order()):
            play_order(session, order)
            found.append(order)
        return found

    game = wwnb.load(name, seed=1)
    orders(game._session, 170)
    start = Start.of(game)
    sent = pickle.loads(pickle.dumps(start))
    assert sent.session is not start.session
    assert orders(sent.begin(5), 120) == orders(start.begin(5), 120) != []


def spawning():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("pool", [lambda: ThreadPoolExecutor(2), spawning])
def test_any_executor_gives_the_same_games(alone, pool):
    with pool() as executor:
        assert wwnb.simulate(NAME, 6, executor=executor, **QUICK).equals(alone)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_script_needs_no_guard_whether_it_uses_all_cores_or_forks(tmp_path, alone):
    (tmp_path / "script.py").write_text(f"""
import concurrent.futures, multiprocessing, wwnb
print("once")
with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
    forked = wwnb.simulate({NAME!r}, 6, "marching", executor=pool)
assert wwnb.simulate({NAME!r}, 6, "marching", workers=2).equals(forked)
print(list(forked["reason"]))
""")
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["once", str(list(alone["reason"]))], done.stderr
    assert "6 [" in done.stderr  # The progress bar.


def test_a_dask_cluster_gives_the_same_games_though_a_worker_is_killed(alone, tmp_path):
    from distributed import Client, LocalCluster

    kept, game = tmp_path / "games.jsonl", wwnb.load(NAME, seed=1)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    cluster = LocalCluster(n_workers=2, local_directory=tmp_path, **options)
    with cluster, Client(cluster) as client:
        victim, finished = min(client.run(os.getpid).values()), []

        def kill():
            while not (kept.exists() and kept.read_text().count("\n") > 1):
                time.sleep(0.01)
            os.kill(victim, signal.SIGKILL)
            finished.append(kept.read_text().count("\n") - 1)

        threading.Thread(target=kill, daemon=True).start()
        rows = wwnb.simulate(game, 12, executor=client, keep=kept, **QUICK)
        assert victim not in client.run(os.getpid).values()
    assert finished[0] < 12
    assert rows["error"].isna().all()
    assert list(rows["seed"]) == list(range(1, 13))
    assert rows["reason"][:6].equals(alone["reason"])


def test_the_games_of_a_local_worker_that_dies_are_played_again(alone):
    class Killer(workers.Workers):
        def _submit(self, trial, seed):
            future = super()._submit(trial, seed)
            if seed == 3 and not killed:
                killed.append(next(iter(self._executor()._processes)))
                os.kill(killed[0], signal.SIGTERM)
            return future

    killed = []
    trial = trials.Trial.of(Start.of(NAME), "marching")
    found = dict(Killer(None, 2).play([trial], [(0, seed) for seed in range(1, 7)]))
    assert killed
    assert [found[0, seed]["row"]["reason"] for seed in range(1, 7)] == list(alone["reason"])


class Deadly(Executor):
    """It loses seed 2, however often that is sent."""

    def submit(self, function, trial, seed):
        future = Future()
        if seed == 2:
            future.set_exception(MemoryError("the worker died"))
        else:
            future.set_result(function(trial, seed))
        return future


def test_a_game_that_is_lost_twice_is_reported_with_its_seed():
    with pytest.warns(UserWarning, match="A game failed, with seed 2"):
        rows = wwnb.simulate(NAME, 3, executor=Deadly(), **QUICK)
    assert list(rows["error"]) == [None, "MemoryError: the worker died", None]


# Failures and interruptions


def test_a_game_that_fails_keeps_its_row_and_is_not_a_draw(played):
    played.instead = {2: KeyError("a fault")}
    with pytest.warns(UserWarning, match="seed 2.*a fault"):
        experiment = compare({"Only": {}}, 3)
    assert list(experiment.games["error"].notna()) == [False, True, False]
    summary = experiment.summary().loc["Only"]
    assert set(zip(summary["games"], summary["failed"], strict=True)) == {(2, 1)}
    assert "2, and 1 failed" in repr(experiment)


@pytest.mark.parametrize("in_a_file", [False, True])
def test_an_interrupted_run_keeps_its_games_and_goes_on(played, alone, tmp_path, in_a_file):
    keep = tmp_path / "games.jsonl" if in_a_file else None
    played.instead = {4: KeyboardInterrupt()}
    with pytest.warns(UserWarning, match="Interrupted after 3 of 6"):
        assert simulate(games=6, keep=keep).equals(alone[:3])
    played.instead = {}
    assert simulate(games=6, keep=keep).equals(alone)
    assert played == [1, 2, 3, 4, 5, 6]


def test_a_kept_file_serves_only_the_same_games_and_survives_a_torn_line(played, alone, tmp_path):
    keep = tmp_path / "games.jsonl"
    simulate(games=2, keep=keep)
    keep.write_bytes(keep.read_bytes()[:-9])
    simulate(games=1, keep=keep, players="passive")
    assert simulate(games=3, keep=keep).equals(alone[:3])
    assert played == [1, 2, 1, 2, 3]


def test_another_file_is_not_written_over(tmp_path):
    (tmp_path / "notes.txt").write_text("My notes")
    with pytest.raises(wwnb.Error, match="left alone"):
        simulate(keep=tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "My notes"


# Variants


def first_game(variant, name=NAME):
    game = wwnb.reopen(compare({"It": variant}, 1, name).games.iloc[0])
    return game, " ".join(game.log["text"].dropna())


def test_a_variant_changes_a_plan_and_keeps_the_other_players():
    games = compare({"Old": {}, "New": SOUTH}, players="historical").games
    assert list(games["seed"]) == [1, 2, 1, 2]
    assert json.loads(games["players"][2]) == {"Germany": "historical", **SOUTH["players"]}


def test_a_variant_changes_a_deployment():
    game, _ = first_game({"move": {"Feste Boyen": "Danzig"}})
    assert game.units.loc["de-loetzen", "hex"] == game.find("Danzig")


def test_a_variant_changes_when_an_army_arrives():
    game, _ = first_game({"arrive": {"Russian 2nd Army": "21 August 1914"}})
    arrival = game.log[game.log["text"].str.contains("3rd Guard Infantry Division arrives")]
    assert list(arrival["turn"]) == [2]


def test_a_variant_changes_a_table():
    folder = SYSTEMS["der-weltkrieg"].folder
    table = pandas.read_csv(folder / "tables" / "combat.csv")
    table[table.filter(like="die_").columns] = 0
    usual, bloodless = compare({"Usual": {}, "Bloodless": {"tables": {"combat": table}}}, 1).games[
        "losses Russia"
    ]
    assert usual > 0 == bloodless


def test_a_variant_changes_an_optional_rule():
    game, _ = first_game({"rules": {"optional": ["16g"]}})
    assert set(game.to_dict()["optional"]) == {"16g"}


def test_a_variant_may_be_another_rule_system():
    variants = {"Clash": {}, "Weltkrieg": "galicia-1914-weltkrieg"}
    experiment = compare(variants, 1, "galicia-1914", players="passive")
    assert list(experiment.games["turns"]) == [10, 7]
    assert len(experiment.plot_fronts().axes) == 2


def under_way():
    game = wwnb.load(NAME, seed=1)
    game.autoplay("passive", turns=1)
    return game


def over():
    game = under_way()
    game.autoplay("passive")
    return game


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: simulate(over()), "That game is over"),
        (lambda: simulate(seed="one"), "whole number"),
        (lambda: simulate(workers=0), "1 or more"),
        (lambda: simulate(workers=None, executor=4), "should be an Executor"),
        (lambda: simulate(executor=Deadly()), "not both"),
        (lambda: wwnb.reopen(simulate(games=2)), "That is 2 rows"),
        (lambda: wwnb.reopen(3), "Give a row"),
        (lambda: wwnb.reopen({"start": "position 0", "players": "{}", "seed": 1}), "cell again"),
        (lambda: compare([]), "give each a name"),
        (lambda: compare({"A": 3}), "In the variant 'A': A variant is a game"),
        (lambda: compare({"A": {"plyers": "random"}}), "Did you mean 'players'"),
        (lambda: compare({"A": {"move": "Lyck"}}), "`move` should be a dict"),
        (lambda: compare({"A": {"move": {"Feste Boyen": "Atlantis"}}}), "Atlantis"),
        (lambda: compare({"A": {"arrive": {"Russia": "1914-08-20"}}}), "Name the army"),
        (lambda: compare({"A": {"arrive": {"XV Corps": "1914-08-20"}}}), "still to arrive"),
        (lambda: compare({"A": {"arrive": {"ru-56": "1915-01-01"}}}), "after the last turn"),
        (lambda: compare({"A": {"rules": {"optinal": []}}}), "optinal"),
        (lambda: compare({"A": {"tables": {"combat": pandas.DataFrame({"a": [1]})}}}), "combat"),
        (lambda: compare({"A": {"rules": {"optional": []}}}, name=under_way()), "at set-up"),
        (lambda: compare({"A": {}, "B": "ypres-1914"}), "same two sides"),
        (lambda: compare({"A": {}}, turn=9), "from 1 to 4"),
        (lambda: compare({"A": {}}).sensitivity(values=["luck"]), "no group of values"),
        (lambda: compare({"A": {}}).plot_control(grey=True), "front, crop and labels"),
        (lambda: wwnb.side_by_side(under_way()), "one branch"),
        (lambda: wwnb.side_by_side([NAME]), "list of games"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(wwnb.Error, match=words):
        call()


# What is made of them


@given(st.integers(1, 200).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_a_share_has_wilsons_interval(counts):
    expected = stats.binomtest(*counts).proportion_ci(method="wilson")
    assert intervals.share(*counts)[1:] == pytest.approx(tuple(expected), abs=1e-9)


def test_a_change_of_share_is_never_certain():
    # Half a pair in each of the four cells: one discordant pair in ten.
    assert intervals.change_of_share([0] * 8) == pytest.approx((0, -0.196, 0.196), abs=1e-3)


def test_the_summary_is_paired_by_seed():
    richer = {"rules": {"handicap": {"Germany": 37}}}
    experiment = compare({"Usual": {}, "Richer": richer}, 5)
    row = experiment.summary().loc["Richer", "lead Russia"]
    leads = experiment.games.query("variant == 'Richer'")["lead Russia"]
    assert (row["low"], row["high"]) == pytest.approx(
        stats.ttest_1samp(leads, 0).confidence_interval()
    )
    assert list(row[["change", "change low", "change high"]]) == [-7, -7, -7]
    assert math.isnan(experiment.summary().loc[("Usual", "lead Russia"), "change"])


@pytest.mark.parametrize("turn", [None, 1])
def test_the_map_counts_who_held_each_hex(turn):
    experiment, held = compare({"Only": {}}, 3, turn=turn), []
    for seed in (1, 2, 3):
        game = wwnb.load(NAME, seed=seed)
        game.autoplay("marching", turn)
        held.append((game.control()["side"] == "Russia").astype(float))
    assert experiment.control()["Russia"].to_numpy() == pytest.approx(sum(held) / 3)


def test_the_figures_name_the_variants_as_typed_and_say_what_they_are():
    name = r"<b>$\frac$</b>"
    experiment = compare({name: {}})
    assert "<b>" not in experiment._repr_html_()
    for figure in (experiment.plot(), experiment.plot_control(), experiment.plot_fronts()):
        figure.savefig(io.BytesIO(), dpi=20)
        words = [each.get_text() for each in figure.findobj(lambda a: hasattr(a, "get_text"))]
        assert any(name in each for each in words)
        assert any("the model, not the past" in each for each in words)
    assert any("real front on 3 September 1914" in each for each in words)


def test_sensitivity_finds_the_value_that_decides():
    experiment = compare({"Only": {}}, players="passive")
    table = experiment.sensitivity(values=["rail capacity, Russia", "head start, Germany"])
    assert table.loc[("nothing", ""), "conclusion"] == -30
    assert list(table.index[1:3].get_level_values("values")) == ["head start, Germany"] * 2
    assert list(table.loc["head start, Germany", "shift"]) == [8, -8]
    assert list(table.loc["rail capacity, Russia", "shift"]) == [0, 0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dial_turns_something_and_spares_the_books_values(system):
    names = wwnb.scenarios().query(f"system == '{system}'").index
    rules = wwnb.load(NAME if NAME in names else names[-1], seed=1)._session.system
    found = dials.dials(rules)
    assert (
        {name.partition(",")[0] for name in found} == {each.name for each in rules.dials} != set()
    )
    for turn in found.values():
        for name, table in turn(1).tables.items():
            pairs = zip(table.rows, rules.scenario.tables[name].rows, strict=True)
            assert all(new == old for new, old in pairs if old["provenance"] != "reconstructed")


def test_two_branches_are_shown_side_by_side():
    game = under_way()
    game.undo()
    game.autoplay("marching", turns=1)
    figure = wwnb.side_by_side(game)
    words = [each.get_text() for each in figure.findobj(lambda a: hasattr(a, "get_text"))]
    assert {"Branch 1", "Branch 2"} <= set(words)


def test_the_command_seats_players_and_keeps_its_games(capsys, played, tmp_path):
    line = ["simulate", NAME, "--games", "2", "--workers", "1", "--keep", str(tmp_path / "kept")]
    line += ["--player", "passive", "--player", "Russian 2nd Army=marching"]
    played.instead = {2: ValueError("a fault")}
    assert cli.main(line) == 1
    assert "seed 2" in capsys.readouterr().err
    played.instead = {}
    assert cli.main(line) == 0
    rows = pandas.read_csv(io.StringIO(capsys.readouterr().out))
    assert json.loads(rows["players"][0])["Russian 2nd Army"] == "marching"
    assert played == [1, 2]
