# Fifteen systems from WMT12, with five-way rankings by the campaign's judges.
# Cite Callison-Burch et al. (2012), "Findings of the 2012 Workshop on Statistical Machine Translation".
format_version: 1
name: wmt12-en-de
title: WMT12, English to German
source_language: en
target_language: de

test:
  source: metric_data/WMT12/sources/newstest2012-src.en
  references: [metric_data/WMT12/references/newstest2012-ref.de]

segmenters: [13a]
baseline: onlineD
analysis: {claims: true}
systems:
  - name: DFKI-hunsicker
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.DFKI-hunsicker
  - name: KIT_Phrase-Based_SMT_System
    label: KIT
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.KIT_Phrase-Based_SMT_System
  - name: LIMSI-Ncode-Constrained-Primary
    label: LIMSI
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.LIMSI-Ncode-Constrained-Primary
  - name: dfki-berlin
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.dfki-berlin
  - name: jhu-hiero
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.jhu-hiero
  - name: onlineA
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineA
  - name: onlineB
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineB
  - name: onlineC
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineC
  - name: onlineD
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineD
  - name: onlineE
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineE
  - name: onlineF
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineF
  - name: rwth-primary
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.rwth-primary
  - name: uedin-williams
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.uedin-williams
  - name: uedin-wmt12
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.uedin-wmt12
  - name: uk-dan-moses
    output: metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.uk-dan-moses

judgments:
  - format: wmt-ranking
    path: raw_data/wmt12/wmt12.RNK_results.csv
    languages: [English, German]
human:
  repeats: keep  # as the campaign's own scores do

data:
  folder: null  # a local copy with the paths below, to use in place of downloads
  downloads:
    - url: https://raw.githubusercontent.com/alopez/wmt-ranking/23ed4c6c4c40099333ae6b2f4a7ba4f5c156c6e6
      files:
        raw_data/wmt12/wmt12.RNK_results.csv: 6e3380d1ae571652a66ca6785ec2eb699a55df4c83d899f0ff9267727796d62d
    - url: https://raw.githubusercontent.com/alvations/warmth/e14c6aafc3a4a70970b736ed280f022b12751480
      files:
        metric_data/WMT12/references/newstest2012-ref.de: 048e911ec456bdf53ddfc9afe39f7539a3d06bcf9693294d0a1b857a35979817
        metric_data/WMT12/sources/newstest2012-src.en: d8c934066147810ce6093a1db057da0e91e5010cb7788ca997c038690a881275
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.DFKI-hunsicker: 7a2a36f4b78ec833076d3bd86d0bc31f3ae881daf43d69cf21b10245d71d1122
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.KIT_Phrase-Based_SMT_System: ca3b861d2dd58da6ad4730a2b04b6302d93d16f79a726df4f2b61386218ff1e0
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.LIMSI-Ncode-Constrained-Primary: f1d10530333cd9898dd3d8b11d9951bbfe9f96946faad3fd60b6ebbc837060ab
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.dfki-berlin: 5ad63a0c9cf205f483fea8ca4fe2ea234089e060f062277269961936a18d518c
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.jhu-hiero: 3ad23398a05afa47164a6fd72f0e10c524c999860c1ae9c0e9a1c1113d021fb0
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineA: 8a238b9879e038db9867643e9eb87713550af007ba478e2c4d60c459cba8aa9a
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineB: 4f20fc251ab62c999be9e1ce6e1655d0ec9223aff5eb9a8052411a851e187375
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineC: 6f4bb8ace792fb58206465661d5c1b11d94ecd0f0bba14ae3d5f9b91c5a50280
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineD: 24893add3e3c859337b6c95b2eb589495cb6a87e56574f8d4b40926209e9fe46
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineE: 55521e5a75795c627aac5c8e2165cbbd3ffa682bc2db35c59df1af33cf9c9cea
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.onlineF: 574acadefabec3c59da05b9ba1c5ce698d151b088b5ddd9013a6fc0a064d1bbb
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.rwth-primary: bc75518d21c5337610faeedae0aa6ba370d317479e0e242852378512a482337d
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.uedin-williams: 5f2dcbc30485c4ee6e97e523c49ddb626c9a7cc5dee08cc2f9f6233e39d969d6
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.uedin-wmt12: 601edb1e4ebc3d4ca96ebedaf03bbe479f353e4f1f362f5249bdec19cb157b53
        metric_data/WMT12/system-outputs/newstest2012/en-de/newstest2012.en-de.uk-dan-moses: 7ec2a557448cdddedd30717de9b74d9b6fa3133b4bd13e01a6b55ae286617ff9
