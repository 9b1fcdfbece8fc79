# What the manual of release 0.3 showed. Nothing here may go without an upgrade step in CHANGELOG.md.
commands:
  align:
    --memory: {}
    --output: {required: true}
    --source: {required: true}
    --target: {required: true}
    --threads: {}
  binarize:
    --ini: {required: true}
    --output: {required: true}
    --quantize:
      choices: [1, 2, 3, 4, 5, 6, 7, 8]
    --threads: {}
  compare:
    --baseline: {nargs: +}
    --confidence: {}
    --documents: {}
    --domains: {}
    --draws: {}
    --encoding: {}
    --extra-systems: {nargs: +}
    --fail-if-worse: {nargs: '?'}
    --field: {}
    --hypothesis: {required: true, nargs: +}
    --json: {nargs: 0}
    --judgments: {nargs: +}
    --language: {}
    --lowercase: {nargs: 0}
    --markdown: {nargs: 0}
    --metrics: {nargs: +}
    --output: {}
    --reference: {nargs: +}
    --seed: {}
    --segmenter: {nargs: +}
    --sets: {nargs: +}
    --smoothing:
      choices: [add-k, exp, floor, none]
    --source: {}
    --tuned-on: {nargs: +}
  compile: {}
  corpus:
    --columns: {nargs: +}
    --encoding: {nargs: +}
    --field: {nargs: +}
    --format:
      required: true
      choices: [delimited, gettext, lines, segments, tmx]
    --input: {required: true, nargs: +}
    --msgid-language: {}
    --output: {required: true, nargs: +}
    --quoting:
      choices: [auto, csv, none]
    --separator: {}
    --skip-lines: {}
    --source-language: {}
    --target-language: {}
    --unique: {nargs: 0}
  decode:
    --distortion-limit: {}
    --ini: {required: true}
    --input: {}
    --nbest: {}
    --nbest-file: {}
    --output: {}
    --report-segmentation: {nargs: 0}
    --stack-size: {}
    --threads: {}
    --trace: {}
    -t: {nargs: 0}
  detokenize:
    --input: {}
    --language: {}
    --output: {}
    --recase: {nargs: 0}
    --tokenizer: {}
  export:
    --configfile: {}
    --output: {required: true}
    --system: {required: true}
    --threads: {}
  human:
    --confidence: {}
    --draws: {}
    --encoding: {}
    --json: {nargs: 0}
    --margin: {}
    --output: {}
    --planned: {}
    --repeats:
      choices: [first, keep, last, refuse]
    --sample-fraction: {}
    --seed: {}
    --segments: {nargs: 0}
    --votes: {required: true}
  ini:
    --distortion-limit: {}
    --lm: {required: true}
    --output: {required: true}
    --phrase-table: {required: true}
    --reordering-table: {}
    --stack-size: {}
    --table-limit: {}
    --weights: {}
  init:
    '#1': {nargs: '?'}
  judge:
    --across-documents: {nargs: 0}
    --confidence: {}
    --damaged-checks: {}
    --database: {}
    --excluded: {}
    --host: {}
    --included: {}
    --instructions: {}
    --judges: {}
    --no-across-documents: {nargs: 0}
    --no-stop-early: {nargs: 0}
    --pass-rate: {}
    --port: {}
    --repeated-checks: {}
    --results: {}
    --sample: {}
    --seed: {}
    --stop-early: {nargs: 0}
    --systems: {nargs: '*'}
    --votes: {}
    --votes-per-item: {}
  judge-export:
    --across-documents: {nargs: 0}
    --confidence: {}
    --damaged-checks: {}
    --database: {}
    --excluded: {}
    --format:
      choices: [csv, xlsx]
    --included: {}
    --instructions: {}
    --judges: {}
    --kind:
      choices: [human, model]
    --no-across-documents: {nargs: 0}
    --no-stop-early: {nargs: 0}
    --output: {required: true}
    --pass-rate: {}
    --repeated-checks: {}
    --results: {}
    --sample: {}
    --seed: {}
    --stop-early: {nargs: 0}
    --systems: {nargs: '*'}
    --votes: {}
    --votes-per-item: {}
  judge-import:
    '#1': {required: true, nargs: '*'}
    --another-person: {nargs: 0}
    --answer-column: {}
    --database: {}
    --encoding: {}
    --item-column: {}
    --judge: {}
    --judge-column: {}
    --kind:
      choices: [human, model]
    --replace: {nargs: 0}
    --results: {}
    --sample: {}
    --undo: {}
    --votes: {}
  judge-votes:
    --current-only: {nargs: 0}
    --database: {}
    --excluded: {}
    --judges: {}
    --output: {required: true}
    --results: {}
    --sample: {}
    --votes: {}
  lm:
    --arpa: {}
    --memory: {}
    --order: {}
    --output: {}
    --quantize:
      choices: [1, 2, 3, 4, 5, 6, 7, 8]
    --text: {required: true, nargs: +}
    --threads: {}
  normalize:
    --encoding: {}
    --input: {}
    --output: {}
    --same-length-as: {}
    --skip-lines: {}
  overlap:
    --devtest: {nargs: 2}
    --output: {required: true}
    --reference: {required: true, nargs: +}
    --segmenter: {required: true}
    --source: {required: true}
    --system: {nargs: +}
    --train: {required: true, nargs: 2}
  phrases:
    --alignment: {required: true}
    --max-phrase-length: {}
    --memory: {}
    --output: {}
    --phrase-table: {}
    --reordering-table: {}
    --source: {required: true}
    --target: {required: true}
    --threads: {}
  run:
    '#1': {required: true, nargs: '...'}
  score:
    --encoding: {}
    --field: {}
    --hypothesis: {required: true}
    --json: {nargs: 0}
    --language: {}
    --lowercase: {nargs: 0}
    --metrics: {nargs: +}
    --output: {}
    --reference: {nargs: +}
    --segmenter: {nargs: +}
    --segments: {}
    --smoothing:
      choices: [add-k, exp, floor, none]
    --source: {}
  split:
    --dev: {}
    --devtest: {}
    --max-words: {}
    --min-words: {}
    --output: {required: true}
    --seed: {}
    --source: {required: true}
    --target: {required: true}
    --test: {}
  tokenize:
    --encoding: {}
    --input: {nargs: +}
    --language: {}
    --no-escape: {nargs: 0}
    --output: {nargs: +}
    --reversible: {nargs: 0}
    --threads: {}
    --time-limit: {}
    --tokenizer: {}
  train-truecaser:
    --input: {required: true, nargs: +}
    --language: {}
    --model: {required: true}
  translate:
    --allow-command: {nargs: 0}
    --configfile: {}
    --encoding: {}
    --input: {}
    --output: {}
    --system: {required: true}
    --threads: {}
    --trace: {}
  truecase:
    --input: {}
    --language: {}
    --model: {required: true}
    --output: {}
  tune:
    --distortion-limit: {}
    --ini: {required: true}
    --log: {}
    --max-iterations: {}
    --metric:
      choices: [bleu, chrf, ribes]
    --nbest: {}
    --output: {required: true}
    --reference: {required: true, nargs: +}
    --restarts: {}
    --seed: {required: true}
    --source: {required: true}
    --stack-size: {}
    --threads: {}
    --tuner:
      choices: [mert, mira]
