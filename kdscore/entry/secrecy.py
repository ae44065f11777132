"""Changes to whether the result is hidden until the children have counted."""

from kdscore.formats.contents import GameFile, Secrecy


def set_counting_first(contents: GameFile, is_on: bool) -> GameFile:
    """Switch "Count first" on, which hides the result, or off, which shows it."""
    return contents._replace(secrecy=Secrecy(counts_first=is_on, is_hidden=is_on))


def note_who_counted(contents: GameFile, name: str) -> GameFile:
    """Store that a player has counted, if the result is still hidden."""
    key = contents.player(name).key
    secrecy = contents.secrecy
    if not secrecy.is_hidden or key in secrecy.counted:
        return contents
    return contents._replace(secrecy=secrecy._replace(counted=(*secrecy.counted, key)))


def show_the_result(contents: GameFile) -> GameFile:
    """Stop hiding the result, and forget who has counted. "Count first" stays on."""
    secrecy = contents.secrecy
    if not secrecy.is_hidden:
        return contents
    return contents._replace(secrecy=secrecy._replace(is_hidden=False, counted=()))
