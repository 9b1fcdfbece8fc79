# Twelve systems from WMT23, with MQM by the campaign's raters and the scores of nine metrics.
# Cite Freitag et al. (2023), "Results of WMT23 Metrics Shared Task".
format_version: 1
name: wmt23-en-de
title: WMT23, English to German
source_language: en
target_language: de

campaign:
  format: mt-metrics-eval
  path: data/mt-metrics-eval-v2/wmt23
  pair: en-de
  reference: refA
  judgments: mqm  # or da-sqm
  metrics:
    - COMET-refA
    - MetricX-23-refA
    - XCOMET-Ensemble-refA
    - BLEURT-20-refA
    - CometKiwi-src
    - GEMBA-MQM-src
    - BERTscore-refA
    - BLEU-refA
    - chrF-refA
segmenters: [13a]
baseline: GPT4-5shot
analysis: {claims: true}

data:
  folder: null  # a local copy with the paths below, to use in place of downloads
  downloads:
    - url: https://raw.githubusercontent.com/wmt-conference/ErrorSpanAnnotation/e7f88b51a5d36dd5a9c9c1d80556f69637716cd4
      files:
        data/mt-metrics-eval-v2/wmt23/sources/en-de.txt: 097b5ccf5552f62c052bad7878caeeec2d3db431c02076fbfe1fd057fb272eef
        data/mt-metrics-eval-v2/wmt23/documents/en-de.docs: c10069c093e037ddcba15df7b3446194ecc27df532d1327380da6d6cbc389c5d
        data/mt-metrics-eval-v2/wmt23/references/en-de.refA.txt: b02877fdc8050e73d18bdcb5a31779ccb51028b30bd33e5c59e813130c5508b2
        data/mt-metrics-eval-v2/wmt23/references/en-de.synthetic_ref.txt: d0f9060503d6bd6f5a37fb82ee385b7ba31d4ef54728081d1d36234908eb2301
        data/mt-metrics-eval-v2/wmt23/human-scores/en-de.mqm.merged.seg.rating: f56c158312d8cef91ec5a3dc0414ec98c0a83522fb05fdf8c19872948d6cfaa7
        data/mt-metrics-eval-v2/wmt23/human-scores/en-de.mqm.seg.score: 6f6e617ac577dd1d90ca0968bf16ec15e972b3d93c4aad26188e49bc45d270cd
        data/mt-metrics-eval-v2/wmt23/human-scores/en-de.mqm.sys.score: 61796aa352d9c09a97d449f07f8415a375644f4bd7bc7b396be3cb5f91d197e8
        data/mt-metrics-eval-v2/wmt23/human-scores/en-de.da-sqm.seg.score: 55008f5efc288d17a45e2d7437e7dafb5a7bf6d0d202380190cd159f3556065e
        data/mt-metrics-eval-v2/wmt23/human-scores/en-de.da-sqm.sys.score: 5a25eff7a1f1532676bb0881d6f24b62c47f7153312eee857cb6df8c297b74ea
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/BLEU-refA.seg.score: 92bfb31b669ce9b78362e7ad2fad3de5d90cbfc1a73e28e3ab341d2de1f7e75f
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/BLEU-refA.sys.score: da09f8c89a7c059f544d409bd63441dabcad5cf1a82f6a54732535544ab131b5
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/chrF-refA.seg.score: 724111c0cec467b33aad612b46e9a3e901185dd6b670bf9c8529f36a0009ace2
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/chrF-refA.sys.score: 2932bbcc68f01fa5087cc979752b78d0cad9d98c79d32a023ea035c0b54cf651
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/BERTscore-refA.seg.score: 713789f9f9d7359ce603d743e951d39ee88ad9985cf1e9352b05850b0f2edd34
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/BERTscore-refA.sys.score: 6b19ad897f949a7b55e378116c44fc9587cf3d356b8ab53347e8aff0c7906708
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/COMET-refA.seg.score: 62c741184f44de9d2bc5f5ce171dca8c26ba71e5d5e9e104ff27172dd84bf283
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/COMET-refA.sys.score: 4d9856feab0779e39f13925b66a939f047ec7ca73d99ee973ad6b3b849bc96be
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/CometKiwi-src.seg.score: 6c8759be697d3055bdabed080bea46b2a416bf69c7983f609573c2458edba6df
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/CometKiwi-src.sys.score: d176ac842dccdfd9282390acc1e537bc5f611ce1854fdca9a686d486e27f4120
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/BLEURT-20-refA.seg.score: 0f81480156d3b47cab1a6cef6eca3a7fd6654743e93946980fce3326cda13c38
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/BLEURT-20-refA.sys.score: f84ac8250bd6fd234a1c4f3c1fc73c04360f4927f3beba7b367a2cff767bd891
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/MetricX-23-refA.seg.score: 0d22caa530f0f700e96c525390886353755f800b78d802ccd905ef00561e93c5
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/MetricX-23-refA.sys.score: f7f64b9e2fc6eb2af26dd7bb5e69cd4d9855b97e0690408b6ee529c81ddea622
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/XCOMET-Ensemble-refA.seg.score: 86421f4b5218272760385a9d9880d81e0eea210ef4acb00ae1dd8069431fb648
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/XCOMET-Ensemble-refA.sys.score: 0f219796050cbc29316908682084ac63c70f361e35e6bb56ec2dcbd809f46633
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/GEMBA-MQM-src.seg.score: 490ab8f3e0552f631fcfbc54484621d18dc26d1b203a551a678be89954bf535b
        data/mt-metrics-eval-v2/wmt23/metric-scores/en-de/GEMBA-MQM-src.sys.score: 63ecf5b091a2f99a286c9d508ee7f230c58924292c63148aa1f194b5103db4da
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/AIRC.txt: f3edbb9117e25e94edfcfff9f61070871bacfa3d8feed31026f872cd49abe7af
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/GPT4-5shot.txt: 426a5e294296848671af529801264a5730dc2fc942b43d930ee019a7a816524e
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/Lan-BridgeMT.txt: 0420a9c4462f52ae99723d4282ba4c0f360e4da806b6ea12aade6d8c04ec23b8
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/NLLB_Greedy.txt: c57f9452f5b7e081fd5d235cad470c4d27360d392da4ce2fdce18d70deba986a
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/NLLB_MBR_BLEU.txt: c21f961f6f08c2117e345cb16c571ecc4d5aa9e7c2f314f8cffdd9f05dbdf0a1
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/ONLINE-A.txt: 0ccda29c7e09e092ecfcd205f499f894e009d4952060d1abc1d2e01cd1cb69c5
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/ONLINE-B.txt: 6b1e0a36a54f22c5ea97b1fcf86e6a5cb0a61789483858ca01c78e8d4fcd5164
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/ONLINE-G.txt: 34f82b2954aa613dc5c70826cf835569bf6361af103a71381c5447256c1996c9
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/ONLINE-M.txt: 0c9982a6c921d2662d6b7d9a2b9d7b9af3035366a977ffd64b395f64c282f1c4
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/ONLINE-W.txt: 1c47c7cf1528f6a0a144413350fc20988dac3de7e3f50ae016ea9ba16705c966
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/ONLINE-Y.txt: 1017ad82da4bdc6409050ec3225fb3a9d2567f016d7aa164abfc80119c5b5d4f
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/ZengHuiMT.txt: 0ac378c36ecb9e50bb0659b6694ef104dd0e43e0a94680af2a8efe11725ce41b
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/refA.txt: b02877fdc8050e73d18bdcb5a31779ccb51028b30bd33e5c59e813130c5508b2
        data/mt-metrics-eval-v2/wmt23/system-outputs/en-de/synthetic_ref.txt: d0f9060503d6bd6f5a37fb82ee385b7ba31d4ef54728081d1d36234908eb2301
