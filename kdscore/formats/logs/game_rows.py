"""Reads a sheet that has a row for each game, and refuses it if its layout is in doubt.

Date,Blue,Green,Winner
2026-03-06,44,43,Blue
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from kdscore.formats.logs import headings as words
from kdscore.formats.logs.cells import (
    BLANK_CELLS,
    Cells,
    Row,
    SamePointsError,
    Section,
    filled_columns,
    game_in,
    has_game_titles,
    holds_points,
    is_a_games_date,
    is_a_games_number,
    is_an_error,
    is_most,
    pair_in,
    stands_for_points,
    winners_in,
)
from kdscore.formats.logs.columns import Columns, columns_of, follows_from_the_others
from kdscore.formats.logs.play import LAYOUT, Log, Play, Seat
from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.season import Flaw
from kdscore.model.text import fold_case, quoted

OUR_HEADINGS = "Date", "Game", "Winner"  # the first headings that `season --sheet` writes
_FEWEST_UNKNOWN_WINNERS = 3

Filled = Mapping[int, Sequence[str]]
"""The cells that are not empty, by the index of their column."""


def read_section(section: Section, players: Collection[str], log: Log) -> list[Play]:
    """Return the plays of a section that has a row for each game. Dates are left as text.

    `players` holds any names that the user gave. Warnings, players' names and counts of other games
    are added to `log`. Raise `InputError`, without a place, if the layout is in doubt.
    """
    sums = _rows_of_sums(section)
    games = [row.cells for row in section.rows if row.line not in sums and _is_a_game(row, section)]
    columns = columns_of(section.headings, games, players)
    if games:
        _check_one_column_per_player(section, columns)
        filled = filled_columns(games)
        if not players:
            _check_columns_are_not_seats(section, columns, filled)
            _check_no_column_holds_results(section, columns, filled)
        _check_undated_rows_are_games(section, columns, filled, is_told=bool(players))
    plays = list(_plays(section, columns, sums, log))
    if games and not players:  # a user who names the players needs none of these warnings
        _check_the_players(section, columns, games, plays)
        if columns.ignored:
            log.flaws.append((Flaw.NOT_PLAYERS, section.listed(columns.ignored)))
        if columns.head_starts:
            log.flaws.append((Flaw.HEAD_STARTS, section.listed(columns.head_starts.values())))
    log.names.update(map(fold_case, columns.players.values()))
    return plays


def _has_points(cells: Cells) -> bool:
    """Return whether at least two cells of a row hold scores or spreadsheet error codes.

    This tells a row of points from a subheading.
    """
    return sum(map(stands_for_points, cells.values())) > 1


def _is_a_game(row: Row, section: Section) -> bool:
    """Return whether a row records a game: by its date, or by its scores if no column has dates."""
    if section.date is None:
        return _has_points(row.cells)
    return is_a_games_date(row.cells[section.date])


def _rows_of_sums(section: Section) -> set[int]:
    """Return the line numbers of the rows that are totals or averages, and not games.

    Such a row has no date, and either has a label such as Total or adds up the rows above it.

    >>> def lines(*rows):
    ...     rows = [Row(n, Cells.of(row.split(","))) for n, row in enumerate(rows, 2)]
    ...     return _rows_of_sums(Section(1, Cells.of(["Round", "Blue", "Pink"]), rows))
    >>> lines("1,5,6", "2,1,2", ",6,8", "Average,3,4"), lines("1,5,6", "2,1,2", "3,6,9")
    ({4, 5}, set())
    """
    lines = set()
    so_far: Counter[int] = Counter()
    games = 0
    for row in section.rows:
        cells = row.cells
        numbers = {n: int(cell) for n, cell in cells.items() if cell.isdecimal() and len(cell) < 10}
        label = cells.at(section.date) or cells[min(cells)]
        adds_up = games > 1 and len(numbers) > 1 and numbers.items() <= so_far.items()
        is_numbered = section.date is None and len(numbers) > 2 and numbers.get(0) == games + 1
        is_undated = not is_a_games_date(cells.at(section.date))
        if is_undated and (words.is_a_summary(label) or (adds_up and not is_numbered)):
            lines.add(row.line)
        elif numbers:
            so_far.update(numbers)
            games += 1
    return lines


def _check_one_column_per_player(section: Section, columns: Columns) -> None:
    """Raise `SamePointsError` if a player has two columns, as in `Blue Score, Blue Points`."""
    keys = Counter(map(fold_case, columns.players.values()))
    twice = [index for index, name in columns.players.items() if keys[fold_case(name)] > 1]
    if any(words.name_and_points(section.headings[index]) for index in twice):
        raise SamePointsError(section, twice)


def _check_columns_are_not_seats(section: Section, columns: Columns, filled: Filled) -> None:
    """Raise `InputError` if the columns of points belong to seats, with names in other columns.

    An example is a sheet headed `Player A, Player B, A Score, B Score`.
    """
    shaped = filter(None, map(words.name_and_points, section.headings.values()))
    labels = {*columns.players.values(), *(each.name for each in shaped)}
    keys = set(map(fold_case, labels))
    seats = []
    for index in columns.ignored:
        cells = filled[index]
        has_other_names = not holds_points(cells) and keys.isdisjoint(map(fold_case, cells))
        if has_other_names and words.is_a_seat(section.headings[index], labels):
            seats.append(index)
    if len(seats) > 1:
        message = tr(
            "The names are in the columns {columns}, so the columns of points are seats and not "
            "people. Give each person a column of points, or use the columns Date, Player and "
            "Score.",
            columns=section.listed(seats),
        )
        raise InputError(message)


def _check_no_column_holds_results(section: Section, columns: Columns, filled: Filled) -> None:
    """Raise `InputError` if a column taken for a player holds results such as `1-0` and `1-2`.

    A score may be a subtraction, so a column is refused only if some cell would come to below 0.
    """
    for index in columns.players:
        pairs = [pair_in(cell) for cell in filled.get(index, ())]
        if all(pairs) and any(first < second for first, second in filter(None, pairs)):
            reason = tr(
                "The column {column} holds results such as {text}, and not one player's points.",
                column=section.listed([index]),
                text=quoted(filled[index][0]),
            )
            raise InputError(f"{reason} {tr('Name the players with --players.')}")


def _check_undated_rows_are_games(
    section: Section, columns: Columns, filled: Filled, *, is_told: bool
) -> None:
    """Raise `InputError` if a sheet has no dates, and an ignored column does not number the games.

    Such a column suggests that the rows are not games, as on a score pad with a row for each
    terrain. `is_told` says that the user named the players.
    """
    if section.date is not None:
        return
    for index in columns.ignored:
        if not _holds_game_numbers(section.headings[index], filled[index], is_told=is_told):
            reason = tr(
                "This table has no Date column, and the column {column} is neither a player's "
                "points nor a game's number.",
                column=section.listed([index]),
            )
            raise InputError(f"{reason} {LAYOUT}")


def _holds_game_numbers(heading: str, cells: Sequence[str], *, is_told: bool = False) -> bool:
    """Return whether a column holds the games' numbers.

    Every cell must be a number. Also, the heading must be one such as Round or the cells must run
    1, 2, 3, unless `is_told` says that the user named the players.

    >>> _holds_game_numbers("Round", ["1", "2"]), _holds_game_numbers("", ["Wheat", "Forest"])
    (True, False)
    """
    is_called_so = words.numbers_the_games(heading) or words.is_only_a_number(heading)
    is_in_order = list(cells) == [str(number + 1) for number in range(len(cells))]
    return all(map(is_a_games_number, cells)) and (is_told or is_called_so or is_in_order)


def _check_the_players(
    section: Section, columns: Columns, games: Sequence[Cells], plays: Sequence[Play]
) -> None:
    """Raise `InputError` if the columns that were taken for players are probably not players.

    That is so if there are none, or just one beside ignored columns; if most winners are other
    people; or if the sheet seems to have a row for each player.
    """
    advice = tr("If the columns of points are others, name the players with --players.")
    if not columns.players or (len(columns.players) == 1 and columns.ignored):
        reasons = [LAYOUT]
        if columns.ignored:
            names = section.listed(columns.ignored)
            reasons = [tr("These columns are not one player's points: {columns}.", columns=names)]
            reasons += [advice, LAYOUT]
        raise InputError(" ".join(reasons))
    taken = tr(
        "These columns were taken for players: {columns}.",
        columns=section.listed(columns.players),
    )
    if _most_winners_are_not_players([play.winners for play in plays], columns.players.values()):
        reason = tr("But in most rows the winner is none of them.")
        raise InputError(f"{taken} {reason} {tr('Name the players with --players.')}")
    names_column = _column_of_other_names(section, columns, games)
    if names_column is not None:
        reason = tr(
            "But the sheet may have a row for each player, with the names under {column}. If so, "
            "head that column Player, and that of the points Score.",
            column=section.listed([names_column]),
        )
        raise InputError(f"{taken} {reason} {tr('If not, name the players with --players.')}")


def _most_winners_are_not_players(
    winners: Sequence[Sequence[str]], players: Collection[str]
) -> bool:
    """Return whether most rows that name winners, and at least three, name none of `players`.

    `winners` holds the names of the winners of each row.

    >>> check = _most_winners_are_not_players
    >>> check([["Blue"]] * 3, ["Mood"]), check([["Blue"]] * 2, ["Mood"])
    (True, False)
    """
    keys = set(map(fold_case, players))
    strangers = [keys.isdisjoint(map(fold_case, names)) for names in winners if names]
    return sum(strangers) >= _FEWEST_UNKNOWN_WINNERS and is_most(strangers)


def _column_of_other_names(
    section: Section, columns: Columns, games: Sequence[Cells]
) -> int | None:
    """Return the index of an ignored column that seems to say whose score each row holds.

    Such a column suggests that the sheet has a row for each player, not for each game. Return None
    if there is no such column.
    """
    filled = filled_columns(games)
    days = [list(rows) for _, rows in groupby(games, lambda cells: cells.at(section.date))]
    has_a_score = any(_is_a_score_of_its_own(n, section, columns, games) for n in columns.ignored)
    for index in columns.ignored:
        names = filled[index]
        if 2 * len(names) <= len(games) or any(map(_has_a_digit, names)):
            continue
        is_called_so = has_a_score or words.heads_names(section.headings[index])
        are_players = is_most(fold_case(name) in section.keys for name in names)
        take_turns = is_most(len({cells[index] for cells in rows}) > 1 for rows in days)
        if is_called_so and take_turns and not are_players:
            return index
    return None


def _has_a_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_a_score_of_its_own(
    index: int, section: Section, columns: Columns, games: Sequence[Cells]
) -> bool:
    """Return whether column `index` is headed Score or the like, and holds independent points.

    Points are not independent if they are worked out from the players' columns, as a sum is.
    """
    heading = section.headings[index]
    if not words.heads_scores(heading) or not holds_points([cells[index] for cells in games]):
        return False
    rows = [
        {n: c for n, c in cells.items() if n == index or n in columns.players} for cells in games
    ]
    return not follows_from_the_others(index, rows, len(rows))


def _plays(section: Section, columns: Columns, sums: set[int], log: Log) -> Iterator[Play]:
    """Yield a play for each row that has a game's date or scores, and count other games in `log`.

    `sums` holds the line numbers of the rows of totals. Those, and rows that lack a date or a known
    game, are yielded as incomplete plays.
    """

    def own(row: Row, key: str) -> str:
        """Return a row's cell in the "date", "game", "winner" or "notes" column, or ""."""
        return row.cells.at(columns.own.get(key))

    has_titles = has_game_titles(
        own(row, "game") for row in section.rows if _is_a_game(row, section)
    )
    is_ours = tuple(section.headings.values())[: len(OUR_HEADINGS)] == OUR_HEADINGS
    for row in section.rows:
        title = own(row, "game")
        game = game_in(title, has_titles=has_titles)
        is_a_game = _is_a_game(row, section) and row.line not in sums
        if is_a_game and title and not game and not is_an_error(title):
            log.other_games[title] += 1
        elif is_a_game or _has_points(row.cells):
            seats = list(_seats(row.cells, columns))
            winners = winners_in(own(row, "winner"), (seat.name for seat in seats))
            play = Play(row.line, own(row, "date"), None, game, seats, winners)
            yield play._replace(
                is_complete=bool(game) and is_a_game,
                notes=own(row, "notes"),
                is_a_sum=row.line in sums,
                may_be_all_zeros=is_ours and bool(winners),
            )


def _seats(cells: Cells, columns: Columns) -> Iterator[Seat]:
    """Yield the name, points and head start of each player whose cell in this row is filled."""
    for index, cell in cells.items():
        if index in columns.players and cell not in BLANK_CELLS:
            head_start = cells.at(columns.head_starts.get(index))
            yield Seat(
                columns.players[index], cell, "" if head_start in BLANK_CELLS else head_start
            )
