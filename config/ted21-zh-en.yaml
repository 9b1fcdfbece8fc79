# Thirteen systems on TED talks, with MQM errors marked by professional translators (Apache License 2.0).
# Cite Freitag et al. (2021), "Results of the WMT21 Metrics Shared Task".
format_version: 1
name: ted21-zh-en
title: WMT21 TED talks, Chinese to English
source_language: zh
target_language: en

# The raters put `ref` below every system, and `refB` above. ted21-zh-en-refB.yaml scores against that one.
campaign: {format: mqm, path: ted/zhen/mqm_ted_zhen.tsv, reference: ref, other_references: refB}
segmenters: [13a]
baseline: DIDI-NLP
analysis: {claims: true}

data:
  folder: null  # a local copy with the paths below, to use in place of downloads
  downloads:
    - url: https://raw.githubusercontent.com/google/wmt-mqm-human-evaluation/7fadea281aff8db61cc72fc3d469a4dca78b82a6
      files:
        ted/zhen/mqm_ted_zhen.tsv: d91fc0dd21c1949f1e7570671d01ceb1798ebd8d7ea8998844b1a35983de4ed3
