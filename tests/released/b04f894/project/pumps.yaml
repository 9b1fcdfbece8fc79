format_version: 1
title: Pumps
source_language: ko
target_language: en
test: {source: source.txt, references: [reference.txt], documents: documents.tsv}
segmenters: [13a, char]
metrics: [bleu, ribes, chrf, ter, {name: mine, path: mine.csv, lower_is_better: true}]
systems:
  - {name: base, label: Base, output: base.txt, published: organizers}
  - {name: gamed, output: gamed.txt, published: mert2}
judgments:
  - {path: votes.csv}
human: {margin: 1, draws: 200}
analysis: {draws: 200}
judging: {systems: [gamed], segments: 8, judges: 2, damaged_checks: 1, repeated_checks: 1}
