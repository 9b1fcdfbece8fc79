from evaluation_lab import HEADER, LABELS, Lab, votes
from matplotlib.text import Text

from mtdisparity.report.figures import bubbles, systems, tuning
from mtdisparity.report.figures.gallery import drawing_figures, plans
from mtdisparity.report.results import Results, where


def loaded(lab):
    return Results(lab.analysis)


def words(plot):
    return " ".join(" ".join(text.get_text().split()) for text in plot.figure.findobj(Text))


def test_every_figure_is_a_pdf_and_a_png_with_a_caption(judged):
    names = [line.split("\t")[0] for line in judged.read("figures/captions.tsv").splitlines()[1:]]
    assert {"gains", "gain-bands", "tags", "systems-bleu", "bubbles-gamed", "bubbles-poor"} <= set(names)
    for name in names:
        assert (judged.folder / f"figures/{name}.png").read_bytes().startswith(b"\x89PNG")
        pdf = (judged.folder / f"figures/{name}.pdf").read_bytes()
        assert pdf.startswith(b"%PDF")
        assert b"/Type3" not in pdf


def test_the_bubble_plots_show_the_tidy_tables_cells(judged):
    plot = bubbles.bubbles_plot(loaded(judged), "human", "gamed")
    for axes, outcome in zip(plot.figure.axes, (1, -1), strict=True):
        cells = where(judged.table("bubbles"), system="gamed", outcome=outcome)[["delta_bleu", "delta_ribes"]]
        assert sorted(axes.collections[0].get_offsets().tolist()) == sorted(cells.to_numpy().tolist())
    assert "Negative HUMAN: 24 segments" in words(plot)


def test_many_metrics_and_both_kinds_of_votes_fit_in_the_gains_plot(tmp_path):
    lab = Lab(tmp_path, ["base", "gamed"])
    votes = lab.file("v.csv", f"{HEADER},judge_kind", "1,gamed,base,j,1,human", "1,gamed,base,p,-1,model")
    scores = lab.file("s.csv", "segment,system,score", "1,base,0.5", "1,gamed,0.7")
    lab.analyze({"path": votes}, metrics=[{"name": name, "path": scores} for name in ("COMET", "BLEURT")])
    figure = systems.gains_plot(loaded(lab)).figure
    figure.draw_without_rendering()
    boxes = [axes.xaxis.label.get_window_extent() for axes in figure.axes if axes.get_visible()]
    assert len(boxes) == 7
    assert all(box.x1 <= figure.bbox.x1 and box.count_overlaps(boxes) == 1 for box in boxes)


def test_the_tuning_curve_is_the_log_with_the_kept_iteration_marked(model_labelled):
    curve, kept = tuning.tuning_plot(loaded(model_labelled)).figure.axes[0].lines
    assert curve.get_xydata().tolist() == [[1, 40], [2, 52], [3, 51]]
    assert kept.get_xydata().tolist() == [[2, 52]]


def test_a_figure_of_a_models_votes_says_so_and_never_human(model_labelled):
    results = loaded(model_labelled)
    plots = [plot for plan in plans(results) if plan.kinds and (plot := plan.draw(results))]
    assert len(plots) == 4
    for plot in plots:
        assert "model-labelled" in words(plot)
        assert "HUMAN" not in words(plot) + plot.title + plot.caption
    assert model_labelled.read("figures/captions.tsv").count("not agreement between people") == 4


def test_figures_have_the_same_bytes_from_any_number_of_processes(model_labelled):
    for name, processes in (("one", 1), ("two", 2)):
        with drawing_figures(loaded(model_labelled), model_labelled.folder / name, processes) as pictures:
            assert list(pictures)
    first, second = (
        {path.name: path.read_bytes() for path in (model_labelled.folder / name).iterdir()}
        for name in ("one", "two")
    )
    assert first == second


def test_labels_of_sixty_characters_stay_whole(tmp_path):
    lab = Lab(tmp_path)
    labels = {name: f"{'checkpoint-' * 5}{name:_>5}" for name in LABELS}
    for name, label in labels.items():
        lab.describe(name, label=label)
    results = loaded(lab.analyze({"path": lab.file("votes.csv", HEADER, *votes())}))
    for plot in (systems.gains_plot(results), systems.correlation_plot(results, "human", "bleu")):
        assert all(label in words(plot).replace(" ", "") for label in labels.values())
