# Eighteen systems from WMT25, with Error Span Annotation scores by the campaign's annotators.
# Cite Kocmi et al. (2025), the findings of the WMT25 General Machine Translation shared task.
#
# NLLB has 15 more BLEU than UvA-MT, and was judged far worse: UvA-MT wrote its Serbian in the Latin alphabet.
# That pair was picked after looking at WMT12 to WMT25, so it shows what can happen, not how often.
# The gain is 15.41 here, and 15.38 from sacreBLEU on the raw cells, where a byte order mark starts 49 references.
format_version: 1
name: wmt25-en-sr
title: WMT25, English to Serbian
source_language: en
target_language: sr

campaign:
  format: table
  path:
    - data/wmt-general/wmt25-en-sr-Cyrl-RS.parquet  # a row for each system and document
    - data/wmt-general/wmt25humeval-en-sr-Cyrl-RS.parquet  # a row for each system and judged paragraph
  paragraphs: true
  only_judged: true
  protocol: esa

segmenters: [13a]
metrics: [bleu, ribes, chrf]  # BLEU first, since this study is about its gains
baseline: UvA-MT
analysis: {claims: true}

data:
  folder: null  # a local copy with the paths below, to use in place of downloads
  downloads:
    # A repackaging of the campaign's texts and scores.
    - url: https://raw.githubusercontent.com/alvations/warmth/f3ea2eb4a6cffb70226ae93fd6f99bf86652bbc3
      files:
        data/wmt-general/wmt25-en-sr-Cyrl-RS.parquet: 1c219daf0c22e65b2838ccc29da0495a231cec46716d77bdf77359a073ed81ef
        data/wmt-general/wmt25humeval-en-sr-Cyrl-RS.parquet: 8922b84616817ed12d57a9fc76c1d47532b7c5c49a3795a11986ea37694ba907
