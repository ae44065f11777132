"""A minimal typer program that loads a game file and prints one rich table."""

from pathlib import Path

import typer
import yaml
from rich.console import Console
from rich.table import Table


def main(file: str):
    table = Table("Player", "Kingdom")
    for name, kingdom in yaml.safe_load(Path(file).read_text())["players"].items():
        table.add_row(name, kingdom)
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
