# All nine language pairs of WMT24 that have Error Span Annotation scores, with every judged system.
# Cite Kocmi et al. (2024), "Findings of the WMT24 General Machine Translation Shared Task".
format_version: 1
title: WMT24

test:
  source: txt/sources/{set}.txt
  references: txt/references/{set}.refA.txt
  documents: txt/documents/{set}.docs
  skip_lines: 1  # a canary
outputs: txt/system-outputs/{set}/{system}.txt
baseline: Unbabel-Tower70B
analysis: {claims: true}
metrics: [bleu, ribes, chrf]  # BLEU first, since this study is about its gains
judgments:
  - path: data/wmt-general/wmt24humeval-{set}.parquet  # with each rating's annotator and error spans
    segment_offset: -1  # its numbers count the canary
    extra_systems: [refA]

sets:
  cs-uk:
    systems: [Aya23, CUNI-Transformer, Claude-3.5, CommandR-plus, GPT-4, Gemini-1.5-Pro, IKUN, IKUN-C,
      IOL-Research, ONLINE-W, Unbabel-Tower70B]
  en-cs:
    systems: [Aya23, CUNI-DocTransformer, CUNI-GA, CUNI-MH, Claude-3.5, CommandR-plus, GPT-4, Gemini-1.5-Pro,
      IKUN, IKUN-C, IOL-Research, Llama3-70B, ONLINE-W, SCIR-MT, Unbabel-Tower70B]
  en-es:
    systems: [Claude-3.5, CommandR-plus, Dubformer, GPT-4, Gemini-1.5-Pro, IKUN, IKUN-C, IOL-Research,
      Llama3-70B, MSLC, Mistral-Large, ONLINE-B, Unbabel-Tower70B]
  en-hi:
    systems: [Aya23, Claude-3.5, GPT-4, Gemini-1.5-Pro, IKUN-C, IOL-Research, Llama3-70B, ONLINE-B,
      TranssionMT, Unbabel-Tower70B]
  en-is:
    systems: [AMI, Claude-3.5, Dubformer, GPT-4, IKUN, IKUN-C, IOL-Research, Llama3-70B, ONLINE-B,
      Unbabel-Tower70B]
  en-ja:
    segmenters: [ja-mecab]  # sacreBLEU's, in place of our default
    systems: [Aya23, Claude-3.5, CommandR-plus, GPT-4, Gemini-1.5-Pro, IKUN-C, IOL-Research, Llama3-70B,
      NTTSU, ONLINE-B, Team-J, Unbabel-Tower70B]
  en-ru:
    systems: [Aya23, Claude-3.5, CommandR-plus, Dubformer, GPT-4, Gemini-1.5-Pro, IKUN, IKUN-C, IOL-Research,
      Llama3-70B, ONLINE-G, Unbabel-Tower70B, Yandex]
  en-uk:
    systems: [Claude-3.5, CommandR-plus, Dubformer, GPT-4, Gemini-1.5-Pro, IKUN, IKUN-C, IOL-Research,
      ONLINE-W, Unbabel-Tower70B]
  en-zh:
    systems: [Aya23, Claude-3.5, CommandR-plus, GPT-4, Gemini-1.5-Pro, HW-TSC, IKUN, IKUN-C, IOL-Research,
      Llama3-70B, ONLINE-B, Unbabel-Tower70B]

data:
  folder: null  # a local copy with the paths above, to use in place of downloads
  downloads:
    - url: https://raw.githubusercontent.com/wmt-conference/wmt24-news-systems/bfa937ee53586aa173d68657b89b8642693f7b66
      files: config/checksums/wmt24-texts.sha256
    # A repackaging of the campaign's scores.
    - url: https://raw.githubusercontent.com/alvations/warmth/f3ea2eb4a6cffb70226ae93fd6f99bf86652bbc3
      files: config/checksums/wmt24-ratings.sha256
