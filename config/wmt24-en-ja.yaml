# Twelve systems from WMT24, with Error Span Annotation scores by the campaign's annotators.
# Cite Kocmi et al. (2024), "Findings of the WMT24 General Machine Translation Shared Task".
format_version: 1
name: wmt24-en-ja
title: WMT24, English to Japanese
source_language: en
target_language: ja

test:
  source: txt/sources/en-ja.txt
  references: [txt/references/en-ja.refA.txt]
  documents: txt/documents/en-ja.docs
  skip_lines: 1  # a canary

segmenters: [ja-mecab]
baseline: CommandR-plus
analysis: {claims: true}
systems:
  - {name: Aya23, output: txt/system-outputs/en-ja/Aya23.txt}
  - {name: Claude-3.5, output: txt/system-outputs/en-ja/Claude-3.5.txt}
  - {name: CommandR-plus, output: txt/system-outputs/en-ja/CommandR-plus.txt}
  - {name: GPT-4, output: txt/system-outputs/en-ja/GPT-4.txt}
  - {name: Gemini-1.5-Pro, output: txt/system-outputs/en-ja/Gemini-1.5-Pro.txt}
  - {name: IKUN-C, output: txt/system-outputs/en-ja/IKUN-C.txt}
  - {name: IOL-Research, output: txt/system-outputs/en-ja/IOL-Research.txt}
  - {name: Llama3-70B, output: txt/system-outputs/en-ja/Llama3-70B.txt}
  - {name: NTTSU, output: txt/system-outputs/en-ja/NTTSU.txt}
  - {name: ONLINE-B, output: txt/system-outputs/en-ja/ONLINE-B.txt}
  - {name: Team-J, output: txt/system-outputs/en-ja/Team-J.txt}
  - {name: Unbabel-Tower70B, output: txt/system-outputs/en-ja/Unbabel-Tower70B.txt}

judgments:
  # These files count from 0 and count the canary, so their numbers are ours as they stand.
  - format: appraise
    path: [humeval/esa_generalMT2024_wave2.csv, humeval/esa_generalMT2024_wave3.csv]
    languages: [eng, jpn]
    documents: txt/documents/en-ja.docs
    extra_systems: [refA]
    tie_band: 0
human:
  repeats: keep

data:
  folder: null  # a local copy with the paths below, to use in place of downloads
  downloads:
    - url: https://raw.githubusercontent.com/wmt-conference/wmt24-news-systems/bfa937ee53586aa173d68657b89b8642693f7b66
      files:
        humeval/esa_generalMT2024_wave2.csv: 195b00fc3c7233fa4fa674b9d888ca4cc6fb02b2138a571cd7b75951aabaf9f2
        humeval/esa_generalMT2024_wave3.csv: 70c8ff2df883ddf32dea7b6cef931912879f53d08dfeebfb7ffb7a1f0d1d0482
        txt/documents/en-ja.docs: e710720e5f9d1762a4c4b38b610420feddf02a7001ed8e88e7ebc3e51c370c1c
        txt/references/en-ja.refA.txt: bbc8fb45988d4afd4477624021197db0750bfefb0b590ff8719de1f0d5ee1d54
        txt/sources/en-ja.txt: 37d25467e7aa8386c190a5b16f7224a9a430bfb8132ad7bb705e136d0d507142
        txt/system-outputs/en-ja/Aya23.txt: fd93026bb02354a37f0793ca3029dea5c41a2c368fc1f42b14de8d8435858f87
        txt/system-outputs/en-ja/Claude-3.5.txt: 7e76e7935f23dda1528ffe018fb823cf5e9105df13e551e847f01897e8d0c760
        txt/system-outputs/en-ja/CommandR-plus.txt: 85e2aa947d92c110800db1c13094a2aa5ce057a7aa15118fa89578cc2d529efc
        txt/system-outputs/en-ja/GPT-4.txt: 94fbb25ed47d12f41fab24d369fd808a5d429521902454d51b2312afc0817a1e
        txt/system-outputs/en-ja/Gemini-1.5-Pro.txt: 890b301b2f9b3f891d7cd64744ada11471cd3b6ff1f2b2aa144675c112ec6833
        txt/system-outputs/en-ja/IKUN-C.txt: d866d1c7c3d93573bf09282fe61a68b4a9ad6ed8ce785972e487f3c995be99c0
        txt/system-outputs/en-ja/IOL-Research.txt: ec8fdb198c096fa6a9a06f866cc33f1e0e70f163863c1b64b2cfe63b6db5e132
        txt/system-outputs/en-ja/Llama3-70B.txt: da22617fa8b050b5a8f3a8b902219ef06677f66a7d14814b5a3d4b302b2525e6
        txt/system-outputs/en-ja/NTTSU.txt: 4d6a826946e2d85c7aec9a265ba218c3ad41b5f794d7cd8c88912c997f21d9b4
        txt/system-outputs/en-ja/ONLINE-B.txt: f601c5fc3e1aabff6e55832bebc38ab5ca9b0341213e313f1f50e87bfcb1b295
        txt/system-outputs/en-ja/Team-J.txt: fa0ca39d0bf43d4fe187a0f6de77bd6f28efe8518cfe676f22c770c3c1d74beb
        txt/system-outputs/en-ja/Unbabel-Tower70B.txt: 0cc0b92d004d8944ce3001a2576058a6085d0db668404abe61ede178243e0fa3
