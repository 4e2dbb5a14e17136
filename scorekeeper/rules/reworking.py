"""Fan Tan's worked-out passes under another dealer. static/rules/reworking.js is its copy."""

from scorekeeper.rules.fantan import work_out_passes
from scorekeeper.rules.state import Counted, GameState, circle, deal_of, in_turn, rules_of


def reworked(game: GameState, number: int, entry: Counted, dealer: str) -> Counted:
    """The entry as if it had been typed with that dealer. It is not checked.

    If no game can then give the passes that were counted, all stay, and so fail the check.
    """
    basis = entry.get("worked_out")
    if not basis or basis["dealer"] == dealer or entry["counts"].keys() != {"passes", "cards_left"}:
        return entry
    rules, players = rules_of(game), in_turn(circle(game), dealer, entry["players"])
    leader = dealer if rules.dealer_leads and dealer in players else players[0]
    starter = entry["starter"] if basis["starter_chosen"] and entry["starter"] else leader
    places = [entry["players"].index(player) for player in players]
    passes = [entry["counts"]["passes"][place] for place in places]
    left = [entry["counts"]["cards_left"][place] for place in places]
    known = [None if each in basis["players"] else passes[at] for at, each in enumerate(players)]
    deal = deal_of(rules, number, players)
    if found := work_out_passes(deal, left, players.index(starter), known):
        passes = [found[at] if count is None else count for at, count in enumerate(known)]
    return entry | {
        "players": players,
        "counts": {"passes": passes, "cards_left": left},
        "starter": starter,
        "worked_out": basis | {"dealer": dealer},
    }
