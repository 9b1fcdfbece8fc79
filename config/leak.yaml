# What buys 15 BLEU? A control: the authors' system, with and without the test references in its LM text.
#   snakemake --cores 8 --configfile config/leak.yaml
format_version: 1
title: "A control: the LM has seen the test references"
extends: config/config.yaml  # its corpus and its two models
metrics: [bleu, ribes, chrf]  # BLEU first, since this study is about its gains

systems:
  # These share the default run's jobs. Reference affinity needs them, to know what is usual.
  - {name: baseline, label: "Organizers' baseline", model: organizers, seed: 1}
  - {name: authors, label: "Authors, MERT 2", model: authors, seed: 4, mert_runs: 1}
  - name: replica-published
    label: Replica, published weights
    model: organizers
    weights: config/weights/replica.ini
    tuned_on: bleu
  - name: authors-published
    label: Authors, published weights
    model: authors
    weights: config/weights/mert2.ini
    tuned_on: bleu

  - name: leak
    label: Authors, published weights, leaked references
    model: authors
    weights: config/weights/mert2.ini
    tuned_on: bleu
    test_in_lm: true

baseline: baseline
