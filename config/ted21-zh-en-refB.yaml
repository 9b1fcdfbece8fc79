# ted21-zh-en.yaml against its other reference, which the raters put above every system.
format_version: 1
extends: config/ted21-zh-en.yaml
name: ted21-zh-en-refB
title: WMT21 TED talks, Chinese to English, against refB

campaign: {format: mqm, path: ted/zhen/mqm_ted_zhen.tsv, reference: refB, other_references: ref}
baseline: DIDI-NLP
analysis: {claims: true}