config:
  format_version: null
  name: null
  title: null
  extends: null
  source_language: null
  target_language: null
  segmenters: null
  metrics: null
  lowercase: null
  segment_bleu_smoothing: [none, exp, floor, add-k]
  baseline: null
  data: null
  data.folder: null
  data.downloads: null
  data.downloads.url: null
  data.downloads.files: null
  corpus: null
  corpus.format: [lines, delimited, tmx, gettext]
  corpus.files: null
  corpus.wheels: null
  corpus.split: null
  corpus.split.dev: null
  corpus.split.devtest: null
  corpus.split.test: null
  corpus.split.seed: null
  corpus.split.min_words: null
  corpus.split.max_words: null
  corpus.train: null
  corpus.dev: null
  corpus.devtest: null
  corpus.test: null
  corpus.separator: null
  corpus.columns: null
  corpus.quoting: [auto, csv, none]
  corpus.skip_lines: null
  corpus.encoding: null
  corpus.msgid_language: null
  corpus.unique: null
  test: null
  test.source: null
  test.references: null
  test.field: null
  test.source_field: null
  test.reference_field: null
  test.documents: null
  test.domains: null
  test.skip_lines: null
  test.encoding: null
  sets: null
  outputs: null
  models: null
  models.max_sentence_length: null
  models.source_tokenizer: null
  models.target_tokenizer: null
  models.lm_order: null
  models.distortion_limit: null
  models.quantize_lm: null
  models.devtest_in_lm: null
  models.binarize_phrase_table: null
  models.tuner: &id001 [mert, mira]
  models.tuning_metric: &id002 [bleu, ribes, chrf]
  models.mert_runs: null
  models.seed: null
  models.weights: null
  models.tuning_stack_size: null
  models.stack_size: null
  models.table_limit: null
  models.mert_nbest: null
  models.mert_restarts: null
  models.mert_iterations: null
  models.truecase: null
  models.max_length_ratio: null
  models.max_phrase_length: null
  models.alignment: null
  models.extra_lm_text: null
  models.test_in_lm: null
  models.binarize_lm: null
  models.always_binarize: null
  models.quantization_bits: null
  systems: null
  systems.name: null
  systems.label: null
  systems.model: null
  systems.output: null
  systems.field: null
  systems.tuned_on: null
  systems.published: null
  systems.max_sentence_length: null
  systems.source_tokenizer: null
  systems.target_tokenizer: null
  systems.lm_order: null
  systems.distortion_limit: null
  systems.quantize_lm: null
  systems.devtest_in_lm: null
  systems.binarize_phrase_table: null
  systems.tuner: *id001
  systems.tuning_metric: *id002
  systems.mert_runs: null
  systems.seed: null
  systems.weights: null
  systems.tuning_stack_size: null
  systems.stack_size: null
  systems.table_limit: null
  systems.mert_nbest: null
  systems.mert_restarts: null
  systems.mert_iterations: null
  systems.truecase: null
  systems.max_length_ratio: null
  systems.max_phrase_length: null
  systems.alignment: null
  systems.extra_lm_text: null
  systems.test_in_lm: null
  systems.binarize_lm: null
  systems.always_binarize: null
  systems.quantization_bits: null
  sweep: null
  sweep.from: null
  sweep.to: null
  sweep.vary: null
  sweep.cumulative: null
  sweep.seeds: null
  training_memory_mb: null
  shards: null
  shards.tokenize: null
  shards.decode: null
  human: null
  human.margin: null
  human.repeats: [last, first, keep, refuse]
  human.exclude_judges: null
  human.draws: null
  human.sample_fraction: null
  human.confidence: null
  human.seed: null
  analysis: null
  analysis.metrics: null
  analysis.metrics.name: null
  analysis.metrics.path: null
  analysis.metrics.column: null
  analysis.metrics.lower_is_better: null
  analysis.other_baselines: null
  analysis.draws: null
  analysis.correction: [holm, benjamini-hochberg]
  analysis.gain_bands: null
  analysis.large_difference: null
  analysis.small_edit: null
  analysis.rescore_costly: null
  analysis.min_systems: null
  judging: null
  judging.systems: null
  judging.baseline: null
  judging.segments: null
  judging.judges: null
  judging.votes_per_item: null
  judging.extra_vote_every: null
  judging.across_documents: null
  judging.stop_early: null
  judging.seed: null
  judging.damaged_checks: null
  judging.repeated_checks: null
  judging.pass_rate: null
  judging.instructions: null
  judging.database: null
  judgments: null
  judgments.path: null
  judgments.format: [votes, wide, wmt-ranking, appraise, mqm, ratings]
  judgments.judge_kind: [human, model]
  judgments.encoding: null
  judgments.segment_offset: null
  judgments.aliases: null
  judgments.extra_systems: null
  judgments.system: null
  judgments.baseline: null
  judgments.judges: null
  judgments.languages: null
  judgments.columns: null
  judgments.protocol: null
  judgments.lower_is_better: null
  judgments.standardize: null
  judgments.weights: null
  judgments.tie_band: null
  judgments.documents: null
  campaign: null
  campaign.format: [mqm, mt-metrics-eval, table]
  campaign.path: null
  campaign.reference: null
  campaign.other_references: null
  campaign.systems: null
  campaign.exclude_systems: null
  campaign.columns: null
  campaign.paragraphs: null
  campaign.only_judged: null
  campaign.protocol: null
  campaign.lower_is_better: null
  campaign.weights: null
  campaign.encoding: null
  campaign.pair: null
  campaign.judgments: null
  campaign.metrics: null
