$schema: https://json-schema.org/draft/2020-12/schema
properties:
  human:
    description: How votes become HUMAN.
    type: object
    additionalProperties: false
    default: {}
    properties:
      margin:
        description: The net votes that win or lose a segment.
        type: integer
        minimum: 1
        default: 1
      repeats:
        description: >-
          Of one judge's repeated votes or ratings: the `last`, the `first`, `keep` all, or `refuse`.
        enum: [last, first, keep, refuse]
        default: last
      exclude_judges:
        description: Judges left out. The report says how many, never who.
        type: array
        items: {type: [string, integer]}
        default: []
      draws:
        description: Bootstrap draws for the interval in `human/human.tsv`, which follows WAT.
        type: integer
        minimum: 1
        default: 1000
      sample_fraction:
        description: The share of the judged segments in each of those draws; 0.75 draws 300 of 400.
        type: number
        exclusiveMinimum: 0
        maximum: 1
        default: 1
      confidence:
        description: The level of every interval and test, the metrics' too.
        type: number
        exclusiveMinimum: 0
        exclusiveMaximum: 1
        default: 0.95
      seed:
        description: The seed of those draws, and of the tests that rank metrics.
        type: integer
        minimum: 0
        default: 1
  analysis:
    description: How metrics are compared with the judgments.
    type: object
    additionalProperties: false
    default: {}
    properties:
      metrics:
        description: Other metrics, such as COMET or MetricX, analysed just as BLEU is.
        type: array
        default: []
        items:
          type: object
          additionalProperties: false
          required: [name, path]
          properties:
            name:
              description: In tables and file names.
              type: string
              pattern: '^\w[\w .+-]*$'
            path:
              description: A file of [stored scores](../docs/scoring.md), a pattern with `{system}`, or a file by system.
              type: [string, object]
            column:
              description: The heading of the scores, if it is an unusual one.
              type: string
            lower_is_better:
              description: True for an error score, such as MetricX.
              type: boolean
              default: false
      other_baselines:
        description: Further systems that the table for a paper marks against.
        type: array
        items: {type: string}
        default: []
      draws:
        description: Draws of the permutation tests that rank metrics.
        type: integer
        minimum: 1
        default: 1000
      correction:
        description: >-
          For many pairs of systems: `holm` (family-wise error) or `benjamini-hochberg` (false discovery
          rate).
        enum: [holm, benjamini-hochberg]
        default: holm
      gain_bands:
        description: Where the bands of segment-level gain begin, in points.
        type: array
        items: {type: number, minimum: 0}
        minItems: 1
        uniqueItems: true
        default: [0, 5, 10, 20, 30, 50]
      large_difference:
        description: For tags, the smallest large difference in segment BLEU.
        type: number
        exclusiveMinimum: 0
        default: 10
      small_edit:
        description: For tags, the most word edits in a small change.
        type: integer
        minimum: 1
        default: 3
      rescore_costly:
        description: Run costly metrics again, for blind spots and under each reference.
        type: boolean
        default: false
      min_systems:
        description: The fewest judged systems for correlations by system.
        type: integer
        minimum: 3
        default: 4
