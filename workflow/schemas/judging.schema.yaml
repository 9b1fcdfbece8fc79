$schema: https://json-schema.org/draft/2020-12/schema
properties:
  judging:
    description: The blind sample that `mtdisparity judge` and the sheets put before judges.
    type: object
    additionalProperties: false
    default: {}
    properties:
      systems:
        description: The systems to judge against the baseline. Empty means all of them.
        type: array
        items: {type: string}
        uniqueItems: true
        default: []
      baseline:
        description: The system that they are judged against. By default, the experiment's baseline.
        type: [string, "null"]
        default: null
      segments:
        description: Segments in the sample, the same for every system. A larger number extends the sample.
        type: integer
        minimum: 1
        default: 400
      judges:
        description: How many judges get a link or a sheet. They are named `judge-1`, `judge-2` and so on.
        type: integer
        minimum: 1
        default: 5
      votes_per_item:
        description: How many of the judges see each item, to share out the work. By default all do.
        type: [integer, "null"]
        minimum: 1
        default: null
      seed:
        description: Decides the segments, their order and the sides.
        type: integer
        minimum: 0
        default: 1
      damaged_checks:
        description: Check items for each judge that set an output against a damaged copy of itself.
        type: integer
        minimum: 0
        default: 0
      repeated_checks:
        description: Check items for each judge that repeat an earlier item with the sides swapped.
        type: integer
        minimum: 0
        default: 0
      pass_rate:
        description: A judge who passes a smaller share of either kind of check is flagged, but not left out.
        type: number
        minimum: 0
        maximum: 1
        default: 0.7
      instructions:
        description: Text that replaces the English instructions on the page and with the sheets.
        type: [string, "null"]
        default: null
      database:
        description: The SQLite file of links and votes, outside `results/`. By default `judging/<name>.sqlite`.
        type: [string, "null"]
        default: null