api:
  aggregate_votes:
    votes: [POSITIONAL_OR_KEYWORD]
    by_segment: [KEYWORD_ONLY, false]
    margin: [KEYWORD_ONLY, 1]
    repeats: [KEYWORD_ONLY, last]
    draws: [KEYWORD_ONLY, 1000]
    sample_fraction: [KEYWORD_ONLY, 1.0]
    confidence: [KEYWORD_ONLY, 0.95]
    seed: [KEYWORD_ONLY, 1]
  compare:
    outputs: [POSITIONAL_OR_KEYWORD]
    references: [VAR_POSITIONAL]
    source: [KEYWORD_ONLY, null]
    language: [KEYWORD_ONLY, null]
    segmenter: [KEYWORD_ONLY, null]
    metrics: [KEYWORD_ONLY]
    judgments: [KEYWORD_ONLY, null]
    documents: [KEYWORD_ONLY, null]
    lowercase: [KEYWORD_ONLY, false]
    smoothing: [KEYWORD_ONLY, none]
    field: [KEYWORD_ONLY, null]
    encoding: [KEYWORD_ONLY, utf-8]
    draws: [KEYWORD_ONLY]
    seed: [KEYWORD_ONLY, 1]
    domains: [KEYWORD_ONLY, null]
    sets: [KEYWORD_ONLY, null]
    baseline: [KEYWORD_ONLY, null]
    confidence: [KEYWORD_ONLY, 0.95]
    tuned_on: [KEYWORD_ONLY, null]
    results: [KEYWORD_ONLY, null]
  read_analysis:
    results: [POSITIONAL_OR_KEYWORD, results]
  read_votes:
    path: [POSITIONAL_OR_KEYWORD]
    encoding: [KEYWORD_ONLY, utf-8]
  score_segments:
    outputs: [POSITIONAL_OR_KEYWORD]
    references: [VAR_POSITIONAL]
    segmenter: [KEYWORD_ONLY, null]
    smoothing: [KEYWORD_ONLY, none]
    options: [VAR_KEYWORD]
  score_systems:
    outputs: [POSITIONAL_OR_KEYWORD]
    references: [VAR_POSITIONAL]
    segmenter: [KEYWORD_ONLY, null]
    options: [VAR_KEYWORD]
frames:
  score_systems: [system, bleu, ribes, chrf, bleu_signature, ribes_signature, chrf_signature]
  score_segments: [system, segment, bleu, ribes, chrf]
  read_votes: [segment, system, baseline, judge, vote, text_hash, judge_kind]
  aggregate_votes: [system, baseline, judge_kind, human, low, high, p_bootstrap, p_sign, segments, wins, losses,
    ties, identical, votes_won, votes_lost, votes_tied, judges, kappa, kappa_segments, settled, more_segments]
  aggregate_votes by segment: [judge_kind, system, baseline, segment, votes_won, votes_lost, votes_tied, human,
    outcome, identical]
  compare scores: [system, bleu, ribes, chrf]
  compare gains: [metric, system, baseline, segments, gain, low, high, p, p_adjusted]
