from dataclasses import replace

import pytest
from causes_lab import analyze, reworded, sentences

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.tables import read_folder
from mtdisparity.analysis.writing import write_analysis
from mtdisparity.io.documents import Documents
from mtdisparity.judgments.ratings import Rating, Span

REFERENCE = sentences(24)


@pytest.mark.parametrize("names", [("007", "1e3", "1.50", "0"), ("NA", "nan", "True", "None")])
def test_every_table_reads_back_names_that_look_like_numbers_or_gaps(tmp_path, names):
    outputs = {name: reworded(REFERENCE, 0.1 * place, place) for place, name in enumerate(names, 1)}
    outputs[names[0]][6] = ""
    ratings = [
        Rating(
            n, name, names[n % 2], penalty, "mqm", -1, spans=(Span(category=names[n % 2], weight=penalty),)
        )
        for place, name in enumerate(names)
        for n in range(1, 25)
        for penalty in [n * place % 5]
    ]
    made = analyze(outputs, [REFERENCE, reworded(REFERENCE, 0.3, 9)], ratings=ratings)
    documents = Documents([*names[:2]] * 12, [""] * 24)
    fresh = Analysis(replace(made.study, documents=documents, reference_names=names[:2]), made.options)
    write_analysis(fresh, tmp_path)
    stored, checked = read_folder(tmp_path, Analysis.text_columns()), 0
    for table in fresh.table_names:
        for column, values in getattr(fresh, table).items():
            if any(isinstance(value, str) and value in names for value in values):
                assert list(stored[table][column]) == list(values), (table, column)
                checked += 1
    assert checked >= 29
