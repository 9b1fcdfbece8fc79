# The other files in this folder add their top-level keys to these.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
required: [source_language, target_language]
properties:
  format_version:
    description: A newer one is refused.
    const: 1
    default: 1
  name:
    description: Results go to `results/<name>/`. By default, the file's name.
    $ref: "#/$defs/name"
  title:
    description: The report's heading; by default, the name.
    type: string
  extends:
    description: >-
      A config whose languages, `data`, `corpus`, `test`, `outputs`, `segmenters` and `models` apply where this one has
      none.
    $ref: "#/$defs/path"
  source_language:
    description: A code, such as `ko`. It picks TMX and gettext entries, and `moses`' rules.
    $ref: "#/$defs/language"
  target_language:
    description: Likewise.
    $ref: "#/$defs/language"
  segmenters:
    description: >-
      [How texts are split into words](../docs/scoring.md); the first gives the headline figures. The default
      suits the target language.
    type: array
    items: {type: string}
    minItems: 1
    uniqueItems: true
  metrics:
    description: "[Names, or mappings of `name` and options](../docs/scoring.md#metrics). With judgments and no references, the default is none."
    type: array
    items: {type: [string, object]}
    default: [chrf, bleu, ribes]
  lowercase:
    description: Ignore case in BLEU, RIBES and chrF.
    type: boolean
    default: false
  segment_bleu_smoothing:
    description: Smoothing for segment BLEU; the slides use none. Corpus BLEU is never smoothed.
    enum: [none, exp, floor, add-k]
    default: none
  baseline:
    description: What the others are compared with; by default, the first system, or the first rated one of a campaign's folder.
    type: string
  data:
    description: Where the config's files come from.
    type: object
    additionalProperties: false
    default: {}
    properties:
      folder:
        description: Where relative paths are looked up first. It replaces `downloads` and their checksums.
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
              description: Each file's path is appended to it.
              type: string
            files:
              description: "`path: sha256` for each file, or a file that `sha256sum` wrote. Other keys name it by that path."
              $ref: "#/$defs/checksums"
  corpus:
    description: The parallel text to train on. Give `files` or `wheels` with `split`, or else `train`, `dev` and `test`.
    type: object
    additionalProperties: false
    properties:
      format:
        description: >-
          `lines` (a file a language, source first), `delimited`, `tmx` or `gettext` (catalogs, or folders and
          archives of them).
        enum: [lines, delimited, tmx, gettext]
        default: lines
      files:
        description: The whole corpus, for `split` to divide.
        $ref: "#/$defs/paths"
      wheels:
        description: >-
          `package==version: sha256` for wheels whose gettext catalogs are the corpus. They are never
          installed.
        type: object
        $ref: "#/$defs/checksums"
      split:
        description: Draws held-out sets by a hash of the source.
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
        description: Its tuning files; with `lines`, those after the second are further references.
        $ref: "#/$defs/paths"
      devtest:
        description: Its devtest files, if any.
        $ref: "#/$defs/paths"
      test:
        description: Likewise.
        $ref: "#/$defs/paths"
      separator:
        description: Of a `delimited` file; by default a tab, or what a `.csv` file shows.
        type: string
        minLength: 1
      columns:
        description: >-
          A `delimited` file's source, target and further references, by number or header; `[1, 2]` by
          default.
        type: array
        minItems: 2
        items: {type: [integer, string], minimum: 1}
      quoting:
        description: "Whether it quotes cells: `csv`, `none` or, by default, `auto`."
        enum: [auto, csv, none]
      skip_lines:
        description: Leading lines to drop from `lines` and `delimited` files.
        type: integer
        minimum: 0
        default: 0
      encoding:
        description: If not UTF-8. With `lines`, a list gives the source's and the target's.
        type: [array, string]
        items: {type: string}
        minItems: 1
        maxItems: 2
      msgid_language:
        description: That of gettext message ids, if one side uses them.
        $ref: "#/$defs/language"
      unique:
        description: Keep only the first training pair of each source sentence.
        type: boolean
        default: false
  test:
    description: The test set as files, in place of the corpus' own.
    type: object
    additionalProperties: false
    required: [source]
    properties:
      source:
        description: The source text.
        $ref: "#/$defs/path"
      references:
        description: One file for each, if a metric needs them.
        type: [array, string]
        items: {$ref: "#/$defs/path"}
        default: []
      field:
        description: Holds the text in files that are JSON or tables.
        type: string
      source_field: {description: Overrides `field`., type: string}
      reference_field: {description: Likewise., type: string}
      documents:
        description: "`domain<TAB>document` for each segment, for results by domain and tests by document."
        $ref: "#/$defs/path"
      domains:
        description: Each segment's domain. It needs no `documents`.
        $ref: "#/$defs/path"
      independent:
        description: True if the segments were drawn at random. The tests then take each as a unit of its own.
        type: boolean
        default: false
      skip_lines:
        description: Leading lines to drop from those and every `output`.
        type: integer
        minimum: 0
        default: 0
      encoding:
        description: Theirs, if not UTF-8.
        type: string
  sets:
    description: >-
      [Several test sets](#several-test-sets): a list of names, or a mapping from each name to its own `title`,
      languages, `segmenters`, `test`, `outputs`, `systems`, `baseline`, `judgments` or `campaign`.
    type: [array, object]
    minItems: 1
    minProperties: 1
    items: {type: [string, integer]}
    additionalProperties: {type: [object, "null"]}
  outputs:
    description: The `output` of each system that gives none, with `{system}` for its name.
    $ref: "#/$defs/path"
  models:
    description: Named sets of [settings](#settings).
    type: object
    default: {}
    additionalProperties: {$ref: "#/$defs/settings"}
  systems:
    description: "The table's rows: a `model`, with any setting changed, or an `output`. With `outputs`, a name will do."
    type: array
    default: []
    items:
      type: object
      additionalProperties: false
      required: [name]
      properties:  # And every setting.
        name:
          description: In file names and votes. Several `mert_runs` give `<name>-mert1` and so on.
          $ref: "#/$defs/name"
        label:
          description: Its name in tables and plots.
          type: string
        model:
          description: One of `models`.
          type: string
        output:
          description: A file of detokenized translations, or a pattern such as `seed*/out.txt` whose files are its runs.
          $ref: "#/$defs/path"
        field: {description: Overrides `test.field`., type: string}
        tuned_on:
          description: The metrics that it was tuned, reranked or MBR-decoded for. The workflow adds its own `tuning_metric`.
          type: [array, string]
          items: {type: string, minLength: 1}
        published:
          description: >-
            The paper's row to quote: `organizers`, `replica`, `mert1` or `mert2`; a list for several MERT
            runs.
          type: [array, string]
          items: {enum: [organizers, replica, mert1, mert2]}
  sweep:
    description: Adds systems that change one setting at a time, and measures each effect.
    type: object
    additionalProperties: false
    required: [from]
    properties:
      from:
        description: The model to start from.
        type: string
      to:
        description: "A second model: each differing setting is one change, and a last row makes them all."
        type: string
      vary:
        description: "`setting: [values]` for further changes, one for each value."
        type: object
        default: {}
        additionalProperties: {type: array, minItems: 1, uniqueItems: true}
      cumulative:
        description: Keep each change, and measure the next against it.
        type: boolean
        default: false
      seeds:
        description: Each variant is tuned once with each.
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
    description: How many jobs long steps are cut into. The results stay the same.
    type: object
    additionalProperties: false
    default: {}
    properties:
      tokenize:
        description: For each training or LM text; by default, one per 20 MB.
        type: integer
        minimum: 1
      decode:
        description: For the test set; by default, one per 2 MB.
        type: integer
        minimum: 1

$defs:
  name:
    type: string
    pattern: '^\w[\w.+-]*$'
    title: a name of letters, digits and _ . + -
  language:
    type: string
    pattern: '^[A-Za-z]{2,}([_@ -]\(?\w+\)?)*$'
    title: a language code such as ko or pt-BR, or an English name
  path: {type: string, minLength: 1}
  paths:
    type: [array, string]
    minItems: 1
    minLength: 1
    items: {$ref: "#/$defs/path"}
  checksums:
    type: [object, string]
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
        description: Longer pairs, in tokens, reach only the LM.
        type: integer
        minimum: 1
        default: 80
      source_tokenizer:
        title: Source tokenizer
        description: "`mecab-ko`; KoNLPy's `komoran`, `okt`, `kkma` or `hannanum`; MeCab with `ipadic` or `jumandic`; `moses`; `char`; `grapheme`; `none`; or `command:SHELL LINE`. The default follows the language."
        type: string
        default: null
      target_tokenizer:
        title: Target tokenizer
        description: The same choices.
        type: string
        default: null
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
      tuner:
        title: Tuner
        description: "[`mert` or `mira`](../docs/engine.md#tuning). The `mert_` settings apply to both, except the restarts."
        default: mert
      tuning_metric:
        title: Tuned for
        description: "`bleu`, `ribes` or `chrf`."
        default: bleu
      mert_runs:
        title: MERT runs
        description: Tuning runs, each a row. A sweep keeps the best on dev.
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
        description: A file with a Moses `[weight]` block, used in place of tuning.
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
        description: Give first words their usual case, and capitalize the output again.
        type: boolean
        default: false
      max_length_ratio:
        title: Largest length ratio
        description: Pairs whose lengths differ by a larger factor reach only the LM.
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
        description: >-
          [Another aligner's](../docs/workflow.md#your-own-corpus) links (`0-0 1-2 ...`), for each line of the
          tokenized training text.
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
        description: Decode with a memory-mapped LM, unquantized.
        type: boolean
        default: false
      always_binarize:
        title: Binary models throughout
        description: "Make binary models in any case: the same translations, sooner, but no files for Moses."
        type: boolean
        default: false
      quantization_bits:
        title: Quantization bits
        description: Bits for each probability and back-off under `quantize_lm`.
        type: integer
        minimum: 1
        maximum: 8
        default: 8
