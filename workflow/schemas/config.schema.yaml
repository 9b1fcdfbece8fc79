# evaluation.schema.yaml and judging.schema.yaml add their top-level keys to these.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
required: [source_language, target_language]
properties:
  format_version:
    description: The version of this config format. A newer one is refused.
    const: 1
    default: 1
  name:
    description: >-
      Results go to `results/<name>/`. The default is the config file's name without its ending;
      `config/config.yaml` alone writes to `results/` itself.
    $ref: "#/$defs/name"
  title:
    description: The heading of the table and the report. The default is the name.
    type: string
  extends:
    description: >-
      Another config, whose languages, `data`, `corpus`, `test`, `segmenters` and `models` apply where
      this one leaves those keys out. Systems and judgments are never inherited.
    $ref: "#/$defs/path"
  source_language:
    description: A language code, such as `ko`. It picks the language in TMX and gettext files, and the rules of the `moses` tokenizer.
    $ref: "#/$defs/language"
  target_language:
    description: The same for the language translated into.
    $ref: "#/$defs/language"
  segmenters:
    description: >-
      How outputs and references are split into words for BLEU and RIBES; the first gives the headline
      figures. `jumandic`, `ipadic`, `ja-mecab`, `ko-mecab`, `char`, `13a`, `intl`, `zh`, `none` or
      `command:SHELL LINE`. The default is `jumandic` for Japanese, `ko-mecab` for Korean, `zh` for
      Chinese, and otherwise `13a`.
    type: array
    items: {type: string}
    minItems: 1
    uniqueItems: true
  segment_bleu_smoothing:
    description: Smoothing for segment BLEU; the slides use none. Corpus BLEU is never smoothed.
    enum: [none, exp, floor, add-k]
    default: none
  baseline:
    description: The system that the others are compared with. The default is the first.
    type: string
  data:
    description: Where the files named elsewhere in the config come from.
    type: object
    additionalProperties: false
    default: {}
    properties:
      folder:
        description: A folder in which relative paths are looked up first. It takes the place of `downloads`, and is not held to their checksums.
        type: [string, "null"]
        minLength: 1
        default: null
      downloads:
        description: Files that are fetched when a step needs them.
        type: array
        default: []
        items:
          type: object
          additionalProperties: false
          required: [url, files]
          properties:
            url:
              description: The address that each file's path is appended to.
              type: string
            files:
              description: "`path: sha256` for each file. The rest of the config names the file by that path."
              $ref: "#/$defs/checksums"
  corpus:
    description: The parallel text to train on. Give `files` or `wheels` with `split`, or else `train`, `dev` and `test`.
    type: object
    additionalProperties: false
    properties:
      format:
        description: "`lines` is one file a language, source first; `gettext` takes catalogs, or folders, zip files and wheels that hold them."
        enum: [lines, delimited, tmx, gettext]
        default: lines
      files:
        description: The whole corpus, for `split` to divide.
        $ref: "#/$defs/paths"
      wheels:
        description: "`package==version: sha256` for Python wheels whose gettext catalogs are the corpus. pip fetches them; they are never installed."
        $ref: "#/$defs/checksums"
      split:
        description: Draws held-out sets by a hash of the source text; the rest is for training.
        type: object
        additionalProperties: false
        properties:
          dev: {description: Pairs to tune on., type: integer, minimum: 0, default: 500}
          devtest: {description: "Pairs held out, or added to the LM text by `devtest_in_lm`.", type: integer, minimum: 0, default: 0}
          test: {description: Pairs to score on., type: integer, minimum: 0, default: 500}
          seed: {description: Another seed draws other sets., type: integer, minimum: 0, default: 0}
          min_words: {description: "The shortest held-out source, in space-separated words.", type: integer, minimum: 1, default: 1}
          max_words: {description: The longest; no limit by default., type: integer, minimum: 1}
      train:
        description: The training files of a corpus that is already split.
        $ref: "#/$defs/paths"
      dev:
        description: Its tuning files. With `lines`, files after the second are further references.
        $ref: "#/$defs/paths"
      devtest:
        description: Its devtest files, if any.
        $ref: "#/$defs/paths"
      test:
        description: Its test files. With `lines`, files after the second are further references.
        $ref: "#/$defs/paths"
      separator:
        description: What stands between the columns of a `delimited` file. The default is a tab, or what a `.csv` file shows.
        type: string
        minLength: 1
      columns:
        description: The source and target columns of a `delimited` file, as numbers from 1 or header names. Further columns are further references. The default is `[1, 2]`.
        type: array
        minItems: 2
        items: {type: [integer, string], minimum: 1}
      quoting:
        description: Whether a `delimited` file quotes its cells as CSV does (`csv`) or not (`none`). The default, `auto`, tells from the file.
        enum: [auto, csv, none]
      skip_lines:
        description: Lines to drop from the top of each `lines` or `delimited` file.
        type: integer
        minimum: 0
        default: 0
      encoding:
        description: The files' encoding, such as `cp949` or `shift_jis`, if it is not UTF-8. With `lines`, a list gives the source's and the target's.
        type: [array, string]
        items: {type: string}
        minItems: 1
        maxItems: 2
      msgid_language:
        description: The language of gettext message ids, if that is the source or the target.
        $ref: "#/$defs/language"
      unique:
        description: Keep only the first pair of each source sentence (in `files`, `wheels` or `train`).
        type: boolean
        default: false
  test:
    description: The test set as plain files, one segment a line. It takes the place of the corpus' test set.
    type: object
    additionalProperties: false
    required: [source, references]
    properties:
      source:
        description: The source text.
        $ref: "#/$defs/path"
      references:
        description: One file for each reference translation.
        $ref: "#/$defs/paths"
      documents:
        description: "`domain<TAB>document` for each segment, for results by domain and tests by document."
        $ref: "#/$defs/path"
      skip_lines:
        description: Lines to drop from the top of the source, the references and every system's `output`.
        type: integer
        minimum: 0
        default: 0
      encoding:
        description: The encoding of those files, if it is not UTF-8.
        type: string
  models:
    description: Named sets of [settings](#settings), like the columns of the slides' table.
    type: object
    default: {}
    additionalProperties: {$ref: "#/$defs/settings"}
  systems:
    description: The rows of the results table. Each has a `model`, and may change any of its settings, or has an `output`.
    type: array
    default: []
    items:
      type: object
      additionalProperties: false
      required: [name]
      properties:  # And every setting.
        name:
          description: Its name in file names and votes. With `mert_runs` above 1, the rows are `<name>-mert1`, `<name>-mert2` and so on.
          $ref: "#/$defs/name"
        label:
          description: Its name in tables and plots.
          type: string
        model:
          description: One of `models`.
          type: string
        output:
          description: A file of detokenized translations of the test set, from anywhere.
          $ref: "#/$defs/path"
        published:
          description: The row of the paper's table to quote beside it (`organizers`, `replica`, `mert1`, `mert2`); a list for several MERT runs.
          type: [array, string]
          items: {enum: [organizers, replica, mert1, mert2]}
  sweep:
    description: Adds systems that change one setting at a time, and a table and plot of each change's effect.
    type: object
    additionalProperties: false
    required: [from]
    properties:
      from:
        description: The model to start from.
        type: string
      to:
        description: A second model. Each setting in which it differs is one change, and a last row makes them all.
        type: string
      vary:
        description: "`setting: [values]` for further changes, one for each value."
        type: object
        default: {}
        additionalProperties: {type: array, minItems: 1, uniqueItems: true}
      cumulative:
        description: Keep each change while making the next, and measure it against the one before, not against the start.
        type: boolean
        default: false
      seeds:
        description: Every variant is tuned once with each of these MERT seeds.
        type: array
        items: {type: integer, minimum: 0}
        minItems: 1
        uniqueItems: true
        default: [1, 2, 3]
  training_memory_mb:
    description: Each training job's [memory budget](../docs/engine.md#training-memory). The results are the same for any.
    type: integer
    minimum: 1
    default: 4000
  shards:
    description: Into how many jobs long steps are cut. The results are the same for any number.
    type: object
    additionalProperties: false
    default: {}
    properties:
      tokenize:
        description: Jobs for each side of the training text and each extra LM text. The default is one for every 20 MB of input.
        type: integer
        minimum: 1
      decode:
        description: Jobs for the test set. The default is one for every 2 MB of its files.
        type: integer
        minimum: 1

$defs:
  name:
    type: string
    pattern: '^\w[\w.+-]*$'
    title: a name of letters, digits and _ . + -
  language:
    type: string
    pattern: '^[A-Za-z]{2,3}([_@-]\w+)*$'
    title: a language code such as ko or pt-BR
  path: {type: string, minLength: 1}
  paths:
    type: [array, string]
    minItems: 1
    minLength: 1
    items: {$ref: "#/$defs/path"}
  checksums:
    type: object
    minProperties: 1
    additionalProperties:
      type: string
      pattern: '^[0-9a-fA-F]{64}$'
      title: a SHA-256 checksum of 64 hexadecimal digits
  # A title is the setting's row in the settings table.
  settings:
    type: object
    additionalProperties: false
    properties:
      max_sentence_length:
        title: Longest training sentence
        description: Longer pairs, in tokens, are left out of the translation model. The LM sees every target line.
        type: integer
        minimum: 1
        default: 80
      source_tokenizer:
        title: Source tokenizer
        description: "`mecab-ko`; KoNLPy's `komoran`, `okt`, `kkma` or `hannanum`; MeCab with `ipadic` or `jumandic`; `moses`; `char`; `none`; or `command:SHELL LINE`."
        type: string
        default: moses
      target_tokenizer:
        title: Target tokenizer
        description: The same choices.
        type: string
        default: moses
      lm_order:
        title: LM order
        description: The longest n-gram of the Kneser-Ney language model.
        type: integer
        minimum: 1
        default: 5
      distortion_limit:
        title: Distortion limit
        description: The longest jump in the source, in tokens. 0 translates in order.
        type: integer
        minimum: 0
        default: 6
      quantize_lm:
        title: Quantized, binarized LM
        description: Decode with a binary LM whose values are cut to `quantization_bits`.
        type: boolean
        default: false
      devtest_in_lm:
        title: Devtest in the LM text
        description: Add the target side of devtest to the LM text.
        type: boolean
        default: false
      binarize_phrase_table:
        title: Binarized phrase tables
        description: Decode with memory-mapped phrase and reordering tables, not text.
        type: boolean
        default: false
      mert_runs:
        title: MERT runs
        description: Independent tuning runs, each a row of the table. In a sweep, the best of them on dev makes the row.
        type: integer
        minimum: 1
        default: 1
      seed:
        title: MERT seed
        description: The seed of the first MERT run. Each further run adds 1.
        type: integer
        minimum: 0
        default: 1
      weights:
        title: Given weights
        description: A file with a Moses `[weight]` block, used in place of MERT.
        type: [string, "null"]
        minLength: 1
        default: null
      tuning_stack_size:
        title: Stack size while tuning
        description: A narrower search during MERT alone, to save time.
        type: [integer, "null"]
        minimum: 1
        default: null
      stack_size:
        title: Stack size
        description: Hypotheses kept for each number of translated words.
        type: integer
        minimum: 1
        default: 200
      table_limit:
        title: Translations of a phrase
        description: Translations considered for each source phrase.
        type: integer
        minimum: 1
        default: 20
      mert_nbest:
        title: MERT n-best size
        description: Translations of each dev sentence in each iteration.
        type: integer
        minimum: 1
        default: 100
      mert_restarts:
        title: MERT random restarts
        description: Random starting points in each iteration.
        type: integer
        minimum: 0
        default: 20
      mert_iterations:
        title: MERT iterations at most
        description: MERT stops here if it has not converged.
        type: integer
        minimum: 1
        default: 25
      truecase:
        title: Truecasing
        description: Give each sentence's first word its usual case on both sides, and capitalize the output again.
        type: boolean
        default: false
      max_length_ratio:
        title: Largest length ratio
        description: Pairs whose lengths differ by more than this factor are left out of the translation model.
        type: number
        minimum: 1
        default: 9
      max_phrase_length:
        title: Longest phrase
        description: In tokens, on each side.
        type: integer
        minimum: 1
        default: 7
      alignment:
        title: Supplied alignment
        description: Another aligner's links (`0-0 1-2 ...`), a line for each line of the tokenized training text before cleaning. `work.tsv` names that text after the `tokenize` target.
        type: [string, "null"]
        minLength: 1
        default: null
      extra_lm_text:
        title: Extra LM text
        description: Files of untokenized target-language text in UTF-8, added to the LM text.
        type: [array, string]
        minLength: 1
        items: {$ref: "#/$defs/path"}
        default: []
      test_in_lm:
        title: Test references in the LM text
        description: A deliberate leak, for controls only.
        type: boolean
        default: false
      binarize_lm:
        title: Binarized LM
        description: Decode with a memory-mapped LM, not the ARPA file, without quantizing it.
        type: boolean
        default: false
      always_binarize:
        title: Binary models throughout
        description: Make binary tables and LM in any case, for the same translations sooner. Turn it off to get text files for Moses.
        type: boolean
        default: false
      quantization_bits:
        title: Quantization bits
        description: Bits for each probability and back-off under `quantize_lm`.
        type: integer
        minimum: 1
        maximum: 8
        default: 8
