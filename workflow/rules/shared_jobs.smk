# For the jobs that systems share. The wildcard {job} is a hash of a job's options and inputs, and
# experiment/plan.py decides which jobs there are.

CONFIG = ["a file that the config names"]
READ = ["read_sides", "split"]
TOKENS = ["tokenize_text", "tokenize_splits", "join"]
TOKENIZED = [*TOKENS, "truecase"]
CLEANED = ["clean", "clean_aligned"]
TABLES = ["phrases", "binary_phrases"]
LANGUAGE_MODEL = ["lm", "binary_lm"]


def planned(name, made_by):
    """The files that the plan gives a job as its input `name`. `made_by` is checked, so it can be trusted."""

    def files(wildcards):
        job = PLAN.jobs[wildcards.job]
        for key in map(PLAN.maker_of, job.files(name)):
            maker = re.sub(r"_\d+", "", PLAN.jobs[key].rule) if key else CONFIG[0]
            assert maker in made_by, f"{job.rule} gets its {name} from {maker}, not from {made_by}"
        return job.inputs.get(name, [])

    return files


def job_options(wildcards):
    return as_arguments(PLAN.jobs[wildcards.job].options)


def job_words(wildcards, output):
    """Taking `output` hides this param from rerun checks: experiments that share a job describe it differently."""
    job = PLAN.jobs[wildcards.job]
    return {"name": job.name, "text": job.label, "systems": PLAN.served_by(wildcards.job)}


def job_step(command):
    return step(f"{command} {{params.options}}", label="{params.job[name]:q}")


def threads_for(rule_name, most=4):
    """Of several such jobs two run side by side, so that the serial parts of one leave no core idle."""
    cores = workflow.resource_settings.cores
    has_several = sum(job.rule == rule_name for job in PLAN.jobs.values()) > 1
    return max(1, min(most, cores // 2)) if has_several and cores and workflow.is_main_process else most


def tokenizer_versions(wildcards):
    return versions_of(PLAN.jobs[wildcards.job].options["tokenizer"])


def files_of(*roles):
    """The work files that the trained systems have in these roles."""
    return sorted({files[role] for files in PLAN.files.values() for role in roles if role in files})


def file_of_system(role):
    return lambda wildcards: PLAN.files[wildcards.system][role]


def traces_of_system(wildcards):
    parts = PLAN.parts_of(PLAN.files[wildcards.system]["translation"])
    return [str(Path(part).with_name("trace.jsonl.gz")) for part in parts]
