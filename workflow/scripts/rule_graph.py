"""Draws the default experiment's rules, as Snakemake connects them, into the SVG or PNG file given."""

import re
import subprocess
import sys
import tempfile

from mtdisparity.shipped import shipped_path

LEFT_OUT = {"all", "link_systems"}
COLORS = {
    "#eeeeee": ("texts", "tokenizing"),
    "#dbe9f6": ("training", "translating"),
    "#dff0d8": ("evaluating",),
}
STYLE = """
graph [ranksep=0.22, nodesep=0.25, bgcolor=white];
node [shape=box, style="rounded,filled", color="#888888", fontname=Helvetica, fontsize=11, height=0.28];
edge [color="#666666", arrowsize=0.6];
"""


def rule_graph() -> set[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "mtdisparity", "run", "--rulegraph"]
        text = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', text))
    return {(names[first], names[second]) for first, second in re.findall(r"(\d+) -> (\d+)", text)}


def color_of(rule: str) -> str:
    """The color of the file that defines it. A rule that is named in a loop reads texts."""
    for color, files in COLORS.items():
        texts = (shipped_path(f"workflow/rules/{file}.smk").read_text() for file in files)
        if any(re.search(rf'rule {rule}:|else "{rule}"', text) for text in texts):
            return color
    return next(iter(COLORS))


def draw(path: str) -> None:
    edges = sorted(edge for edge in rule_graph() if LEFT_OUT.isdisjoint(edge))
    nodes = [f'{rule} [fillcolor="{color_of(rule)}"];' for rule in sorted(set().union(*edges))]
    graph = "\n".join(["digraph workflow {", STYLE, *nodes, *(f"{a} -> {b};" for a, b in edges), "}"])
    # tred drops each arrow that a longer path implies.
    reduced = subprocess.run(["tred"], input=graph, stdout=subprocess.PIPE, text=True, check=True).stdout
    subprocess.run(["dot", f"-T{path.rpartition('.')[2]}", "-o", path], input=reduced, text=True, check=True)


if __name__ == "__main__":
    draw(sys.argv[1])
