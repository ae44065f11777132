"""A minimal typer program that loads a game file and prints one rich table."""

from pathlib import Path

import chardet
import typer
import yaml
from rich.console import Console
from rich.table import Table

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def main(file: str):
    table = Table("Player", "Kingdom")
    data = Path(file).read_bytes()
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))
    text = data.decode(found["encoding"])
    for name, kingdom in yaml.safe_load(text)["players"].items():
        table.add_row(name, kingdom)
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
