# What buys 15 BLEU? A control: the authors' system, with and without the test references in its LM text.
#   snakemake --cores 8 --configfile config/leak.yaml
format_version: 1
title: "A control: the LM has seen the test references"
extends: config/config.yaml  # its corpus and its two models

systems:
  # These are the default run's, and share its jobs.
  - {name: baseline, label: "Organizers' baseline", model: organizers, seed: 1}
  - {name: replica, label: Replica, model: organizers, seed: 2}
  - {name: authors, label: Authors, model: authors, seed: 4, mert_runs: 1}
  - name: authors-published
    label: Authors, published weights
    model: authors
    weights: config/weights/mert2.ini

  - {name: leak, label: Leak, model: authors, seed: 4, mert_runs: 1, test_in_lm: true}
  - name: leak-published
    label: Leak, published weights
    model: authors
    weights: config/weights/mert2.ini
    test_in_lm: true

baseline: baseline
