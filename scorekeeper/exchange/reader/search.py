"""Finds a block's layout: how its columns are to be read, and which seats hold no player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.exchange.book import Finding, LeftOut, Question, quoted
from scorekeeper.exchange.reader import figures
from scorekeeper.exchange.reader.blocks import Block
from scorekeeper.exchange.reader.cells import Amount, amount_in
from scorekeeper.exchange.reader.columns import proposals
from scorekeeper.exchange.reader.labels import is_also_a_name, is_called_a_figure, role_of
from scorekeeper.exchange.reader.layout import Context, Layout, Seat
from scorekeeper.exchange.reader.lines import sittings_of
from scorekeeper.exchange.reader.reading import read
from scorekeeper.exchange.reader.rows import rows_of
from scorekeeper.exchange.reader.score import Fit, score

_TRIAL_ROWS = 600
_MOST_DOUBTED = 8
# How much less of a `surprise` the totals must be with, say, Minutter among them than without.
_CLEARLY = 6


class Found(NamedTuple):
    layout: Layout
    findings: Sequence[Finding]


def find_layout(block: Block, context: Context) -> Found:
    chosen_roles = context.choices.rows.get(block.sheet, {})
    not_players = frozenset(
        name for name, answer in context.choices.players.items() if answer == "no"
    )
    layouts = [Layout(columns, chosen_roles, not_players) for columns in proposals(block, context)]
    if block.is_our_export or not any(each.points for each in layouts):
        return Found(layouts[0], ())
    trial = replace(block, body=block.body[:_TRIAL_ROWS])
    best, best_fit = None, None
    for layout in (each for each in layouts if each.points):
        seats = _Seats.of(block, layout, context)
        claims = figures.beside_players(seats.lines, seats.titles, seats.confirmed)
        fit = score(
            read(trial, layout.without(each.seat for each in claims if each.is_sure), context)
        )
        if not best_fit or _rank(fit) > _rank(best_fit):
            best, best_fit = (layout, seats, claims), fit
        if fit.proven_scores and not fit.misfits:
            break
    assert best is not None
    return _with_players_only(trial, *best, context)


def _rank(fit: Fit) -> tuple[int, bool]:
    """Totals alone fit the deck in many ways, so they never outrank an earlier way that fits."""
    return fit.proven_scores, fit.is_mostly_right


@dataclass(frozen=True)
class _Seats:
    titles: Mapping[Seat, str]
    """In the order of the book."""
    first_rows: Mapping[Seat, int]
    lines: Sequence[Mapping[Seat, Amount]]
    confirmed: frozenset[Seat]
    """Those that the person has called players."""

    @classmethod
    def of(cls, block: Block, layout: Layout, context: Context) -> "_Seats":
        lines, titles, first_rows = [], dict[Seat, str](), dict[Seat, int]()
        positions: dict[Seat, list[float]] = {}
        for sitting in sittings_of(block, layout, rows_of(block, layout, context)):
            for line in (each for each in sitting if role_of(each.label) != "figure"):
                amounts: dict[Seat, Amount] = {}
                for at, cell in enumerate(line.cells):
                    seat = cell.column if cell.name_column is None else cell.name
                    if amount := amount_in(cell.text):
                        amounts[seat], titles[seat] = amount, cell.name
                        first_rows.setdefault(seat, cell.row.number)
                        positions.setdefault(seat, []).append((at + 1) / len(line.cells))
                lines.append(amounts)
        order = sorted(titles, key=lambda seat: fmean(positions[seat]))
        chosen_roles = context.choices.columns.get(block.sheet, {})
        confirmed: list[Seat] = [at - block.left for at in chosen_roles]
        confirmed += context.choices.players
        return cls({seat: titles[seat] for seat in order}, first_rows, lines, frozenset(confirmed))


def _with_players_only(
    trial: Block, layout: Layout, seats: _Seats, claims: Sequence[figures.Claim], context: Context
) -> Found:
    """The deck has the last word: whoever the games do not fit without is a player."""

    @cache
    def fit_without(left_out: frozenset[Seat]) -> Fit:
        return score(read(trial, layout.without(left_out), context))

    def is_needed(seat: Seat, others: frozenset[Seat]) -> bool:
        with_it, without = fit_without(others - {seat}), fit_without(others | {seat})
        # As many rounds may fit without a player, once their points have been put into blanks.
        is_better = (with_it.fits, with_it.proven_scores) > (without.fits, without.proven_scores)
        return is_better and with_it.misfits <= without.misfits

    claimed = frozenset(each.seat for each in claims)
    # Players who tie may follow from each other, so they are taken back one at a time.
    for seat in (each.seat for each in claims if not figures.is_hinted(each.seat, seats.titles)):
        if fit_without(frozenset()).fits > fit_without(claimed).fits:
            claimed -= {seat}
    claims = [each for each in claims if each.seat in claimed and not is_needed(each.seat, claimed)]
    gone = frozenset(each.seat for each in claims)
    findings: list[Finding] = [
        _left_out(trial, seats, each) if each.is_sure else _question(trial, seats, each.seat, each)
        for each in claims
    ]
    doubted = [*_doubted(seats, gone, fit_without)]
    findings += (_question(trial, seats, seat) for seat in doubted)
    return Found(layout.without([*gone, *doubted]), findings)


def _doubted(
    seats: _Seats, gone: frozenset[Seat], fit_without: Callable[[frozenset[Seat]], Fit]
) -> Iterator[Seat]:
    """Seats that nothing explains, where a word or the deck speaks against a player."""
    unexplained = [seat for seat, title in seats.titles.items() if title and seat not in gone]
    hinted = [
        seat
        for seat in unexplained
        if role_of(seats.titles[seat]) or is_called_a_figure(seats.titles[seat])
    ]
    if len(unexplained) < 3:
        return
    with_all = fit_without(gone)
    edges = [] if with_all.is_mostly_right else [unexplained[-1], unexplained[0]]
    for seat in [*dict.fromkeys(hinted + edges)][:_MOST_DOUBTED]:
        if seat in seats.confirmed:
            continue
        without = fit_without(gone | {seat})
        if seat not in hinted:
            is_doubted = without.fits > 3 * without.misfits
        elif (with_all.fits, with_all.misfits) != (without.fits, without.misfits):
            is_doubted = without.misfits < with_all.misfits and without.fits > 0
        else:
            margin = 0 if is_also_a_name(seats.titles[seat]) else _CLEARLY
            is_doubted = with_all.fits > 0 and with_all.surprise + margin >= without.surprise
        if is_doubted:
            yield seat
            return
    # Such as cups of coffee, which the deck cannot tell from a player's totals.
    steady = [seat for seat in unexplained if figures.hardly_varies(seat, seats.lines)]
    if len(steady) == 1 and steady[0] not in seats.confirmed and not with_all.proven_scores:
        without = fit_without(gone | {*steady})
        if without.fits > 0 and without.misfits <= with_all.misfits:
            yield steady[0]


def _left_out(block: Block, seats: _Seats, claim: figures.Claim) -> LeftOut:
    seat, title = claim.seat, seats.titles[claim.seat]
    what = figures.in_words(claim.measure)
    if isinstance(seat, int):
        title = quoted(title) if title else str(block.left + seat + 1)
        detail = _("the column %(title)s, which is %(what)s in each row", title=title, what=what)
        return LeftOut(block.sheet, block.header.number, detail)
    row = seats.first_rows[seat]
    title = quoted(title) if title else str(row)
    detail = _("the row %(title)s, which is %(what)s of other rows", title=title, what=what)
    return LeftOut(block.sheet, row, detail)


def _question(
    block: Block, seats: _Seats, seat: Seat, claim: figures.Claim | None = None
) -> Question:
    title, sheet = quoted(seats.titles[seat]), block.sheet
    if claim:
        what = figures.in_words(claim.measure)
        detail = _("%(title)s may be a player, or %(what)s of the others", title=title, what=what)
    else:
        detail = _("The numbers do not show whether %(title)s is a player", title=title)
    yes, no = _("It is a player"), _("Leave it out")
    if isinstance(seat, str):
        return Question(
            sheet, seats.first_rows[seat], detail, f"player-{seat}", {"yes": yes, "no": no}
        )
    column = block.left + seat
    answers = {"points": yes, "ignored": no}
    return Question(sheet, block.header.number, detail, f"column-{sheet}-{column}", answers, column)
