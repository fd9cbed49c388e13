"""Lets `python -m service.cli` stand for `questlog`."""

from service.cli import main

main(prog_name="questlog")
