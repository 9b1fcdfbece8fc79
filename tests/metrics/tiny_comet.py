"""Run in COMET's environment: save an untrained checkpoint, and its scores of the rows on standard input."""

import sys
from pathlib import Path

import pytorch_lightning
import torch
import yaml
from comet.models import RegressionMetric
from transformers import AutoTokenizer, XLMRobertaConfig

folder = Path(sys.argv[1])
tokenizer = AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
tokenizer.save_pretrained(folder / "encoder")
sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
XLMRobertaConfig(len(tokenizer), max_position_embeddings=514, **sizes).save_pretrained(folder / "encoder")

torch.manual_seed(0)
model = RegressionMetric(
    pretrained_model=str(folder / "encoder"), hidden_sizes=[8], load_pretrained_weights=False
)
with torch.no_grad():
    for weights in model.estimator.parameters():
        weights *= 2
settings = dict(model.hparams)
(folder / "hparams.yaml").write_text(yaml.safe_dump(settings))
(folder / "checkpoints").mkdir()
about = {"hyper_parameters": settings, "pytorch-lightning_version": pytorch_lightning.__version__}
torch.save({"state_dict": model.state_dict(), **about}, folder / "checkpoints/model.ckpt")

rows = [dict(zip(("src", "mt", "ref"), row.split("\t"), strict=True)) for row in sys.stdin.read().split("\n")]
(folder / "scores.txt").write_text("\n".join(map(str, model.predict(rows, gpus=0).scores)))
