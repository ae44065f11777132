"""A minimal typer program that loads a game file and prints one rich table."""

from pathlib import Path

import typer
import yaml
from charset_normalizer import from_bytes
from rich.console import Console
from rich.table import Table


def main(file: str):
    table = Table("Player", "Kingdom")
    text = str(from_bytes(Path(file).read_bytes()).best())
    for name, kingdom in yaml.safe_load(text)["players"].items():
        table.add_row(name, kingdom)
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
