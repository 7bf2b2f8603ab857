"""The computer on the board. Without a kernel's loop, it moves only when Step is pressed."""

import pytest

import wwnb
from tests.ui.screen import Screen


def depth(game):
    return game._session.history.now.depth


@pytest.fixture
def screen(marching):
    screen = Screen(marching)
    screen.do("seat", players={"Russia": "marching"})
    return screen


def test_step_plays_one_move_and_shows_it(marching, screen):
    before = depth(marching)
    screen.do("step")
    assert depth(marching) == before + 1
    assert screen["computer"]["paused"]
    assert screen["move"]["side"] == "Russia"
    ((kind, start, end, _),) = screen["move"]["marks"]
    assert (kind, start != end) == ("move", True)
    assert end in set(marching.units["hex"])


def test_the_user_cannot_move_for_the_computer(screen):
    assert not screen["decision"]["ours"]
    assert screen["decision"]["movable"] == screen["decision"]["buttons"] == []


def test_an_undo_holds_it_until_play_is_pressed(marching, screen):
    screen.do("step")
    screen.do("go_on")
    assert screen["computer"]["due"]
    marching.undo()
    screen.do("deselect")
    assert not screen["computer"]["due"]
    screen.do("go_on")
    assert screen["computer"]["due"]


def test_a_refused_seating_leaves_the_old_one(screen):
    screen.do("seat", players={"Russia": "oracle"})
    assert "no player" in screen.said
    assert screen["computer"]["deciding"]


@pytest.mark.browser
def test_it_plays_by_itself_and_can_be_paused(notebook):
    page = notebook(
        'import wwnb\ngame = wwnb.load("galicia-1914", seed=1)\ngame.show(players="marching")'
    )
    board, count = page.board(), "game._session.history.now.depth"
    board.choose("Pace", "brisk")
    board.root.locator(".wwnb-deed", has_text=" to ").wait_for()
    board.press("Pause")
    board.root.get_by_role("button", name="Play", exact=True).wait_for()
    paused = page.value(count)
    board.page.wait_for_timeout(900)
    assert page.value(count) == paused > 2
    board.press("Step")
    assert page.value(count) == paused + 1


def wait_for_it(screen):
    while screen["computer"]["deciding"]:
        screen.do("step")
        assert not screen["computer"].get("fault")


def take_advice(screen):
    screen.do("suggest")
    screen.do("accept", serial=screen["decision"]["serial"])


def test_a_suggestion_is_worded_and_marked_and_is_played_only_if_accepted(marching):
    screen, before = Screen(marching), depth(marching)
    screen.do("suggest")
    text, ((_, _, end),) = screen["suggestion"]["text"], screen["suggestion"]["marks"]
    assert text.startswith("Move Russian")
    assert screen["suggestion"]["why"].startswith("To ")
    screen.do("decline")
    assert (screen["suggestion"], depth(marching)) == (None, before)
    take_advice(screen)
    assert marching.log["order"].iloc[-1] == text
    assert end in set(marching.units["hex"])


def test_undo_takes_back_the_users_order_with_all_that_the_computer_did_since():
    game = wwnb.load("tannenberg-1914", seed=1)
    screen = Screen(game)
    screen.do("seat", players={"Germany": "historical"})
    screen.press("Begin the campaign")
    before = game.to_dict()
    screen.press("End movement")
    while not screen["computer"]["deciding"]:
        before = game.to_dict()
        screen.press("End combat")
    wait_for_it(screen)
    after = game.to_dict()
    assert depth(game) > 10
    screen.do("undo")
    assert game.to_dict() == before
    screen.do("redo")
    assert game.to_dict() == after


def test_the_user_keeps_one_army_under_a_commander_who_is_the_computer():
    game = wwnb.load("tannenberg-1914", seed=1)
    screen, start = Screen(game), game.units
    players = {"Russia": "computer", "Germany": "passive", "Russian 2nd Army": "human"}
    screen.do("seat", players=players)
    wait_for_it(screen)
    own = start.query("power == 'Russia' and army == '2nd Army'").index
    assert set(screen["decision"]["movable"]) <= set(own)
    assert screen["computer"]["awaits"]
    screen.do("done", serial=screen["decision"]["serial"])
    wait_for_it(screen)
    moved = start[start["hex"].notna() & (start["hex"] != game.units["hex"])].index
    assert len(moved) > 5
    assert not set(moved) & set(own)


def test_the_sheet_offers_each_plan_and_the_plan_on_show_follows_the_date():
    game = wwnb.load("tannenberg-1914", seed=1)
    screen = Screen(game)
    screen.do("seating", shown=True)
    assert {"computer", "historical", "Rennenkampf marches south"} <= {
        *screen["seating"]["players"]
    }
    screen.do("study_plan", name="historical")

    def posture():
        return next(r["posture"] for r in screen["plan"]["rows"] if r["army"] == "Russian 1st Army")

    assert posture() == "attack"
    game.autoplay("passive", turns=1)
    assert posture() == "halt"


def test_the_computers_hand_is_not_sent_to_the_page():
    game = wwnb.load("rossignol-1914", seed=1)
    screen = Screen(game)
    screen.do("seat", players={"France": "computer"})
    assert any(card["faces"] for card in screen.cards("Germany"))
    assert not any(card.get("faces") for card in screen.cards("France"))


@pytest.mark.browser
@pytest.mark.parametrize(
    ("name", "side"),
    [
        ("ypres-1914", "Germany"),
        ("tannenberg-1914", "Germany"),
        ("rossignol-1914", "Germany"),
        ("west-1918", "Allies"),
        ("world-1917", "Allies"),
    ],
)
def test_a_new_user_takes_a_side_and_asks_for_advice(notebook, name, side):
    page = notebook(f'import wwnb\ngame = wwnb.load("{name}", seed=1)\ngame')
    board = page.board()
    board.press("Players")
    board.press(f"I play {side}")
    board.choose("Pace", "fastest")
    theirs = f"int((game.log['why'].notna() & (game.log['side'] != '{side}')).sum())"
    for _ in range(20):
        board.root.locator("button:enabled", has_text="Suggest a move").wait_for()
        board.press("Suggest a move")
        assert board.text("suggestion").count("\n") >= 2
        board.press("Play it")
        if page.value(theirs):
            break
    assert page.value(theirs)
    assert not board.state["computer"].get("fault")


@pytest.mark.browser
def test_a_covered_stack_may_lie_half_out_of_view(notebook):
    board = notebook('import wwnb\nwwnb.load("west-1918", seed=1).show("Allies")').board()
    board.spot("W5814", pixels=70)
    for _ in range(16):
        board.root.evaluate("({ wwnb: { map } }) => map.panBy([5, 5], { animate: false })")
        board.settle()
    assert not board.root.locator(".wwnb-status:visible").count()
