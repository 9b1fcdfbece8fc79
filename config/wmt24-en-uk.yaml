# Ten systems from WMT24, with Error Span Annotation scores by the campaign's annotators.
# Cite Kocmi et al. (2024), "Findings of the WMT24 General Machine Translation Shared Task".
format_version: 1
name: wmt24-en-uk
title: WMT24, English to Ukrainian
source_language: en
target_language: uk

test:
  source: txt/sources/en-uk.txt
  references: [txt/references/en-uk.refA.txt]
  documents: txt/documents/en-uk.docs
  skip_lines: 1  # a canary

segmenters: [13a]
metrics: [bleu, ribes, chrf]  # BLEU first, since this study is about its gains
baseline: Unbabel-Tower70B
analysis: {claims: true}
systems:
  - {name: Claude-3.5, output: txt/system-outputs/en-uk/Claude-3.5.txt}
  - {name: CommandR-plus, output: txt/system-outputs/en-uk/CommandR-plus.txt}
  - {name: Dubformer, output: txt/system-outputs/en-uk/Dubformer.txt}
  - {name: GPT-4, output: txt/system-outputs/en-uk/GPT-4.txt}
  - {name: Gemini-1.5-Pro, output: txt/system-outputs/en-uk/Gemini-1.5-Pro.txt}
  - {name: IKUN, output: txt/system-outputs/en-uk/IKUN.txt}
  - {name: IKUN-C, output: txt/system-outputs/en-uk/IKUN-C.txt}
  - {name: IOL-Research, output: txt/system-outputs/en-uk/IOL-Research.txt}
  - {name: ONLINE-W, output: txt/system-outputs/en-uk/ONLINE-W.txt}
  - {name: Unbabel-Tower70B, output: txt/system-outputs/en-uk/Unbabel-Tower70B.txt}

judgments:
  - path: data/wmt-general/wmt24humeval-en-uk.parquet  # with each rating's annotator and error spans
    segment_offset: -1  # its numbers count the canary
    extra_systems: [refA]

data:
  folder: null  # a local copy with the paths below, to use in place of downloads
  downloads:
    - url: https://raw.githubusercontent.com/wmt-conference/wmt24-news-systems/bfa937ee53586aa173d68657b89b8642693f7b66
      files:
        txt/sources/en-uk.txt: 37d25467e7aa8386c190a5b16f7224a9a430bfb8132ad7bb705e136d0d507142
        txt/references/en-uk.refA.txt: e084ecb5aafa5b7538279464e88d439cb9981ddf5eafd86cfe3fef362a6ce451
        txt/documents/en-uk.docs: e710720e5f9d1762a4c4b38b610420feddf02a7001ed8e88e7ebc3e51c370c1c
        txt/system-outputs/en-uk/Claude-3.5.txt: 507a27746fb9a078292f634805cd2cf3ecbcb9174de4a60d337d8fbb6757af08
        txt/system-outputs/en-uk/CommandR-plus.txt: c6a5a85c947f65edfed03a55dfd4afa2024356d2cc0ab480ff3be5121534795b
        txt/system-outputs/en-uk/Dubformer.txt: 61d7bffb8a91be47c499b66a3c4aa23e9821e36564e48d77bd393f383695b8be
        txt/system-outputs/en-uk/GPT-4.txt: 7b8844c342c386077818e4050982e2a716581008d7c94eaab49a4ed88522576d
        txt/system-outputs/en-uk/Gemini-1.5-Pro.txt: 0265c72328d536c65c780c95b0143e0d812989faea364dbd277e066ce28baf91
        txt/system-outputs/en-uk/IKUN.txt: 44a097669ae68232b9893310450fbb2da6d92c0aaae77c85ab49cc1a49fbef20
        txt/system-outputs/en-uk/IKUN-C.txt: fded82117b88ab5483d0e02133e4b3a7e00e34092af5d057fc6b3a39eb4b6c67
        txt/system-outputs/en-uk/IOL-Research.txt: 79deaffcc8cf1608c1ebf7f034090aa0c9b4a5681719d02d73dac81d6f1087c3
        txt/system-outputs/en-uk/ONLINE-W.txt: b9e1e32d557fd9965d728dde5054d53c35a882f9934b6e1bafb802da755c34b6
        txt/system-outputs/en-uk/Unbabel-Tower70B.txt: 89340a86ac28ab5feb014eb1f5741bd1cae3f2fa16d354ff1fed14628e65c2cf
    # A repackaging of the campaign's scores.
    - url: https://raw.githubusercontent.com/alvations/warmth/f3ea2eb4a6cffb70226ae93fd6f99bf86652bbc3
      files:
        data/wmt-general/wmt24humeval-en-uk.parquet: eb2ad47e76fb122ca1c636e207a1794c0ec801ec835e30b7fea30bf92ff65711
