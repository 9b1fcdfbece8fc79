# What happens before the first job.

from mtdisparity.cli import run_command
from mtdisparity.human.importers import require_known_systems
from mtdisparity.runtime.compiling import compile_in_background


def jobs_due(*names):
    """A parent workflow may have given the rules' names a prefix."""
    return [job for job in workflow.dag.needrun_jobs() if job.rule.name.endswith(names)]


def fetch_judgments():
    """Ahead of their own jobs, which then find them in place."""
    for job in jobs_due("download"):
        path = str(job.output[0])
        if path in JUDGMENT_FILES:
            if run_command(["download", *EXPERIMENT.inputs.downloads[path], "--output", path]):
                sys.exit(1)
            workflow.dag.reason(job).missing_output.clear()  # Or Snakemake warns of an unexpected file.


def require_data_and_programs():
    """Say what is missing now, not an hour into the run. A dry run needs none of it."""
    EXPERIMENT.inputs.require_folder()
    if jobs_due("collect_votes") and jobs_due("score_output", "score_with_metric"):
        fetch_judgments()
        require_known_systems(GIVEN_JUDGMENTS, SYSTEMS, EXPERIMENT.baseline)
    # Jobs with an environment of their own may have programs that this process lacks.
    if workflow.deployment_settings.deployment_method:
        return
    for job in jobs_due("tokenize_text", "tokenize_splits"):
        registry.require_tokenizer(PLAN.jobs[job.wildcards.job].options["tokenizer"])
    if jobs_due("score_output", "score_campaign"):
        for segmenter in EXPERIMENT.config["segmenters"]:
            registry.require_segmenter(segmenter)
    due = [job.wildcards.metric for job in jobs_due("score_with_metric")]
    for name in METRIC if jobs_due("score_campaign") else due:
        METRIC[name].require_installed()


onstart:
    with refusing_bad_input():
        require_data_and_programs()
    # The default limit of 100 jobs a second is for clusters. Its timers keep a local run busy, and alive.
    limiter = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limiter and limiter.max_jobs >= 100:
        workflow.scheduler.job_rate_limiter = None
    # The jobs before training leave a core idle; on one core, or on a cluster, there is none to use.
    if workflow.local_exec and workflow.cores > 1 and jobs_due("phrases") and jobs_due("decode"):
        compile_in_background()
