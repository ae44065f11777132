"""The answers that a game's file holds. Taking one back brings its question back."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from kdscore.editions.kingdomino import ANY_DOMINOES
from kdscore.entry.answers import give_award, name_winners, take_back_guess, take_off
from kdscore.entry.rules import set_options
from kdscore.formats.contents import GameFile
from kdscore.language import tr, tr_count
from kdscore.messages.misplays import dominoes_in, ruling
from kdscore.messages.terms import listed, rows_of


class GivenAnswer(NamedTuple):
    label: str
    take_back: Callable[[GameFile], GameFile]


def answers_given(contents: GameFile, *, with_winners: bool = True) -> Iterator[GivenAnswer]:
    """Yield each ruling, claim and guess that a game holds, with the change that takes it back."""
    options = contents.options
    winners = contents.winners
    if winners and with_winners:
        label = tr_count(
            "The table named {players} as the winner.",
            "The table named {players} as the winners.",
            len(winners),
            players=listed(winners),
        )
        yield GivenAnswer(label, partial(name_winners, names=()))
    if options.misplays:
        unruled = options._replace(misplays=None)
        yield GivenAnswer(ruling(options.misplays), partial(set_options, options=unruled))
    if smaller := [each for each in contents.players if each.taken_off]:
        dominoes = listed(dominoes_in(each.name, each.taken_off) for each in smaller)
        label = tr("The table took off {dominoes}.", dominoes=dominoes)
        yield GivenAnswer(label, partial(take_off, cells={each.name: () for each in smaller}))
    if ANY_DOMINOES.name in options.variants:
        label = tr("The table played with other dominoes.")
        yield GivenAnswer(label, partial(set_options, options=options.without(ANY_DOMINOES.name)))
    if options.frame:
        label = tr("The table played {size}×{size}.", size=options.frame)
        yield GivenAnswer(label, partial(set_options, options=options._replace(frame=None)))
    for player in contents.players:
        for award in contents.rules.awards:
            if award.name in player.claims:
                label = tr("{player} has {award}", player=player.name, award=tr(award.title))
                yield GivenAnswer(label, partial(give_award, award=award.name, name=None))
        for index, was in enumerate(player.reading.guessed):
            label = tr(
                "A guess was taken in {player}'s {rows}.", player=player.name, rows=rows_of(was)
            )
            yield GivenAnswer(label, partial(take_back_guess, name=player.name, index=index))
