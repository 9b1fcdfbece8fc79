# Quoted from the slides; README.md in this folder gives the credit. Nothing here is computed.
format_version: 1
citation: Tan, Dehdari and van Genabith (WAT 2015)
corpus: the JPO Patent Corpus
test_segments: 2000

# The keys are the values of a system's `published` in a config.
systems:
  organizers: {ribes: 94.13, bleu: 69.22, human: 0.0}
  replica: {ribes: 94.29, bleu: 70.23, human: 3.50}
  mert1: {ribes: 95.03, bleu: 84.26}
  mert2: {ribes: 95.15, bleu: 85.23, human: -17.75}

examples:
  - name: "0.005%"
    segmenter: jumandic
    source: 이러한작용을 발휘하기 위해서는, 각각 0.005% 이상 함유하는 것이 바람직하다.
    reference: このような作用を発揮させるためには、夫々 0.005%以上含有させることが好ましい。
    outputs:
      - name: hypothesis
        text: このような作用を発揮するためには、夫々 0.005%以上含有することが好ましい。
        quoted: {bleu: 64.03, precisions: [90.0, 78.9, 66.7, 52.9], bp: 0.905, human: -5}
      - name: baseline
        text: このような作用を発揮するためには、それぞれ 0.005%以上含有することが好ましい。
        quoted: {bleu: 43.29, precisions: [84.2, 66.7, 47.1, 25.0], bp: 0.854, human: 0}
  - name: DSC
    segmenter: jumandic
    source: T용융(DSC) = 89.9℃; T결정화(DSC) = 72℃ (5℃/분에서DSC로측정).
    reference: Tmelt (DSC) = 89.9℃; Tcryst (DSC) = 72℃ (5℃/分でDSCを用いて測定)。
    outputs:
      - name: hypothesis
        text: Tmelt (DSC) = 72℃ (5℃/分でDSC測定 (DSC) = 89.9 結晶化度 (T)。
        quoted: {bleu: 53.3, ribes: 94.04, human: -5}
      - name: baseline
        text: T溶融 (DSC) = 89.9℃; T結晶化 (DSC) = 72℃ (5℃/分でDSCで測定)。
        quoted: {bleu: 58.8, ribes: 86.33, human: 0}
  - name: Orejuela
    segmenter: none
    reference: Orejuela appeared calm as he was led to the American plane which will take him to Miami , Florida .
    outputs:
      - name: hypothesis 1
        text: Appeared calm when he was taken to the American plane , which will to Miami , Florida .
      - name: hypothesis 2
        text: which will he was , when taken Appeared calm to the American plane to Miami , Florida .

# Votes on one segment, with the slides' segment-level HUMAN and its part in the system's.
votes:
  - {system: 0, baseline: 5, quoted: {human: -5, outcome: -1}}
  - {system: 3, baseline: 2, quoted: {human: 1, outcome: 1}}
  - {system: 2, baseline: 2, quoted: {human: 0, outcome: 0}}
