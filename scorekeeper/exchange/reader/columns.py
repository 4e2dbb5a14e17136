"""Proposes what a block's columns are. The cells decide, and a header is only a hint."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from string import digits

from scorekeeper.exchange.reader.blocks import Block
from scorekeeper.exchange.reader.cells import is_number, kind_of, number_in
from scorekeeper.exchange.reader.dates import MONTHS, date_in, says_unknown, without_serial
from scorekeeper.exchange.reader.labels import is_called_a_figure, is_name, role_of, round_key_of
from scorekeeper.exchange.reader.layout import Context
from scorekeeper.exchange.reader.notes import LABEL_COLUMN, REMARK_COLUMN

Columns = dict[int, str]
"""As in a `Layout`. While it is worked out, "numbers" and "text" stand for what is still open."""

_SAMPLE, _HIGH_SCORE = 100, 40
_NUMBERING = ("game", "round", "number")


def proposals(block: Block, context: Context) -> Iterator[Columns]:
    """The likeliest first."""
    every = range(len(block.kinds))
    in_sheet = context.choices.columns.get(block.sheet, {})
    chosen_roles = {at: in_sheet[at + block.left] for at in every if at + block.left in in_sheet}
    if block.is_our_export:
        yield _of_our_export(block) | chosen_roles
        return
    roles = {at: _evident_role(block, at, context) for at in every if block.columns[at]}
    if block.is_note and len(every) > REMARK_COLUMN:
        roles |= {LABEL_COLUMN: "round", REMARK_COLUMN: "note"}
    roles |= chosen_roles
    for names in _columns_of_names(block, roles, chosen_roles):
        if names:
            yield from _with_names_down(block, roles | dict.fromkeys(names, "player"))
        else:
            yield (across := _with_names_across(block, roles))
            # A player's points may happen to count up.
            counting = [at for at in _columns_with(roles, "numbers") if across[at] != "points"]
            if _columns_with(across, "points"):
                yield from (across | {at: "points"} for at in counting)
            if len(counting) > 1:
                yield across | dict.fromkeys(counting, "points")


def _of_our_export(block: Block) -> Columns:
    """There, anything may be the name of a player or a round."""
    roles = [role_of(title) or "note" for title in block.header.cells]
    columns = dict(enumerate(roles)) | dict.fromkeys(range(3, roles.index("rules")), "points")
    remarks = [at + 1 for at, pair in enumerate(pairwise(roles)) if pair == ("note", "note")]
    return columns | dict.fromkeys((at for at in remarks if columns[at] == "note"), "remarks")


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells[:_SAMPLE]) > len(cells[:_SAMPLE])


def _evident_role(block: Block, at: int, context: Context) -> str:
    role, cells, kind = role_of(block.header.cell(at)), block.columns[at], block.kinds[at]
    if part_of_date := _part_of_date(block, at, context):
        return part_of_date
    names_rules = context.rulebook.called
    if kind != "word":
        is_rules = role in ("rules", "type") and all(map(names_rules, cells[:_SAMPLE]))
        return "rules" if is_rules else "numbers"
    if role == "rules" or (role == "type" and any(map(names_rules, cells[:_SAMPLE]))):
        return "rules"
    if role != "player" and _mostly(cells, lambda cell: not is_number(cell) and names_rules(cell)):
        return "rules"
    is_numbered_player = not role and role_of(block.header.cell(at).rstrip(digits)) == "player"
    if role not in ("note", "place") and not is_numbered_player and _mostly(cells, round_key_of):
        return "round"
    if role in ("date", "year", "game", "round", "player", "note", "place", "definition"):
        return role
    return "ignored" if role == "figure" else "text"


def _part_of_date(block: Block, at: int, context: Context) -> str | None:
    title, cells = block.header.cell(at), block.columns[at]
    role, others = role_of(title), {role_of(each) for each in block.header.cells if each != title}
    is_first = not any(kind == "number" for kind in block.kinds[:at])
    # The labels of sums below the games may outnumber a short book's dates.
    plain = [
        cell for cell in cells[:_SAMPLE] if not (is_called_a_figure(cell) or says_unknown(cell))
    ]
    has_dates = block.kinds[at] == "date" or _mostly(plain, lambda cell: kind_of(cell) == "date")
    if not (role in ("date", "year", "month") or is_first or has_dates):
        return "day" if _is_day(block, at, context) else None
    if _mostly(cells, lambda cell: says_unknown(cell) or _is_a_year(cell)) and any(
        map(_is_a_year, cells[:_SAMPLE])
    ):
        return "year"
    has_year = "year" in others
    if role == "month" and _mostly(cells, lambda cell: _is_a_month(cell, as_number=has_year)):
        return "month"
    if has_dates:
        return "date"
    if role in ("date", "year") and _mostly(cells, lambda c: says_unknown(c) or _is_a_date(c)):
        return role
    if not is_name(title) or title.lower() in ("dag", "day", "kveld"):
        has_days = _mostly(cells, lambda cell: not is_number(cell) and date_in(cell))
        if has_days and role in (None, "date"):
            return "date"
    return "day" if _is_day(block, at, context) else None


def _is_a_year(cell: str) -> bool:
    found = date_in(cell)
    return bool(found and found.year and not (found.month or found.style))


def _is_a_month(cell: str, *, as_number: bool) -> bool:
    return cell.lower().rstrip(".") in MONTHS or (as_number and number_in(cell) in range(1, 13))


def _is_a_date(cell: str) -> bool:
    return bool(date_in(without_serial(cell)))


def _is_day(block: Block, at: int, context: Context) -> bool:
    """Dag is also a name, so it takes a month beside it, or in a title above Dato."""
    title, roles = block.header.cell(at), [*map(role_of, block.header.cells)]
    if not all(number_in(cell.rstrip(".")) in range(1, 32) for cell in block.columns[at][:_SAMPLE]):
        return False
    if "month" in roles and abs(roles.index("month") - at) == 1 and at < 3:
        return title.lower() in ("dag", "day") or role_of(title) == "date"
    titles = filter(None, (date_in(row.text) for row in block.titles))
    has_month = context.calendar.month or any(each.month and not each.day for each in titles)
    return bool(has_month) and role_of(title) == "date" and at == 0


def _columns_with(roles: Mapping[int, str], *wanted: str) -> list[int]:
    return [at for at in sorted(roles) if roles[at] in wanted]


def _columns_of_names(block: Block, roles: Columns, chosen_roles: Columns) -> list[list[int]]:
    """Each way that the names may stand. No columns means that they are in the header."""
    if _columns_with(chosen_roles, "player"):
        return [_columns_with(roles, "player")]
    numbers, titled = _columns_with(roles, "numbers", "points"), _columns_with(roles, "player")
    texts = _columns_with(roles, "text", "player")
    paired = [at for at in texts if at + 1 in numbers]
    after_scores = [at for at in texts if at - 1 in numbers]
    if len(paired) < len(after_scores) and len(texts) == len(numbers):
        paired = after_scores
    # The corner may say what the header is, rather than what stands under it.
    labels = [at for at in roles if block.kinds[at] == "word" and at not in chosen_roles]
    before = [at for at in labels if numbers and at < numbers[-1]]
    if not _mostly([block.header.cell(at) for at in numbers], round_key_of):
        before = [at for at in before if not _mostly(block.columns[at], round_key_of)]
    before.sort(key=lambda at: roles[at] not in ("player", "text"))
    if block.is_note:
        before = [at for at in before if at > REMARK_COLUMN]
        paired = [at for at in roles if at > REMARK_COLUMN and block.kinds[at] == "word"]
    ways = [[at] for at in dict.fromkeys(titled + before[:3])]
    if len(paired) > 1:
        ways.insert(0, paired)
    named = sum(is_name(block.header.cell(at)) for at in numbers)
    is_across = not titled and (
        2 * named > len(numbers) or not any(roles[way[0]] == "text" or named < 1 for way in ways)
    )
    if not block.header.cells and not any(roles[way[0]] != "round" for way in ways):
        is_across = True
    return [[], *ways] if is_across else [*ways, []]


def _with_names_across(block: Block, evident: Columns) -> Columns:
    roles, title = dict(evident), block.header.cell
    numbers = _columns_with(roles, "numbers", "points")
    for at in _columns_with(roles, "numbers"):
        is_leading = not any(each < at for each in _columns_with(roles, "points"))
        counts = len(numbers) > 2 and _is_numbering(block, at, is_leading=is_leading)
        roles[at] = _kind_of_numbering(block, at, roles) if counts else "points"
    points = _columns_with(roles, "points") or [0]
    for at in _columns_with(roles, "text", "player"):
        if points[0] < at < points[-1] and is_name(title(at)) and _has_digits(block.columns[at]):
            # Between two players stands a third, whatever else is written there.
            roles[at] = "points"
        else:
            roles[at] = "round" if at < points[0] and "round" not in roles.values() else "note"
    return roles


def _with_names_down(block: Block, evident: Columns) -> Iterator[Columns]:
    """Here no header is a name, so a column headed Spill numbers the games in any order."""
    roles, title = dict(evident), block.header.cell
    texts, numbers = _columns_with(roles, "text"), _columns_with(roles, "numbers")
    names = _columns_with(roles, "player")
    roles |= dict.fromkeys(texts, "note") | dict.fromkeys(numbers, "points")
    for at in numbers:
        role, is_leading = role_of(title(at)), at < names[0] < numbers[-1]
        if role in ("game", "round") and len(numbers) > 1:
            roles[at] = role
        elif (role == "number" or is_leading) and _is_numbering(block, at, is_leading=is_leading):
            roles[at] = "game" if _has_repeats(block, at) else "number"
    yield roles
    vacant = [role for role in ("game", "round") if not _columns_with(roles, role)]
    if "round" in vacant:
        yield from (roles | {at: "round"} for at in texts[:2])
    unknown = [at for at in numbers[:-1] if not role_of(title(at)) and not round_key_of(title(at))]
    if len(numbers) <= 3 and len(names) == 1:
        for count in range(1, len(unknown) + 1):
            for chosen in permutations(vacant, count):
                yield roles | dict(zip(unknown, chosen, strict=False))


def _has_digits(cells: Sequence[str]) -> bool:
    return any(character.isdigit() for cell in cells[:_SAMPLE] for character in cell)


def _values(block: Block, at: int) -> list[int]:
    found = (number_in(cell.strip(".#")) for cell in block.columns[at])
    return [value for value in found if value is not None]


def _has_repeats(block: Block, at: int) -> bool:
    """Whether several rows share a number, which may be written in the first of them only."""
    values = _values(block, at)
    rows = max(map(len, block.columns))
    return 2 * len(values) <= rows or any(a == b for a, b in pairwise(values))


def _is_numbering(block: Block, at: int, *, is_leading: bool) -> bool:
    """It counts up and may start again from 1, or it counts down. Words may stand among them."""
    values, title = _values(block, at), block.header.cell(at)
    if not values or min(values) < 0:
        return False
    # A player's totals may happen to count up, though hardly from 1 or far above any score.
    if is_name(title) and max(values) <= _HIGH_SCORE and (min(values) != 1 or max(values) < 3):
        return False
    steps = [b - a for a, b in pairwise(values) if b != a and b != 1]
    is_expected = is_leading and (not title or role_of(title) in _NUMBERING)
    if is_expected and len(steps) > 2 and (min(steps) > 0 or max(steps) < 0):
        return True
    if values == [*range(len(values), 0, -1)]:
        return is_expected or len(values) > 3
    if {*steps} - {1}:
        return False
    if values[0] == 1 and (is_expected or (steps and role_of(title) in _NUMBERING)):
        return True
    return len(steps) >= (2 if values[0] == 1 or is_expected else 3)


def _kind_of_numbering(block: Block, at: int, roles: Columns) -> str:
    """As a label, a number lets the deck tell whether the rows are rounds or games."""
    if _has_repeats(block, at) and role_of(block.header.cell(at)) != "round":
        return "game"
    has_labels = any(block.columns[each] for each in _columns_with(roles, "round"))
    return "number" if has_labels else "round"
