"""Fetching a Whisper model, and converting OpenAI's own files for faster-whisper with no need of PyTorch."""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from tabletop.errors import BadInput

SIZES = ("tiny", "base", "small")
FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
BASE_NEEDS = 1_500_000_000  # bytes of memory; a Pi 3 has less


def suitable_size() -> str:
    return "base" if os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >= BASE_NEEDS else "tiny"


def is_a_folder(wanted: str) -> bool:
    """Raises BadInput if it is neither a model's name nor a model's folder."""
    if wanted.lower().removeprefix("openai/").removeprefix("whisper-") in SIZES and not Path(wanted).is_dir():
        return False
    if not any(
        all(Path(wanted, name).is_file() for name in files)
        for files in (FILES, ("model.bin", "tokenizer.json"))
    ):
        raise BadInput(
            f"--model is {', '.join(SIZES)}, or a Whisper model's folder with its tokenizer; not {wanted!r}"
        )
    return True


def install(wanted: str, target: Path) -> None:
    """The model that was there stays until the new one has been seen to load."""
    from tabletop.stories.hearing import Ear

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        source = Path(wanted) if is_a_folder(wanted) else download(wanted, Path(scratch))
        draft = Path(scratch, "new")
        try:
            if (source / "model.bin").exists():
                shutil.copytree(source, draft, copy_function=shutil.copyfile)
            else:
                convert(source, draft)
            Ear(draft)
        except OSError:
            raise
        except Exception as error:  # three libraries read these files, each with errors of its own
            raise BadInput(f"{wanted}: this is not a whole Whisper model ({error})") from None
        draft.chmod(0o755)
        os.sync()
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)


def download(name: str, scratch: Path) -> Path:
    return fetch("openai/whisper-" + name.lower().rpartition("-")[2], FILES, scratch, "--model DIR")


def fetch(repository: str, files: tuple[str, ...], scratch: Path, instead: str) -> Path:
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1")
    from huggingface_hub import hf_hub_download

    try:
        for file in files:
            hf_hub_download(repository, file, local_dir=scratch / "fetched")  # which shows its progress
    except Exception as error:  # the hub's errors share no base class with the network's
        cause = str(error).partition("\n")[0][:120]
        raise BadInput(
            f"{repository} could not be fetched ({cause}). Check the network, or give {instead}"
        ) from None
    return scratch / "fetched"


class Weights:
    """A safetensors file: the length of a JSON index, the index, and then the tensors."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self._index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._start = file.tell()

    def get(self, name: str) -> Any:
        import numpy

        entry = self._index[f"model.{name}"]
        kind, offset = {"F32": "<f4", "F16": "<f2"}[entry["dtype"]], self._start + entry["data_offsets"][0]
        tensor = numpy.fromfile(self._path, kind, numpy.prod(entry["shape"]), offset=offset)
        return tensor.reshape(entry["shape"]).astype("f4", copy=False)

    def fill_linear(self, spec: Any, *names: str) -> None:
        """Several layers are stacked into one. Whisper's keys have no bias."""
        import numpy

        weights = [self.get(f"{name}.weight") for name in names]
        biases: list[Any] = [
            self.get(f"{name}.bias")
            if f"model.{name}.bias" in self._index
            else numpy.zeros(len(weight), "f4")
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = numpy.concatenate(weights), numpy.concatenate(biases)

    def fill_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.get(f"{name}.weight"), self.get(f"{name}.bias")

    def fill_attention(self, spec: Any, name: str, *groups: str) -> None:
        for linear, group in zip(spec.linear, (*groups, "out"), strict=True):
            self.fill_linear(linear, *(f"{name}.{part}_proj" for part in group.split()))
        self.fill_norm(spec.layer_norm, f"{name}_layer_norm")

    def fill_stack(self, spec: Any, side: str) -> None:
        spec.position_encodings.encodings = self.get(f"{side}.embed_positions.weight")
        self.fill_norm(spec.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(spec.layer):
            name = f"{side}.layers.{number}"
            self.fill_attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if side == "decoder":
                self.fill_attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            self.fill_linear(layer.ffn.linear_0, f"{name}.fc1")
            self.fill_linear(layer.ffn.linear_1, f"{name}.fc2")
            self.fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec

    shape, generation, tokenizer = (json.loads((source / name).read_bytes()) for name in FILES[:3])
    weights, sides = Weights(source / FILES[3]), ("encoder", "decoder")
    spec = WhisperSpec(*(shape[f"{side}_{what}"] for side in sides for what in ("layers", "attention_heads")))
    for side in sides:
        weights.fill_stack(getattr(spec, side), side)
    for name in ("conv1", "conv2"):
        weights.fill_linear(getattr(spec.encoder, name), f"encoder.{name}")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights.get(
        "decoder.embed_tokens.weight"
    )
    tokens = tokenizer["model"]["vocab"] | {each["content"]: each["id"] for each in tokenizer["added_tokens"]}
    spec.register_vocabulary(sorted(tokens, key=tokens.get))
    config = spec.config
    config.suppress_ids = generation["suppress_tokens"]
    config.suppress_ids_begin = generation["begin_suppress_tokens"]
    config.alignment_heads = generation["alignment_heads"]
    config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    # Without it, faster-whisper would go online for one.
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
