"""The answers that a game's file holds. Taking one back brings its question back."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from kdscore.editions.kingdomino import ANY_DOMINOES
from kdscore.entry.entry import Entry
from kdscore.formats.contents import RuleOptions
from kdscore.language import tr, tr_count
from kdscore.messages.misplays import dominoes_in, ruling
from kdscore.messages.terms import listed, rows_of


class Given(NamedTuple):
    label: str
    take_back: Callable[[], None]


def answers_given(entry: Entry, *, with_winners: bool = True) -> Iterator[Given]:
    options = entry.options
    winners = entry.contents.winners

    def setting(changed: RuleOptions) -> Callable[[], None]:
        return partial(entry.set_options, changed)

    if winners and with_winners:
        label = tr_count(
            "The table named {players} as the winner.",
            "The table named {players} as the winners.",
            len(winners),
            players=listed(winners),
        )
        yield Given(label, partial(entry.name_winners, ()))
    if options.misplays:
        yield Given(ruling(options.misplays), setting(options._replace(misplays=None)))
    if smaller := [each for each in entry.players if each.taken_off]:
        dominoes = listed(dominoes_in(each.name, each.taken_off) for each in smaller)
        label = tr("The table took off {dominoes}.", dominoes=dominoes)
        yield Given(label, partial(entry.take_off, {each.name: () for each in smaller}))
    if ANY_DOMINOES.name in options.variants:
        label = tr("The table played with other dominoes.")
        yield Given(label, setting(options.without(ANY_DOMINOES.name)))
    if options.frame:
        label = tr("The table played {size}×{size}.", size=options.frame)
        yield Given(label, setting(options._replace(frame=None)))
    for player in entry.players:
        for award in entry.rules.awards:
            if award.name in player.claims:
                label = tr("{player} has {award}", player=player.name, award=tr(award.title))
                yield Given(label, partial(entry.give_award, award.name, None))
        for index, was in enumerate(player.reading.guessed):
            label = tr(
                "A guess was taken in {player}'s {rows}.", player=player.name, rows=rows_of(was)
            )
            yield Given(label, partial(entry.take_back_guess, player.name, index))
