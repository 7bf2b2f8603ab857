"""Carrying out a Fire Order, or any other shot, once its firers are activated."""

from wwnb.engine.actions import TARGET, Action
from wwnb.engine.command import Order, order
from wwnb.engine.names import listed
from wwnb.systems.great_war_commander import cards, fire, shots, windows
from wwnb.systems.great_war_commander.staff.gunnery import FUTILE, Gunnery, Shot
from wwnb.systems.great_war_commander.staff.missions import Missions
from wwnb.systems.great_war_commander.staff.situation import Situation, played_for


def activated(s: Situation, occasion: str, among: int = -1, anyone: bool = False) -> Gunnery:
    """Of the formations that are activated to fire: those that it commands and may use, or all."""
    field, ready = s.field, fire.ready(s.field, occasion)
    units = list(dict.fromkeys(fire.formation(field, piece) for piece in ready))
    if not anyone:
        missions, answers = Missions(s), occasion == fire.OPPORTUNITY
        units = [unit for unit in s.own(units) if answers or missions.of(unit).fights]
    return Gunnery(s, occasion, units, among, ready)


def _why(s: Situation, shot: Shot, occasion: str) -> str:
    field = s.field
    mark = max(field.formations(shot.target, s.enemy), key=s.breaking)
    who = field.name(fire.formation(field, shot.group[0]))
    company = len({fire.formation(field, piece) for piece in shot.group}) > 1
    start = f"{who} {'leads a fire group against' if company else 'fires on'} {field.name(mark)}"
    if occasion == fire.OPPORTUNITY:
        return f"{start}, caught on the move at {field.label(shot.target)}."
    if field.is_broken(mark):
        return f"{start}, since a second break would finish it."
    return f"{start}, the most promising target in sight."


def deliver(gunnery: Gunnery, shot: Shot, begun: shots.Shot | None = None) -> Order:
    """The whole of a shot, or the rest of one that is begun."""
    s, field, target = gunnery.s, gunnery.field, shot.target
    done, bonus = (len(begun.group), begun.bonus) if begun else (0, 0)
    actions = [] if begun else [Action(TARGET, hex=target)]
    actions += [shots.join(field, piece) for piece in shot.group[done:]]
    if not fire.is_ordnance(field, shot.group[0]):
        offers = shots.boosts(field, s.side, shot.group, target) if s.player.charge.senior else []
        plays = gunnery.boosts(shot, windows.plays(field, s.side, offers), bonus)
        bonus += cards.BONUS * sum(played_for(each) in cards.ACTIONS for each in plays)
        actions += plays
        if fire.volley(field, shot.group, target, bonus).firepower <= 0:
            return Order(
                (*actions, shots.CALL_OFF),
                f"No fire can reach {field.label(target)} with any effect.",
            )
    text = f"Fire on {field.label(target)} with {listed(fire.name(field, p) for p in shot.group)}"
    return Order((*actions, shots.RESOLVE), _why(s, shot, gunnery.occasion), text)


def open_fire(s: Situation, frame: shots.Firing) -> Order | None:
    gunnery, senior = activated(s, frame.occasion), s.player.charge.senior
    shot, forced = gunnery.best(), senior and shots.END not in s.others
    if shot and (forced or shot.value >= FUTILE):
        return deliver(gunnery, shot)
    if not forced:
        return (
            order(shots.END, f"{s.us} has no shot left that is worth the time.") if senior else None
        )
    gunnery = activated(s, frame.occasion, anyone=True)
    shot = gunnery.best()
    assert shot, "a target is offered only if some piece can fire on it"
    return deliver(gunnery, shot)


def complete(s: Situation, frame: shots.Shot) -> Order | None:
    """A shot that somebody else began."""
    field, target = s.field, frame.target
    firers = [fire.formation(field, piece) for piece in frame.group]
    if not s.player.charge.senior and not (firers and s.own(firers) == firers):
        return None
    gunnery = activated(s, frame.occasion, field.board.bit[target], anyone=True)
    own = s.own(gunnery.firers())
    if frame.group:
        pieces = [piece for piece in gunnery.alone if fire.formation(field, piece) in own]
        return deliver(gunnery, gunnery.grow(target, frame.group, pieces), frame)
    shot = gunnery.best(own) or gunnery.best()
    assert shot, "the question is asked only if some piece can join"
    return deliver(gunnery, shot, frame)


def add_to_hit(s: Situation, frame: shots.OnTarget) -> Order:
    field, unit = s.field, fire.formation(s.field, frame.piece)
    gunnery = Gunnery(s, fire.ORDERED, [unit], field.board.bit[frame.target], [frame.piece])
    where = field.label(frame.target)
    if frame.piece in gunnery.alone:
        for play in gunnery.boosts(Shot(frame.target, (frame.piece,), 0), s.plays(), frame.bonus):
            return order(play, f"{s.us} makes the most of its hit on {where}.")
    return order(frame.decline, f"{field.name(unit)} has found the range of {where}.")
