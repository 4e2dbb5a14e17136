"""Fan Tan's passes as a number for each player, for programs that do not mark them one by one."""

from collections.abc import Mapping

from scorekeeper.base.database import new_id, writing
from scorekeeper.games.actions import get_game
from scorekeeper.games.changes import store
from scorekeeper.games.tables import Game
from scorekeeper.groups.players import present_ids
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.marks import with_marks
from scorekeeper.rules.state import Mark, heirs, patched


def set_tally(game_id: str, round_id: str, passes: Mapping[str, int]) -> Game:
    """Adds or removes the newest marks. A tally that comes after its round was saved is dropped."""
    with writing():
        game = get_game(game_id)
        state = game.state
        round_ = state["rounds"].get(round_id)
        if not round_ or round_["entry"] or not game.rules.round(round_["number"]).is_fantan:
            return game
        ids = heirs(state) | present_ids(game.players)
        missing = {with_ids(player, ids): count for player, count in passes.items()}
        marks: list[Mark] = []
        for mark in round_.get("marks", []):
            if missing.get(mark["player"]):
                missing[mark["player"]] -= 1
                marks.append(mark)
        for player in state["seats"]:
            marks += [Mark(id=new_id(), player=player) for _ in range(missing.get(player, 0))]
        store(game, patched(state, {"rounds": {round_id: with_marks(round_, marks)}}))
    return game
