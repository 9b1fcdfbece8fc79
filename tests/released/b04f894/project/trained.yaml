source_language: en
target_language: de
corpus:
  train: [data/train.en, data/train.de]
  dev: [data/dev.en, data/dev.de]
  test: [data/test.en, data/test.de]
models:
  plain: {truecase: true, always_binarize: true, lm_order: 3, max_phrase_length: 3,
    mert_iterations: 2}
systems:
- {name: tiny, model: plain}
