"""The layout of a command's help."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand

OPTIONS = "Options"
RULES = "Rules"
OTHER_GAMES = "Other games"


class GroupedHelp(TyperCommand):
    """A command whose help lists its options under headings.

    An option names its heading as `rich_help_panel`, which typer itself uses only for rich's help.
    """

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write each heading that has any options, and those options below it."""
        records = defaultdict(list)
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                records[getattr(parameter, "rich_help_panel", None) or OPTIONS].append(record)
        for heading in OPTIONS, RULES, OTHER_GAMES:
            if records[heading]:
                with formatter.section(heading):
                    formatter.write_dl(records[heading])
