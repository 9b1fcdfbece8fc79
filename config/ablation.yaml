# Which setting bought the BLEU? Each of the authors' settings, alone, against the organizers'.
#   snakemake --cores 8 --configfile config/ablation.yaml
format_version: 1
title: The authors' settings, one at a time
extends: config/config.yaml  # its corpus and its two models
metrics: [bleu, ribes, chrf]  # BLEU first, since this study is about its gains

sweep:
  from: organizers
  to: authors
  seeds: [1, 2, 3]
  # Any other setting can be swept too:
  # vary:
  #   lm_order: [3, 4]
