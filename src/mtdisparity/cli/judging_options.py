"""Options that the judging commands share."""

from __future__ import annotations

import argparse
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mtdisparity.cli.options import non_negative_int, positive_int
from mtdisparity.errors import InputError

if TYPE_CHECKING:
    from mtdisparity.judging.planning import PlanOverrides
    from mtdisparity.judging.sample import Sample


def add_sample(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--results", type=Path, metavar="DIR", help="the folder that `compare --output` wrote")
    which.add_argument("--sample", type=Path, metavar="F", help="default: the sample.json under results/")
    parser.add_argument("--database", type=Path, metavar="F", help="default: the one that the sample names")


def add_plan(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the plan; each choice overrides the config, and is kept for next time")
    add = group.add_argument
    add("--votes", dest="budget", type=positive_int, metavar="N", help="the most answers to ask for (300)")
    add_design(group, votes_per_item="1")
    add("--stop-early", action=argparse.BooleanOptionalAction, help="stop as soon as it is settled (yes)")
    about = "draw from each document in turn, so that short ones weigh as much as long ones (yes)"
    add("--across-documents", action=argparse.BooleanOptionalAction, help=about)
    add_excluded(group)
    add("--included", action="append", default=[], metavar="NAME", help="let an excluded judge back in")


def add_design(parser: argparse._ActionsContainer, votes_per_item: str) -> None:
    add = parser.add_argument
    add("--systems", nargs="*", default=[], metavar="NAME", help="to judge against the baseline (all)")
    add("--judges", type=positive_int, metavar="N", help="how many get a link or a sheet (5)")
    add("--votes-per-item", type=positive_int, metavar="N", help=f"how many see each item ({votes_per_item})")
    add("--seed", type=non_negative_int, metavar="N", help="decides segments, order and sides (1)")
    add("--damaged-checks", type=non_negative_int, metavar="N", help="damaged outputs for each judge (0)")
    add("--repeated-checks", type=non_negative_int, metavar="N", help="repeated items for each judge (0)")
    add("--pass-rate", type=float, metavar="X", help="share of checks below which a judge is flagged (0.7)")
    add("--confidence", type=float, metavar="X", help="level of the stopping rule (the comparison's)")
    add("--instructions", metavar="TEXT", help="in place of the English ones")


def given_design(args: argparse.Namespace) -> dict[str, Any]:
    from mtdisparity.judging.sample import Design

    given = {field.name: getattr(args, field.name, None) for field in fields(Design)}
    return {name: value for name, value in given.items() if value is not None}


def sample_to_deal(args: argparse.Namespace, kind: str = "human") -> Sample:
    """The plan with the options of `add_plan`. It is not saved yet."""
    from mtdisparity.judging.planning import PlanOverrides

    overrides = PlanOverrides(given_design(args), args.systems, args.excluded, args.included)
    return _plan(args, overrides, kind).with_items()


def plans_in_use(args: argparse.Namespace, budget: int | None = None) -> dict[str, Sample]:
    """The plan of each kind of judge, for the commands that change none."""
    from mtdisparity.judging.planning import NO_OVERRIDES

    if budget and not args.results:
        raise InputError("a number of votes goes with --results DIR")
    plans = {kind: _plan(args, NO_OVERRIDES, kind) for kind in ("human", "model")}
    if args.results and not plans["human"].database.exists():
        message = "nothing has been judged for this folder; `judge` or `judge-export` starts that"
        raise InputError(message, args.results)
    if budget and all(budget != plan.design.budget for plan in plans.values()):
        message = f"the plan is not for {budget} votes; only `judge` and `judge-export` change it"
        raise InputError(message, args.results)
    return plans


def naming_options(args: argparse.Namespace) -> list[str]:
    """Those of `add_sample` that were given."""
    given = {name: getattr(args, name) for name in ("results", "sample", "database")}
    return [part for name, path in given.items() if path for part in (f"--{name}", str(path))]


def _plan(args: argparse.Namespace, overrides: PlanOverrides, kind: str) -> Sample:
    from mtdisparity.judging.planning import plan_for_folder, plan_for_sample
    from mtdisparity.judging.sample import read_sample

    if args.results and args.database:
        raise InputError("`compare` would not find the votes in another database; drop --database")
    if args.results:
        plan = plan_for_folder(args.results, overrides, kind)
    else:
        plan = plan_for_sample(read_sample(args.sample, args.database), overrides, kind)
    return replace(plan, options=naming_options(args), judge_kind=kind)


def add_kind(parser: argparse.ArgumentParser, default: str | None) -> None:
    about = "who fills in the sheets; a model's votes are never shown as HUMAN"
    parser.add_argument(
        "--kind", choices=["human", "model"], default=default, help=f"{about} ({default or 'as exported'})"
    )


def add_excluded(parser: argparse._ActionsContainer) -> None:
    about = "a judge whose votes count for nothing"
    parser.add_argument("--excluded", action="append", default=[], metavar="NAME", help=about)
