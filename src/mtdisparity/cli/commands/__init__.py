"""One module a subcommand, with `add_arguments(parser)` and `run(args)`; `a_b.py` is `mtdisparity a-b`.

The first line of its docstring is its help. Heavy imports go inside `run`, so that `--help` stays quick.
"""
